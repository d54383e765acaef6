#pragma once

// The way down and the way up of a multilevel cycle.

#include "partition/hierarchy.hpp"
#include "partition/refine/refinement.hpp"

namespace cutset::partitioning {

/// Contracts down to the plan's size, never below one node a part. If `groups` is given, no cluster
/// spans two groups, and it becomes the groups of the coarsest level.
[[nodiscard]] Hierarchy coarsen(const Level& level, const Goal& goal, const Plan& plan,
                                Array<NodeId>* groups, std::uint64_t seed, const Context& context);

/// Carries a partition of the coarsest level up to the finest, and refines it on each.
void uncoarsen(Hierarchy& hierarchy, Parts& parts, const Goal& goal, const Intensity& intensity,
               std::uint64_t seed, Refiner& refiner);

/// The goal with limits that a coarse level's nodes are small enough to meet.
[[nodiscard]] Goal loosened(const Goal& goal, const Level& level);

/// The goal for the coarsest level that a hierarchy has left.
[[nodiscard]] inline Goal goal_at(const Hierarchy& hierarchy, const Goal& goal) {
  return hierarchy.depth() > 0 ? loosened(goal, hierarchy.coarsest()) : goal;
}

}  // namespace cutset::partitioning
