#pragma once

#include "partition/coarsening.hpp"
#include "partition/refinement.hpp"

namespace cutset::partitioning {

/// The settings of one multilevel cycle.
struct Plan {
  NodeId coarsest = 0;  ///< Coarsening stops at about this many nodes.
  bool irregular = false;
  Intensity intensity;
  std::size_t population = 1;  ///< Cycles from scratch: a power of two.
  double start_work = 0;  ///< What the first partition may cost, in edge visits.
};

[[nodiscard]] Plan make_plan(const Level& level, const Goal& goal, Effort effort, const Context& context);

/// Contracts down to the plan's size, never below one node a part. If `groups` is given, no cluster
/// spans two groups, and it becomes the groups of the coarsest level.
[[nodiscard]] Hierarchy coarsen(const Level& level, const Goal& goal, const Plan& plan,
                                Array<NodeId>* groups, std::uint64_t seed, const Context& context);

/// Refines a partition of the coarsest level on every level up to the finest.
void uncoarsen(Hierarchy& hierarchy, Parts& parts, const Goal& goal, const Intensity& intensity,
               std::uint64_t seed, Refiner& refiner);

/// The goal with limits that a level's nodes are small enough to meet.
[[nodiscard]] Goal loosened(const Goal& goal, const Level& level);

/// One cycle from scratch. No part is empty; the limits may be broken if they are hard to meet.
[[nodiscard]] Parts multilevel(const Level& level, const Goal& goal, const Plan& plan,
                               std::uint64_t seed, const Context& context);

/// One cycle that starts from `parent` and contracts no edge that it or `other` cuts, so that the
/// borders of both can be taken over on any level. The result is never worse than `parent`.
[[nodiscard]] Parts recombine(const Parts& parent, std::span<const NodeId> other, const Plan& plan,
                              std::uint64_t seed, const Context& context);

}  // namespace cutset::partitioning
