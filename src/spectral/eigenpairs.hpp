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

/// The same, for a caller that has found the components already.
[[nodiscard]] Eigenpairs smallest_eigenpairs(const Adjacency& graph, const Clustering& components,
                                             std::span<const double> mass,
                                             const SpectrumOptions& options,
                                             const Context& context);

}  // namespace cutset
