#include "cutset/info.hpp"

#include <fmt/core.h>

#include "base/parallel.hpp"
#include "base/wording.hpp"
#include "graph/components.hpp"
#include "graph/view.hpp"

namespace cutset {
namespace {

GraphInfo merged(GraphInfo info, const GraphInfo& more) {
  info.isolated_nodes += more.isolated_nodes;
  info.loops += more.loops;
  info.min_neighbors = std::min(info.min_neighbors, more.min_neighbors);
  info.max_neighbors = std::max(info.max_neighbors, more.max_neighbors);
  return info;
}

}  // namespace

GraphInfo info(const Graph& graph, const Execution& execution) {
  if (graph.nodes() == 0) return {};
  const Context context(execution);
  const Array<NodeId> sizes = cluster_sizes(components(graph.adjacency(), context), context);
  const View<false> view(graph.adjacency());
  const GraphInfo none{.min_neighbors = kNoNode};
  const auto of_chunk = [&](const Chunk& chunk) {
    GraphInfo info = none;
    for (NodeId u = chunk.begin; u < chunk.end; ++u) {
      const NodeId count = view.neighbor_count(u);
      info = merged(info, {.isolated_nodes = count == 0,
                           .loops = graph.loop(u) > 0,
                           .min_neighbors = count,
                           .max_neighbors = count});
    }
    return info;
  };
  GraphInfo info = reduce_chunks(context, graph.nodes(), kLightGrain, none, of_chunk, merged);
  info.components = sizes.size();
  info.largest_component = highest_of(sizes, context);
  return info;
}

Summary summarize_input(const Graph& graph, const GraphInfo& info) {
  Summary summary;
  summary.facts.emplace_back("graph", Record{{"nodes", graph.nodes()},
                                             {"edges", graph.edges()},
                                             {"total_weight", graph.total_weight()},
                                             {"directed", graph.directed()},
                                             {"components", info.components}});
  const bool weighted = graph.total_weight() != static_cast<double>(graph.edges());
  summary.headline =
      fmt::format("{}, {}{}, {}.", counted(graph.nodes(), "node"),
                  counted(graph.edges(), graph.directed() ? "arc" : "edge"),
                  weighted ? " of total weight " + rounded(graph.total_weight()) : "",
                  counted(info.components, "component"));
  summary.notes = graph.data().notes;
  return summary;
}

Summary summarize(const Graph& graph, const GraphInfo& info) {
  const double mean =
      static_cast<double>(graph.adjacency().entries()) / std::max(graph.nodes(), 1U);
  const std::size_t node_weights = graph.data().node_weights.size();
  Summary summary;
  summary.facts = {
      {"largest_component", info.largest_component},
      {"isolated_nodes", info.isolated_nodes},
      {"loops", info.loops},
      {"neighbors",
       Record{{"min", info.min_neighbors}, {"mean", mean}, {"max", info.max_neighbors}}},
      {"weights_per_node", node_weights}};
  summary.figures = {{"largest component", with_commas(info.largest_component), "nodes"},
                     {"isolated nodes", with_commas(info.isolated_nodes), ""},
                     {"loops", with_commas(info.loops), ""},
                     {"neighbours", fmt::format("{:.1f}", mean),
                      fmt::format("on average, from {} to {}", with_commas(info.min_neighbors),
                                  with_commas(info.max_neighbors))}};
  if (node_weights > 0)
    summary.figures.push_back({"node weights", with_commas(node_weights), "for each node"});
  return summary;
}

}  // namespace cutset
