#pragma once

#include <span>

#include "base/context.hpp"
#include "cutset/graph.hpp"
#include "picture/geometry.hpp"

namespace cutset::picture {

/// Places a connected graph so that springs along the edges balance a repulsion between all masses,
/// from its contractions down to the graph itself (Walshaw 2003, Hu 2005). The edges must have
/// stored weights, which are their stiffness. The coarse levels are the best of `tries` starts.
[[nodiscard]] Points balance_forces(const Adjacency& springs, std::span<const double> masses,
                                    int tries, const Context& context);

}  // namespace cutset::picture
