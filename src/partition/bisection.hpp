#pragma once

#include "partition/parts.hpp"
#include "partition/plan.hpp"

namespace cutset::partitioning {

/// First parts, by multilevel bisection of ever smaller pieces. Unless the goal wants even parts, a
/// piece is cut where the ratios are least, and its parts are dealt to the sides afterwards. A part
/// may be empty or somewhat too heavy.
[[nodiscard]] Array<NodeId> bisect_recursively(const Level& level, const Goal& goal,
                                               const Plan& plan, std::uint64_t seed,
                                               const Context& context);

}  // namespace cutset::partitioning
