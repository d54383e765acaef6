#pragma once

#include <span>

#include "spectral/eigenpairs.hpp"

namespace cutset {

/// Lx = λMx on a connected graph whose masses are all positive.
struct Pencil {
  Pencil(const Adjacency& graph, std::span<const double> mass, const Context& context);

  const Adjacency& graph;
  std::span<const double> mass;
  Array<double> degree;

  // The solvers work in units in which both means are 1, whatever the scale of the weights.
  double mean_degree;
  double mean_mass;
  double largest;   ///< The largest degree over mass, in those units. No eigenvalue is above twice
                    ///< this.
  double smallest;  ///< The smallest degree over mass.
  double spread;    ///< The largest ratio between two degrees or two masses.

  [[nodiscard]] double eigenvalue_unit() const { return mean_degree / mean_mass; }
};

/// Finishes approximate pairs in double precision, on the graph as it was given: the first becomes
/// the constant vector, the others get unit length, their Rayleigh quotients and their residuals.
void certify(const Pencil& pencil, Eigenpairs& pairs, const Context& context);

}  // namespace cutset
