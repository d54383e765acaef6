#pragma once

#include <span>
#include <vector>

#include "cutset/spectrum.hpp"
#include "graph/union_find.hpp"

namespace cutset {

constexpr int kMostEigenpairs = 2048;

struct Eigenpairs {
  std::vector<double> values;     ///< Ascending; each is its vector's Rayleigh quotient.
  std::vector<double> residuals;  ///< ‖Lx − λMx‖ in the M⁻¹ norm.
  Array<double> vectors;          ///< k values for each node in turn; M-orthonormal vectors.
  int iterations = 0;
  std::vector<double> lower_bounds;  ///< The values less their possible error.
};

/// The k smallest eigenpairs of Lx = λMx, where M is the diagonal of `mass`, with one zero for each
/// component. Under kNormalized the masses are volumes and residuals stay under tol; otherwise they
/// stay under tol × total degree / total mass. A node with edges and no mass counts as very light,
/// which can only lower the eigenvalues. Needs 1 ≤ k ≤ nodes. Throws NotConverged.
[[nodiscard]] Eigenpairs smallest_eigenpairs(const Adjacency& graph, std::span<const double> mass,
                                             const SpectrumOptions& options,
                                             const Context& context);

/// The first two of a connected graph, at the default tolerance. The search starts from `hint`
/// unless that is empty, and λ₂ is then at most its Rayleigh quotient.
[[nodiscard]] Eigenpairs second_eigenpair(const Adjacency& graph, std::span<const double> mass,
                                          Laplacian laplacian, std::uint64_t seed,
                                          std::span<const double> hint, const Context& context);

/// No partition into as many parts as there are pairs has a lower sum of cuts over masses. A sum
/// `reached` that is lower all the same proves that an eigenvalue was missed, and the bound is 0.
[[nodiscard]] double spectral_bound(const Eigenpairs& pairs, double reached);

}  // namespace cutset
