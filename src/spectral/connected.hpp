#pragma once

#include <cstdint>

#include "spectral/pencil.hpp"

namespace cutset {

struct Accuracy {
  double residual;        ///< In the units of the graph.
  double relative_error;  ///< Of each eigenvalue.
};

/// The k ≥ 2 smallest eigenpairs of a connected graph, by whichever method suits it.
[[nodiscard]] Eigenpairs connected_eigenpairs(const Pencil& pencil, int k, const Accuracy& accuracy,
                                              std::uint64_t seed, const Context& context);

}  // namespace cutset
