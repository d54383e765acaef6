#pragma once

#include <atomic>
#include <span>

#include "base/parallel.hpp"
#include "cutset/graph.hpp"

namespace cutset {

/// The members of each group, ascending.
struct Grouping {
  Array<NodeId> offsets;
  Array<NodeId> members;

  [[nodiscard]] NodeId groups() const { return static_cast<NodeId>(offsets.size() - 1); }
  [[nodiscard]] std::span<const NodeId> operator[](NodeId group) const {
    return {members.data() + offsets[group], members.data() + offsets[group + 1]};
  }
};

/// A stable counting sort of the nodes by their label, which is below `groups`.
[[nodiscard]] Grouping group_by(std::span<const NodeId> labels, NodeId groups,
                                const Context& context);

/// Renumbers labels below `limit` to 0, 1, ... in their own order, and returns how many there are.
NodeId compact_labels(std::span<NodeId> labels, NodeId limit, const Context& context);

/// 0 if there are none.
[[nodiscard]] NodeId highest_of(std::span<const NodeId> values, const Context& context);

/// Each group's sum of value_of(member). Chunks of the members divide the work evenly, whether the
/// groups are two or millions.
template <class T, class ValueOf>
Array<T> sum_by_group(const Grouping& grouping, const Context& context, const ValueOf& value_of,
                      std::size_t grain = kLightGrain) {
  const Array<NodeId>& offsets = grouping.offsets;
  Array<T> sums = filled(context, grouping.groups(), T{});
  // Of each chunk's first group, which earlier chunks may have some of.
  std::vector<std::pair<NodeId, T>> firsts(chunk_count(offsets.back(), grain));
  for_chunks(context, offsets.back(), grain, [&](const Chunk& chunk) {
    NodeId group = std::ranges::upper_bound(offsets, chunk.begin) - offsets.begin() - 1;
    firsts[chunk.index].first = group;
    T* to = &firsts[chunk.index].second;
    for (std::size_t at = chunk.begin; at < chunk.end; to = sums.data() + ++group) {
      T sum{};
      for (const auto end = std::min<std::size_t>(offsets[group + 1], chunk.end); at < end; ++at)
        sum = sum + value_of(grouping.members[at]);
      *to = sum;
    }
  });
  for (const auto& [group, sum] : firsts) sums[group] = sums[group] + sum;
  return sums;
}

/// The sum of value_of(node) for each label below `count`.
template <class T, class ValueOf>
Array<T> sum_by_label(std::span<const NodeId> labels, NodeId count, const Context& context,
                      const ValueOf& value_of) {
  // Each chunk adds into a table of its own, unless those would be few and long.
  constexpr std::size_t kEnoughTables = 64;
  const std::size_t grain = std::max(kLightGrain, std::size_t{4} * count);
  const std::size_t tables = chunk_count(labels.size(), grain);
  if (tables < std::min(kEnoughTables, labels.size() / (2 * kLightGrain)))
    return sum_by_group<T>(group_by(labels, count, context), context, value_of);
  Array<T> partial(tables * count);
  for_chunks(context, labels.size(), grain, [&](const Chunk& chunk) {
    T* const table = &partial[chunk.index * count];
    std::fill_n(table, count, T{});
    for (NodeId u = chunk.begin; u < chunk.end; ++u)
      table[labels[u]] = table[labels[u]] + value_of(u);
  });
  const auto sum_of = [&](NodeId label) {
    T sum{};
    for (std::size_t i = label; i < partial.size(); i += count) sum = sum + partial[i];
    return sum;
  };
  return tabulate<T>(context, count, sum_of, kLightGrain / (tables + 1) + 1);
}

/// Labels that are not negative, as the group numbers that the kernels take.
inline std::span<const NodeId> as_groups(std::span<const PartId> labels) {
  return {reinterpret_cast<const NodeId*>(labels.data()), labels.size()};
}

}  // namespace cutset
