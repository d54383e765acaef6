#pragma once

#include <span>

#include "base/parallel.hpp"
#include "graph/view.hpp"

namespace cutset {

/// The graph whose row i is that of node_at(i), with target_of(node, neighbour) for each neighbour,
/// or no edge where that is kNoNode.
template <class NodeAt, class TargetOf>
Adjacency select_edges(const Adjacency& graph, NodeId rows, const NodeAt& node_at,
                       const TargetOf& target_of, const Context& context) {
  const View<false> view(graph);
  const std::size_t grain = kLightGrain / (view.entries() / (view.nodes() + 1UL) + 1) + 1;
  Adjacency part;
  part.offsets.resize(std::size_t{rows} + 1);
  const auto count_row = [&](NodeId i) {
    const NodeId u = node_at(i);
    EdgeId kept = 0;
    for (const auto neighbor : view.neighbors(u)) kept += target_of(u, neighbor.node) != kNoNode;
    part.offsets[i] = kept;
  };
  for_each_index(context, rows, count_row, grain);
  counts_to_offsets(context, part.offsets);
  part.targets.resize(part.offsets.back());
  part.weights.resize(graph.weighted() ? part.offsets.back() : 0);
  const auto copy_row = [&](NodeId i) {
    const NodeId u = node_at(i);
    for (EdgeId edge = view.begin(u), to = part.offsets[i]; to < part.offsets[i + 1]; ++edge) {
      const NodeId target = part.targets[to] = target_of(u, view.target(edge));
      if (graph.weighted()) part.weights[to] = graph.weights[edge];
      to += target != kNoNode;
    }
  };
  for_each_index(context, rows, copy_row, grain);
  return part;
}

/// The graph whose node i is nodes[i]. `renumber` gives a node's new number, or kNoNode for one
/// that is left out.
template <class Renumber>
Adjacency induce(const Adjacency& graph, std::span<const NodeId> nodes, const Renumber& renumber,
                 const Context& context) {
  return select_edges(
      graph, nodes.size(), [&](NodeId i) { return nodes[i]; },
      [&](NodeId, NodeId v) { return renumber(v); }, context);
}

/// The subgraph on ascending `nodes`, with their names, loops, arcs and weights.
[[nodiscard]] Subgraph subgraph(const Graph& graph, Array<NodeId> nodes, const Context& context);

}  // namespace cutset
