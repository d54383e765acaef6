#pragma once

#include "partition/parts.hpp"
#include "partition/plan.hpp"

namespace cutset::partitioning {

/// Coarsens, divides the coarsest level, and refines on the way back. No part is empty; the limits
/// may be broken if they are hard to meet.
[[nodiscard]] Parts multilevel(const Level& level, const Goal& goal, const Plan& plan,
                               std::uint64_t seed, const Context& context);

/// One cycle that starts from `parent` and contracts no edge that it or `other` cuts, so that the
/// borders of both can be taken over on any level. The result is never worse than `parent`.
[[nodiscard]] Parts recombine(const Parts& parent, std::span<const NodeId> other, const Plan& plan,
                              std::uint64_t seed, const Context& context);

/// Contracts down to the plan's size, never below one node a part. If `groups` is given, no cluster
/// spans two groups, and it becomes the groups of the coarsest level.
[[nodiscard]] Hierarchy<Level> coarsen(const Level& level, const Goal& goal, const Plan& plan,
                                       Array<NodeId>* groups, std::uint64_t seed,
                                       const Context& context);

/// Carries a partition of the coarsest level up to the finest, and refines it on each.
void uncoarsen(Hierarchy<Level>& hierarchy, Parts& parts, const Goal& goal, const Plan& plan,
               std::uint64_t seed, const Context& context);

/// The goal for the coarsest level that a hierarchy has left.
[[nodiscard]] inline Goal goal_at(const Hierarchy<Level>& hierarchy, const Goal& goal) {
  return hierarchy.depth() > 0 ? goal.loosened(hierarchy.coarsest()) : goal;
}

}  // namespace cutset::partitioning
