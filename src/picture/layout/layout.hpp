#pragma once

#include <span>

#include "cutset/graph.hpp"
#include "picture/layout/discs.hpp"

namespace cutset::picture {

/// Up to this many discs in a component, none overlaps another.
constexpr NodeId kSeparatedNodes = 1200;

/// Places a disc of the given radius for each node, near its neighbours and with the rest of its
/// part. Components lie side by side. Cost: O((nodes log nodes + edges) × a few hundred rounds).
[[nodiscard]] Discs lay_out(const Adjacency& graph, std::span<const NodeId> parts,
                            std::span<const double> radii, const Context& context);

}  // namespace cutset::picture
