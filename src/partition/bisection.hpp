#pragma once

#include "partition/multilevel.hpp"

namespace cutset::partitioning {

/// Into shares fixed beforehand, or where the ratios are least with the parts dealt out afterwards.
enum class Splitting { kEven, kNatural };

/// Parts of about even weight with a light cut, by multilevel bisection of ever smaller pieces.
/// Limits are the same for all parts. A part may be empty or somewhat too heavy.
[[nodiscard]] Array<NodeId> bisect_recursively(const Level& level, const Goal& goal,
                                               const Plan& plan, Splitting splitting, std::uint64_t seed,
                                               const Context& context);

}  // namespace cutset::partitioning
