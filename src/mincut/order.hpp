#pragma once

// Orders for the exact method. Nodes with the key 0 are roots; no cut that is still of interest
// separates two roots.

#include <span>

#include "flow/local_flow.hpp"

namespace cutset::cuts {

/// An order of a connected graph in which most nodes have many earlier ones close by: the graph's
/// own if that will do, else breadth first from the largest hub, with hubs first within a level.
[[nodiscard]] Order outward_order(const Adjacency& graph, const Context& context);

/// Reorders for when every cut of interest has one of `open` on the side without the roots. Nodes
/// before all of `open` become roots. Then come, at random, `open` and as many nodes drawn by their
/// number of edges, which keep searches short; these are returned, roughly in order. All others
/// come last.
[[nodiscard]] Array<NodeId> scatter(Order& order, std::span<const NodeId> open,
                                    const Adjacency& graph, const Context& context);

}  // namespace cutset::cuts
