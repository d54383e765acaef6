#include "community/numbering.hpp"

#include "graph/accumulator.hpp"
#include "graph/components.hpp"
#include "graph/grouping.hpp"
#include "graph/view.hpp"

namespace cutset::community {
namespace {

struct Overlap {
  NodeId nodes;
  NodeId community;
  NodeId earlier;
};

Array<NodeId> largest_first(const Clustering& communities, const Context& context) {
  Array<NodeId> keys = cluster_sizes(communities, context);
  if (keys.empty()) return {};
  const NodeId largest = *std::max_element(keys.begin(), keys.end());
  for (NodeId& key : keys) key = largest - key;
  return group_by(keys, largest + 1, context).members;
}

std::vector<Overlap> overlaps(const Clustering& communities, std::span<const PartId> earlier,
                              const Context& context) {
  const Grouping members = group_by(communities.labels, communities.count, context);
  const std::span<const NodeId> numbers = as_groups(earlier);  // Negative ones become huge.
  LabelAccumulator<NodeId> shared(communities.count);
  std::vector<Overlap> found;
  for (NodeId community = 0; community < communities.count; ++community) {
    for (const NodeId u : members[community])
      if (numbers[u] < communities.count) shared.add(numbers[u], 1);
    shared.drain([&](NodeId number, NodeId nodes) { found.push_back({nodes, community, number}); });
  }
  std::stable_sort(found.begin(), found.end(),
                   [](const Overlap& a, const Overlap& b) { return a.nodes > b.nodes; });
  return found;
}

}  // namespace

Array<NodeId> numbers_by_size(const Clustering& communities, const Context& context) {
  Array<NodeId> numbers(communities.count);
  NodeId next = 0;
  for (const NodeId community : largest_first(communities, context)) numbers[community] = next++;
  return numbers;
}

Array<NodeId> numbers_like(const Clustering& communities, std::span<const PartId> earlier,
                           const Context& context) {
  Array<NodeId> numbers(communities.count, kNoNode);
  std::vector<bool> taken(communities.count, false);
  for (const Overlap& overlap : overlaps(communities, earlier, context)) {
    if (numbers[overlap.community] != kNoNode || taken[overlap.earlier]) continue;
    numbers[overlap.community] = overlap.earlier;
    taken[overlap.earlier] = true;
  }
  NodeId next = 0;
  for (const NodeId community : largest_first(communities, context)) {
    if (numbers[community] != kNoNode) continue;
    while (taken[next]) ++next;
    numbers[community] = next++;
  }
  return numbers;
}

void renumber(Clustering& communities, const Array<NodeId>& numbers, const Context& context) {
  for_each_index(context, communities.labels.size(),
                 [&](std::size_t u) { communities.labels[u] = numbers[communities.labels[u]]; });
}

}  // namespace cutset::community
