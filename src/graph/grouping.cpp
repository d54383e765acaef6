#include "graph/grouping.hpp"

#include <bit>
#include <numeric>
#include <ranges>

#include "graph/radix_sort.hpp"

namespace cutset {

// Each slice of the nodes counts on its own; the sort is stable, so their number is free. If their
// tables would outweigh the nodes, they count runs of groups, each of which is then sorted alone.
Grouping group_by(std::span<const NodeId> labels, NodeId groups, const Context& context) {
  constexpr int kBucketBits = 10;
  const std::size_t nodes = labels.size();
  const auto slices = std::min<std::size_t>(nodes / kLightGrain + 1, context.threads());
  const bool direct = slices == 1 || groups * slices <= nodes;
  const int shift = direct ? 0 : std::max<int>(std::bit_width(groups) - kBucketBits, 0);
  const std::size_t runs = chunk_count(groups, std::size_t{1} << shift);
  Grouping grouping{Array<NodeId>(std::size_t{groups} + 1), Array<NodeId>(nodes)};
  Array<NodeId> by_run(shift > 0 ? nodes : 0);
  const auto with_each = [&](const auto& use) {
    return [=, labels = labels.data()](std::size_t slice, std::size_t* counts) {
      for (NodeId u = nodes * slice / slices, end = nodes * (slice + 1) / slices; u < end; ++u)
        use(u, counts[labels[u] >> shift]++);
    };
  };
  Buckets buckets(runs, slices, with_each([](NodeId, std::size_t) {}), context);
  NodeId* const sorted = (shift > 0 ? by_run : grouping.members).data();
  buckets.fill(with_each([sorted](NodeId u, std::size_t at) { sorted[at] = u; }), context);

  NodeId* const offsets = grouping.offsets.data();
  offsets[groups] = nodes;
  const auto sort_run = [&](std::size_t run) {
    const std::span own(offsets + (run << shift),
                        offsets + std::min<std::size_t>((run + 1) << shift, groups));
    const std::span members(sorted + buckets.start(run), sorted + buckets.start(run + 1));
    std::ranges::fill(own, 0);
    for (const NodeId u : members) ++offsets[labels[u]];
    std::inclusive_scan(own.begin(), own.end(), own.begin(), std::plus(), buckets.start(run));
    for (const NodeId u : members | std::views::reverse) grouping.members[--offsets[labels[u]]] = u;
  };
  if (shift > 0) {
    for_each_index(context, runs, sort_run, 1);
  } else {
    for_each_index(context, groups, [&](NodeId group) { offsets[group] = buckets.start(group); });
  }
  return grouping;
}

NodeId highest_of(std::span<const NodeId> values, const Context& context) {
  const auto of_chunk = [&](const Chunk& chunk) {
    return std::ranges::max(values.subspan(chunk.begin, chunk.end - chunk.begin));
  };
  return reduce_chunks(context, values.size(), kLightGrain, NodeId{0}, of_chunk, std::ranges::max);
}

NodeId compact_labels(std::span<NodeId> labels, NodeId limit, const Context& context) {
  Array<NodeId> number = filled<NodeId>(context, std::size_t{limit} + 1, 0);
  for_each_index(context, labels.size(), [&](std::size_t u) {
    std::atomic_ref(number[labels[u]]).store(1, std::memory_order_relaxed);
  });
  counts_to_offsets(context, number);
  for_each_index(context, labels.size(), [&](std::size_t u) { labels[u] = number[labels[u]]; });
  return number.back();
}

}  // namespace cutset
