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

/// Improves `start`, which has sides 0 and 1 and keeps `min_share`, by moves and then by flows in a
/// band around the cut. With `search`, or if `start` is empty, a multilevel cut competes with it.
/// The result is never worse than `start`; it is empty if nothing that keeps `min_share` was found.
[[nodiscard]] Array<NodeId> best_two_way(const Adjacency& graph, const TwoWayGoal& goal,
                                         Array<NodeId> start, bool search, const Context& context);

}  // namespace cutset
