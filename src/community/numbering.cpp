#include "community/numbering.hpp"

#include "graph/accumulator.hpp"
#include "graph/components.hpp"
#include "graph/grouping.hpp"
#include "graph/view.hpp"
#include "score/scoring.hpp"

namespace cutset::community {
namespace {

struct Overlap {
  NodeId nodes;
  NodeId community;
  NodeId earlier;
};

Array<NodeId> largest_first(const Clustering& communities, const Context& context) {
  Array<NodeId> keys = cluster_sizes(communities, context);
  const NodeId largest = highest_of(keys, context);
  for_each_index(context, keys.size(), [&](std::size_t i) { keys[i] = largest - keys[i]; });
  return group_by(keys, largest + 1, context).members;
}

// Largest first.
std::vector<Overlap> overlaps(const Clustering& communities, const Clustering& earlier,
                              const Context& context) {
  const Grouping members = group_by(communities.labels, communities.count, context);
  LabelAccumulator<NodeId> shared(earlier.count);
  std::vector<Overlap> found;
  for (NodeId community = 0; community < communities.count; ++community) {
    for (const NodeId u : members[community]) shared.add(earlier.labels[u], 1);
    shared.drain([&](NodeId other, NodeId nodes) { found.push_back({nodes, community, other}); });
  }
  std::stable_sort(found.begin(), found.end(),
                   [](const Overlap& a, const Overlap& b) { return a.nodes > b.nodes; });
  return found;
}

}  // namespace

Array<NodeId> numbers_by_size(const Clustering& communities, const Context& context) {
  Array<NodeId> numbers(communities.count);
  const Array<NodeId> order = largest_first(communities, context);
  for_each_index(context, communities.count, [&](NodeId rank) { numbers[order[rank]] = rank; });
  return numbers;
}

std::vector<PartId> numbers_like(const Clustering& communities, std::span<const PartId> initial,
                                 PartId highest, const Context& context) {
  const Clustering earlier = rank_labels(initial, context);
  const Array<PartId> given = values_by_cluster(earlier.labels, earlier.count, initial, context);
  std::vector<PartId> numbers(communities.count, -1);
  std::vector<bool> taken(earlier.count, false);
  for (const auto [nodes, community, other] : overlaps(communities, earlier, context)) {
    if (numbers[community] >= 0 || taken[other] || given[other] < 0) continue;
    numbers[community] = given[other];
    taken[other] = true;
  }
  PartId last = std::max({highest, given.empty() ? -1 : given.back(), -1});
  for (const NodeId community : largest_first(communities, context))
    while (numbers[community] < 0) {
      last = last == std::numeric_limits<PartId>::max() ? 0 : last + 1;
      if (!std::binary_search(given.begin(), given.end(), last)) numbers[community] = last;
    }
  return numbers;
}

void renumber(Clustering& communities, const Array<NodeId>& numbers, const Context& context) {
  for_each_index(context, communities.labels.size(),
                 [&](std::size_t u) { communities.labels[u] = numbers[communities.labels[u]]; });
}

}  // namespace cutset::community
