#pragma once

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

/// The sum of value_of(member) for each group, in the order of the members.
template <class T, class ValueOf>
Array<T> sum_by_group(const Grouping& grouping, const Context& context, const ValueOf& value_of) {
  const auto sum_of = [&](NodeId group) {
    T sum{};
    for (const NodeId member : grouping[group]) sum += value_of(member);
    return sum;
  };
  const std::size_t mean_size = grouping.members.size() / (grouping.groups() + 1) + 1;
  return tabulate<T>(context, grouping.groups(), sum_of, kLightGrain / mean_size + 1);
}

/// Labels that are not negative, as the group numbers that the kernels take.
inline std::span<const NodeId> as_groups(std::span<const PartId> labels) {
  return {reinterpret_cast<const NodeId*>(labels.data()), labels.size()};
}

}  // namespace cutset
