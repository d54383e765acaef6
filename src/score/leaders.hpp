#pragma once

// Who stands for a part, in summaries and pictures.

#include <algorithm>
#include <ranges>
#include <span>
#include <vector>

#include "cutset/graph.hpp"

namespace cutset {

/// The `most` items of highest key, highest first, and the lower id first on a tie.
template <class KeyOf>
std::vector<NodeId> highest(std::span<const NodeId> items, std::size_t most, const KeyOf& key_of) {
  const auto ranked = [&](NodeId item) {
    return std::pair<double, NodeId>(-1.0 * key_of(item), item);
  };
  std::vector<std::pair<double, NodeId>> best(std::min(most, items.size()));
  std::ranges::partial_sort_copy(items | std::views::transform(ranked), best);
  return best | std::views::values | std::ranges::to<std::vector>();
}

/// The `most` of a part's members that have the most weight to the others.
[[nodiscard]] std::vector<NodeId> best_connected(const Graph& graph,
                                                 std::span<const NodeId> members,
                                                 std::span<const NodeId> labels, std::size_t most);

}  // namespace cutset
