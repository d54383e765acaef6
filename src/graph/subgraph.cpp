#include "graph/subgraph.hpp"

#include "base/wording.hpp"
#include "graph/components.hpp"

namespace cutset {

Subgraph subgraph(const Graph& graph, Array<NodeId> nodes, const Context& context) {
  Array<NodeId> number = filled(context, graph.nodes(), kNoNode);
  for_each_index(context, nodes.size(), [&](std::size_t i) { number[nodes[i]] = i; });
  const auto renumber = [&](NodeId u) { return number[u]; };
  const auto pick = [&](const Array<double>& values) {
    return tabulate<double>(context, nodes.size(), [&](std::size_t i) { return values[nodes[i]]; });
  };

  const Execution threads{.threads = context.threads()};
  const GraphData& whole = graph.data();
  GraphData part;
  part.adjacency = induce(whole.adjacency, nodes, renumber, context);
  if (whole.arcs) part.arcs = induce(*whole.arcs, nodes, renumber, context);
  if (!whole.loops.empty()) part.loops = pick(whole.loops);
  for (const auto& [u, v] : whole.weightless)
    if (number[u] != kNoNode && number[v] != kNoNode)
      part.weightless.emplace_back(number[u], number[v]);
  for (const Array<double>& weights : whole.node_weights)
    part.node_weights.push_back(pick(weights));
  part.names = whole.names.subset(nodes, threads);
  if (whole.labels) part.labels = whole.labels->subset(nodes, threads);
  for (const auto& [name, type, values, visual] : whole.attributes)
    part.attributes.push_back({name, type, values.subset(nodes, threads), visual});
  part.notes = whole.notes;
  part.unread = whole.unread;
  return {Graph(std::move(part), threads), std::move(nodes), graph.nodes()};
}

Subgraph largest_component(const Graph& graph, const Execution& execution) {
  const Context context(execution);
  const Clustering pieces = components(graph.adjacency(), context);
  const NodeId largest = largest_cluster(pieces, context);
  const auto inside = [&](NodeId u) { return pieces.labels[u] == largest; };
  Subgraph kept = subgraph(graph, select_indices(context, graph.nodes(), inside), context);
  if (pieces.count > 1) {
    const NodeId left_out = graph.nodes() - kept.graph.nodes();
    GraphData data = std::move(kept.graph).release();
    data.notes.push_back("This is the largest of " + counted(pieces.count, "component") +
                         "; the others hold " + counted(left_out, "node") + ".");
    kept.graph = Graph(std::move(data), execution);
  }
  return kept;
}

}  // namespace cutset
