#pragma once

// Meeting `min_share` where heavy nodes or whole components leave few ways to do so.

#include <algorithm>
#include <array>
#include <numeric>
#include <optional>
#include <vector>

#include "partition/two_way.hpp"

namespace cutset {

inline double share_weight(const TwoWayGoal& goal, NodeId u) {
  return goal.share_weights.empty() ? 1 : goal.share_weights[u];
}

inline double total_share_weight(const TwoWayGoal& goal) {
  return goal.share_weights.empty()
             ? goal.mass.size()
             : std::accumulate(goal.share_weights.begin(), goal.share_weights.end(), 0.0);
}

[[nodiscard]] std::array<double, 2> side_weights(const TwoWayGoal& goal,
                                                 std::span<const NodeId> sides);

inline bool keeps_share(std::array<double, 2> held, double min_share) {
  return std::min(held[0], held[1]) >= min_share * (held[0] + held[1]);
}

/// The side of each loose weight, so that with what the sides hold already they are as even as
/// `halve` can make them. Nothing if the lighter then has less than `min_share`.
[[nodiscard]] std::optional<std::vector<bool>> deal_loose(std::array<double, 2> held,
                                                          std::vector<double> loose,
                                                          double min_share);

/// Whether one node can outweigh the room that the share leaves, so that moves alone get stuck.
[[nodiscard]] bool blocks_moves(const TwoWayGoal& goal);

/// Searches under a smaller share, from `start` if that is not empty, and then gives each side its
/// full share. Returns nothing only if `halve` cannot deal out the nodes evenly enough.
[[nodiscard]] Array<NodeId> cut_with_room(const Adjacency& graph, const TwoWayGoal& goal,
                                          Array<NodeId> start, const Context& context);

}  // namespace cutset
