#pragma once

#include <cstdint>
#include <span>

#include "base/context.hpp"
#include "cutset/graph.hpp"

namespace cutset::cuts {

/// An order of the nodes: by key, then by number. Those with key 0 are roots; no cut that is still
/// of interest separates two roots.
struct Order {
  Array<std::uint32_t> keys;
  /// The lowest rank among each node's neighbours, which lets a search see a step ahead; or empty.
  Array<std::uint64_t> first_neighbors;

  [[nodiscard]] std::uint64_t rank(NodeId u) const { return std::uint64_t{keys[u]} << 32 | u; }
  [[nodiscard]] bool is_root(NodeId u) const { return keys[u] == 0; }
  void find_first_neighbors(const Adjacency& graph, const Context& context);
};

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
