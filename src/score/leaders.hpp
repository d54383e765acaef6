#pragma once

// Who stands for a part, in summaries and pictures.

#include <algorithm>
#include <span>
#include <vector>

#include "cutset/graph.hpp"

namespace cutset {

/// The `most` items of highest key, highest first, and the earlier one first on a tie.
template <class KeyOf>
std::vector<NodeId> highest(std::span<const NodeId> items, std::size_t most, const KeyOf& key_of) {
  std::vector<std::pair<double, NodeId>> ranked;
  ranked.reserve(items.size());
  for (const NodeId item : items) ranked.emplace_back(-static_cast<double>(key_of(item)), item);
  std::vector<NodeId> chosen(std::min(most, ranked.size()));
  std::partial_sort(ranked.begin(), ranked.begin() + chosen.size(), ranked.end());
  for (std::size_t i = 0; i < chosen.size(); ++i) chosen[i] = ranked[i].second;
  return chosen;
}

/// The `most` of a part's members that have the most weight to the others.
[[nodiscard]] std::vector<NodeId> best_connected(const Graph& graph,
                                                 std::span<const NodeId> members,
                                                 std::span<const NodeId> labels, std::size_t most);

}  // namespace cutset
