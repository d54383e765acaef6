#pragma once

// Who stands for a part, in summaries and pictures.

#include <algorithm>
#include <span>
#include <vector>

#include "cutset/graph.hpp"

namespace cutset {

/// The `most` items of highest key, highest first, and the lower id first on a tie.
template <class KeyOf>
std::vector<NodeId> highest(std::span<const NodeId> items, std::size_t most, const KeyOf& key_of) {
  // A heap of the best so far, with the worst of them on top.
  std::vector<std::pair<double, NodeId>> best;
  for (const NodeId item : items) {
    const std::pair ranked(-static_cast<double>(key_of(item)), item);
    if (best.size() == most) {
      if (most == 0 || ranked > best.front()) continue;
      std::pop_heap(best.begin(), best.end());
      best.pop_back();
    }
    best.push_back(ranked);
    std::push_heap(best.begin(), best.end());
  }
  std::sort_heap(best.begin(), best.end());
  std::vector<NodeId> chosen(best.size());
  for (std::size_t i = 0; i < chosen.size(); ++i) chosen[i] = best[i].second;
  return chosen;
}

/// The `most` of a part's members that have the most weight to the others.
[[nodiscard]] std::vector<NodeId> best_connected(const Graph& graph,
                                                 std::span<const NodeId> members,
                                                 std::span<const NodeId> labels, std::size_t most);

}  // namespace cutset
