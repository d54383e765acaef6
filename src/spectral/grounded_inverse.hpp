#pragma once

#include "spectral/matrix.hpp"
#include "spectral/pencil.hpp"

namespace cutset {

/// The inverse of L + shift × M, in the pencil's units, for a small contraction of its graph. The
/// heaviest node is held at 0.
[[nodiscard]] Matrix grounded_inverse(const Pencil& pencil, const Adjacency& graph,
                                      std::span<const double> mass, double shift,
                                      const Context& context);

}  // namespace cutset
