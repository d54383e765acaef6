#pragma once

#include "partition/parts.hpp"
#include "partition/plan.hpp"

namespace cutset::partitioning {

/// As many cycles as the plan allows: first from scratch, then from pairs of earlier answers. No
/// part is empty; the limits may be broken if they are hard to meet.
[[nodiscard]] Parts multilevel(const Level& level, const Goal& goal, const Plan& plan,
                               std::uint64_t seed, const Context& context);

/// One cycle that starts from `parent` and contracts no edge that it or `other` cuts, so that the
/// borders of both can be taken over on any level. The result is never worse than `parent`.
[[nodiscard]] Parts recombine(const Parts& parent, std::span<const NodeId> other, const Plan& plan,
                              std::uint64_t seed, const Context& context);

}  // namespace cutset::partitioning
