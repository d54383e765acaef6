#include "cutset/mincut.hpp"

#include <cassert>
#include <cmath>
#include <ranges>

#include "base/recycling.hpp"
#include "base/require.hpp"
#include "graph/components.hpp"
#include "graph/view.hpp"
#include "mincut/exact.hpp"
#include "mincut/karger.hpp"
#include "score/scoring.hpp"

namespace cutset {
namespace {

void require_valid(const Graph& graph, const MincutOptions& options) {
  require(graph.nodes() >= 2, "a cut needs at least two nodes, and the graph has {}",
          graph.nodes());
  require_option(options.method != MincutMethod::kExact || (!options.trials && !options.failure),
                 "trials and failure apply to the methods karger and karger-stein, not to exact");
  require_option(!options.trials || !options.failure, "give either trials or failure, not both");
  if (options.trials)
    require_option(*options.trials >= 1, "trials must be 1 or more, not {}", *options.trials);
  if (options.failure)
    require_option(*options.failure > 0 && *options.failure < 1,
                   "failure must be a probability above 0 and below 1, not {}", *options.failure);
}

cuts::Cut around_largest(const Clustering& pieces, const Context& context) {
  const NodeId largest = largest_cluster(pieces, context);
  return {0, select_indices(context, static_cast<NodeId>(pieces.labels.size()),
                            [&](NodeId u) { return pieces.labels[u] != largest; })};
}

cuts::SampledCut find_cut(const Adjacency& graph, const MincutOptions& options,
                          const Context& context) {
  if (const Clustering pieces = components(graph, context); pieces.count > 1)
    return {around_largest(pieces, context)};
  if (options.method == MincutMethod::kExact) return {cuts::exact_cut(graph, context)};
  return cuts::sample_cuts(graph, options, context);
}

Array<NodeId> labels_of(const Array<NodeId>& side, NodeId nodes, const Context& context) {
  const auto outside =
      sum_over<NodeId>(context, side.size(), [&](std::size_t i) { return side[i] == 0; });
  auto labels = filled(context, nodes, outside);
  for_each_index(context, side.size(), [&](std::size_t i) { labels[side[i]] = 1 - outside; });
  return labels;
}

std::vector<CutEdge> crossing_edges(const Adjacency& graph, const Partition& parts,
                                    const Context& context) {
  const PartId smaller = parts.sizes[1] < parts.sizes[0];
  std::vector<std::vector<CutEdge>> of_chunk(chunk_count(graph.nodes(), kLightGrain));
  with_view(graph, [&](const auto& view) {
    for_each_index(context, view.nodes(), [&](NodeId u) {
      if (parts.labels[u] != smaller) return;
      for (const auto [v, weight] : view.neighbors(u))
        if (parts.labels[v] != smaller)
          of_chunk[u / kLightGrain].push_back(
              {smaller ? v : u, smaller ? u : v, static_cast<double>(weight)});
    });
  });
  auto edges = of_chunk | std::views::join | std::ranges::to<std::vector>();
  std::ranges::sort(edges, {},
                    [](const CutEdge& edge) { return std::pair(edge.source, edge.target); });
  return edges;
}

}  // namespace

MinimumCut mincut(const Graph& graph, const MincutOptions& options, const Execution& execution) {
  require_valid(graph, options);
  const Context context(execution);
  Recycling recycling;
  const cuts::SampledCut found = find_cut(graph.adjacency(), options, context);
  const Array<NodeId> labels = labels_of(found.cut.side, graph.nodes(), context);
  MinimumCut result{make_partition(graph, labels, 2, context), options.method};
  // The search weighed its cut on a contraction.
  assert(std::abs(found.cut.weight - result.scores.cut) <= 1e-6 * result.scores.cut);
  result.cut_edges = crossing_edges(graph.adjacency(), result, context);
  result.trials = found.trials;
  result.hits = found.hits;
  result.bound = {"cut", result.scores.cut,
                  found.trials > 0 ? Bound::Kind::kProbabilistic : Bound::Kind::kExact,
                  found.failure};
  return result;
}

}  // namespace cutset
