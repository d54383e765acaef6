#pragma once

#include <span>

#include "base/parallel.hpp"
#include "graph/view.hpp"

namespace cutset {

/// The graph whose node i is nodes[i]. `renumber` gives a node's new number, or kNoNode for one
/// that is left out. With every node listed, this reorders the graph.
template <class Renumber>
Adjacency induce(const Adjacency& graph, std::span<const NodeId> nodes, const Renumber& renumber,
                 const Context& context) {
  const View<false> view(graph);
  Adjacency part;
  part.offsets.resize(nodes.size() + 1);
  const auto count_row = [&](std::size_t i) {
    if (nodes.size() == view.nodes()) {
      part.offsets[i] = view.neighbor_count(nodes[i]);
      return;
    }
    EdgeId kept = 0;
    for (const auto neighbor : view.neighbors(nodes[i])) kept += renumber(neighbor.node) != kNoNode;
    part.offsets[i] = kept;
  };
  for_each_index(context, nodes.size(), count_row, kNodeGrain);
  counts_to_offsets(context, part.offsets);
  part.targets.resize(part.offsets.back());
  part.weights.resize(graph.weighted() ? part.offsets.back() : 0);
  const auto copy_row = [&](std::size_t i) {
    EdgeId to = part.offsets[i];
    for (EdgeId edge = view.begin(nodes[i]); to < part.offsets[i + 1]; ++edge) {
      const NodeId target = renumber(view.target(edge));
      part.targets[to] = target;
      if (graph.weighted()) part.weights[to] = graph.weights[edge];
      to += target != kNoNode;
    }
  };
  for_each_index(context, nodes.size(), copy_row, kNodeGrain);
  return part;
}

/// The subgraph on ascending `nodes`, with their names, loops, arcs and weights.
[[nodiscard]] Subgraph subgraph(const Graph& graph, Array<NodeId> nodes, const Context& context);

}  // namespace cutset
