#include "cutset/communities.hpp"

#include <cassert>

#include "base/recycling.hpp"
#include "base/require.hpp"
#include "community/fixed_count.hpp"
#include "community/invariants.hpp"
#include "community/numbering.hpp"
#include "community/scan.hpp"
#include "community/significance.hpp"
#include "community/size_limit.hpp"
#include "graph/components.hpp"
#include "score/scoring.hpp"

namespace cutset {
namespace {

using community::Chain;

void require_valid(const Graph& graph, const CommunityOptions& options) {
  require_resolution(options.resolution);
  require_option(
      (options.resolution != 1) + options.k.has_value() + options.scan <= 1,
      "give only one of resolution, k and scan: each of them decides the number of communities");
  require_option(options.max_size != 0U, "the largest size must be 1 or more, not 0");
  require(options.initial.empty() || options.initial.size() == graph.nodes(),
          "the initial partition has {} labels for {} nodes", options.initial.size(),
          graph.nodes());
}

// The connected pieces of the earlier communities, with each new node alone.
Clustering starting_point(const Graph& graph, std::span<const PartId> initial,
                          const Context& context) {
  Clustering start = rank_labels(initial, context);
  for (NodeId u = 0; u < graph.nodes(); ++u)
    if (initial[u] < 0) start.labels[u] = start.count++;
  return components_within(graph.adjacency(), start.labels, context);
}

void require_sizes_within(const Clustering& found, NodeId most, const Context& context) {
  for (const NodeId size : cluster_sizes(found, context))
    require(size <= most,
            "one of the {} communities has {} nodes, and splitting it to at most {} would make "
            "more than k; raise either, or use `partition` for parts of even size",
            found.count, size, most);
}

std::vector<Chain> reordered(std::vector<Chain> chains, const Array<NodeId>& numbers) {
  std::vector<Chain> in_order(chains.size());
  for (std::size_t i = 0; i < chains.size(); ++i) in_order[numbers[i]] = std::move(chains[i]);
  return in_order;
}

// The options are met, and the search has maximised what the scorer reports.
[[maybe_unused]] bool is_sound(const Graph& graph, const CommunityOptions& options,
                               const Clustering& found, const Communities& result,
                               const Context& context) {
  const community::Network network =
      community::network_of(graph, result.scored_resolution(), context);
  double in_loops = 0;
  for (const double loop : graph.data().loops) in_loops += 2 * loop / network.total;
  const auto fits = [&](NodeId size) { return size <= options.max_size.value_or(size); };
  return all_connected(network, found, context) &&
         result.parts == options.k.value_or(result.parts) &&
         std::ranges::all_of(result.sizes, fits) &&
         same_quality(network, quality(network, found, context) + in_loops,
                      result.scores.modularity);
}

}  // namespace

Communities communities(const Graph& graph, const CommunityOptions& options,
                        const Execution& execution) {
  using namespace community;
  require_valid(graph, options);
  const Context context(execution);
  Recycling recycling;
  Communities result{.resolution = options.resolution};
  Search search{options.effort, options.seed, graph.adjacency().entries() + graph.nodes()};
  if (options.scan) {
    result.scan = scan_resolutions(graph, search, context);
    result.resolution = steadiest_resolution(result.scan);
  }

  Clustering start;
  if (!options.initial.empty()) {
    start = starting_point(graph, options.initial, context);
    search.start = &start;
  }
  Clustering found = options.k
                         ? with_count(network_of(graph, 1, context), *options.k, search, context)
                         : search.run(network_of(graph, result.resolution, context), context);
  if (options.max_size) {
    if (options.k) require_sizes_within(found, *options.max_size, context);
    renumber(found, numbers_by_size(found, context), context);
    result.chains =
        limit_sizes(graph, found, *options.max_size, result.resolution, search, context);
  }

  Array<NodeId> places;
  if (search.start) {
    result.numbers = numbers_like(found, options.initial, options.highest_initial, context);
    places = rank_labels(result.numbers, context).labels;
    std::sort(result.numbers.begin(), result.numbers.end());
  } else {
    places = numbers_by_size(found, context);
  }
  renumber(found, places, context);
  result.chains = reordered(std::move(result.chains), places);
  static_cast<Partition&>(result) =
      make_partition(graph, found.labels, found.count, context, result.scored_resolution());
  assert(is_sound(graph, options, found, result, context));
  if (search.start) {
    for_each_index(context, graph.nodes(),
                   [&](NodeId u) { result.labels[u] = result.number(found.labels[u]); });
    result.unchanged = sum_over<NodeId>(
        context, graph.nodes(), [&](NodeId u) { return result.labels[u] == options.initial[u]; });
  }
  if (options.significance)
    result.significance = significance(graph, result.scored_resolution(), options.seed, context);
  return result;
}

}  // namespace cutset
