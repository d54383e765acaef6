#pragma once

#include <algorithm>
#include <span>

#include "spectral/eigenpairs.hpp"

namespace cutset {

/// Eigenvalues keep their relative accuracy down to this share of the pencil's `largest`.
constexpr double kLeastResolved = 1e-11;

struct Accuracy {
  double residual;        ///< In the units of the graph.
  double relative_error;  ///< Of each eigenvalue.

  [[nodiscard]] bool met_by(const Eigenpairs& pairs) const {
    return std::ranges::all_of(pairs.residuals, [&](double found) { return found < residual; });
  }
};

/// Lx = λMx on a connected graph whose masses are all positive.
struct Pencil {
  Pencil(const Adjacency& graph, std::span<const double> degree, std::span<const double> mass,
         const Context& context);

  const Adjacency& graph;
  std::span<const double> degree;
  std::span<const double> mass;

  // The solvers work in units in which the degrees and the masses have one sum, whatever the scale
  // of the weights. Both means are 1, unless the least mass would then be too near to underflow.
  double degree_unit;
  double mass_unit;
  double total;     ///< That sum.
  double largest;   ///< The largest degree over mass, in those units. No eigenvalue is above twice
                    ///< this.
  double smallest;  ///< The smallest degree over mass.
  double spread;    ///< The largest ratio between two degrees or two masses.

  [[nodiscard]] double eigenvalue_unit() const { return degree_unit / mass_unit; }
  /// The error that an eigenvalue may have, in the pencil's units.
  [[nodiscard]] double margin(double value, double relative_error) const {
    return relative_error * std::max(value, kLeastResolved * largest);
  }
};

/// Finishes approximate pairs in double precision, on the graph as it was given: the first becomes
/// the constant vector, the others get unit length, their Rayleigh quotients and their residuals.
void certify(const Pencil& pencil, Eigenpairs& pairs, const Context& context);

}  // namespace cutset
