#pragma once

// Two-way cuts on the objectives of `bisect`.

#include <cstdint>
#include <span>

#include "base/context.hpp"
#include "cutset/bisect.hpp"

namespace cutset {

struct TwoWayGoal {
  BisectObjective objective = BisectObjective::kNcut;
  std::span<const double> mass;           ///< Volumes, or node weights for the ratio cut.
  std::span<const double> share_weights;  ///< What `min_share` counts; nodes if empty.
  double min_share = 0;
  Effort effort = Effort::kDefault;
  std::uint64_t seed = 0;
};

/// Improves sides of 0 and 1 by moves, and then by flows in a band around the cut. The result is
/// never worse, keeps `min_share` and leaves no side empty.
void refine_two_way(const Adjacency& graph, const TwoWayGoal& goal, Array<NodeId>& sides,
                    const Context& context);

/// The best multilevel candidate, refined. Empty if none was found that keeps `min_share`.
[[nodiscard]] Array<NodeId> multilevel_two_way(const Adjacency& graph, const TwoWayGoal& goal,
                                               const Context& context);

}  // namespace cutset
