#pragma once

// Meeting `min_share` where heavy nodes or whole components leave few ways to do so.

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "partition/two_way.hpp"

namespace cutset {

inline double share_weight(const TwoWayGoal& goal, NodeId u) {
  return goal.share_weights.empty() ? 1 : goal.share_weights[u];
}

/// The weight that each label below `count` holds.
[[nodiscard]] Array<double> held_by(std::span<const NodeId> labels, NodeId count,
                                    const TwoWayGoal& goal, const Context& context);

inline bool keeps_share(std::span<const double> held, double min_share) {
  return std::min(held[0], held[1]) >= min_share * (held[0] + held[1]);
}

/// The side of each loose weight, so that with what the sides hold already they are as even as
/// `halve` can make them. Nothing if the lighter then has less than `min_share`.
[[nodiscard]] std::optional<std::vector<bool>> deal_loose(std::array<double, 2> held,
                                                          Array<double> loose, double min_share,
                                                          const Context& context);

/// Whether one node can outweigh the room that the share leaves, so that moves alone get stuck.
[[nodiscard]] bool blocks_moves(const TwoWayGoal& goal, const Context& context);

/// Searches under a smaller share, from `start` if that is not empty, and then gives each side its
/// full share. Returns nothing only if `halve` cannot deal out the nodes evenly enough.
[[nodiscard]] Array<NodeId> cut_with_room(const Adjacency& graph, const TwoWayGoal& goal,
                                          Array<NodeId> start, const Context& context);

}  // namespace cutset
