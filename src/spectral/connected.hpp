#pragma once

#include <cstdint>

#include "spectral/pencil.hpp"

namespace cutset {

/// The k ≥ 2 smallest eigenpairs of a connected graph, by whichever method suits it.
/// `hint` is empty, or a vector that the search starts from.
[[nodiscard]] Eigenpairs connected_eigenpairs(const Pencil& pencil, int k, const Accuracy& accuracy,
                                              std::uint64_t seed, std::span<const double> hint,
                                              const Context& context);

}  // namespace cutset
