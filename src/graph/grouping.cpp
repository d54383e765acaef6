#include "graph/grouping.hpp"

#include <atomic>

namespace cutset {

Grouping group_by(std::span<const NodeId> labels, NodeId groups, const Context& context) {
  // Each slice of the nodes counts on its own. The sort is stable, so their number is free.
  const std::size_t nodes = labels.size();
  const std::size_t affordable = nodes / std::max<std::size_t>(groups, kLightGrain);
  const std::size_t slices = std::clamp<std::size_t>(affordable, 1, context.threads());
  const std::size_t grain = nodes / slices + 1;
  std::vector<Array<NodeId>> place(slices);
  for (Array<NodeId>& counts : place) counts.resize(groups);
  context.run(slices, [&](std::size_t slice, int) {
    NodeId* const counts = place[slice].data();
    std::fill_n(counts, groups, 0);
    for (std::size_t u = slice * grain; u < std::min(nodes, (slice + 1) * grain); ++u)
      ++counts[labels[u]];
  });

  Grouping grouping{Array<NodeId>(std::size_t{groups} + 1), Array<NodeId>(nodes)};
  const auto size_of = [&](NodeId group) {
    NodeId size = 0;
    for (const Array<NodeId>& counts : place) size += counts[group];
    return size;
  };
  grouping.offsets[groups] = scan<NodeId>(context, groups, size_of, [&](NodeId group, NodeId at) {
    grouping.offsets[group] = at;
    for (Array<NodeId>& counts : place) at += std::exchange(counts[group], at);
  });
  for_chunks(context, nodes, grain, [&](const Chunk& chunk) {
    NodeId* const next = place[chunk.index].data();
    for (std::size_t u = chunk.begin; u < chunk.end; ++u)
      grouping.members[next[labels[u]]++] = static_cast<NodeId>(u);
  });
  return grouping;
}

NodeId compact_labels(std::span<NodeId> labels, NodeId limit, const Context& context) {
  Array<NodeId> number = tabulate<NodeId>(context, std::size_t{limit} + 1, [](auto) { return 0; });
  for_each_index(context, labels.size(), [&](std::size_t u) {
    std::atomic_ref(number[labels[u]]).store(1, std::memory_order_relaxed);
  });
  counts_to_offsets(context, number);
  for_each_index(context, labels.size(), [&](std::size_t u) { labels[u] = number[labels[u]]; });
  return number.back();
}

}  // namespace cutset
