#include "partition/cycle.hpp"

#include <cassert>

#include "base/recycling.hpp"
#include "partition/agglomeration.hpp"
#include "partition/clustering.hpp"

namespace cutset::partitioning {
namespace {

// The largest cluster, in mean nodes of the level. Dense levels shed edges only with large ones.
double growth(const Level& level, const Plan& plan) {
  const double degree = static_cast<double>(level.graph->entries()) / level.nodes();
  return std::max(plan.least_growth, plan.irregular ? 2 * degree : degree / 2);
}

}  // namespace

Hierarchy coarsen(const Level& level, const Goal& goal, const Plan& plan, Array<NodeId>* groups,
                  std::uint64_t seed, const Context& context) {
  constexpr double kNearEnough = 1.3;
  constexpr double kLargestOverMean = 1.7;  // On the coarsest level.
  constexpr double kUseless = 0.9;
  constexpr double kSlow = 0.7;
  const double largest = kLargestOverMean / plan.coarsest;
  // Not around the whole cycle: the bisections' threads could not use what this one had kept.
  const Recycling recycling;
  Hierarchy hierarchy(level);
  while (hierarchy.coarsest().nodes() > kNearEnough * plan.coarsest) {
    const Level fine = hierarchy.coarsest();
    ClusterRule rule{.largest = std::min(growth(fine, plan) / fine.nodes(), largest),
                     .sweeps = plan.irregular ? 2 : 1,
                     .least_tie = plan.least_tie,
                     .seed = hash(seed, hierarchy.depth())};
    if (groups != nullptr) rule.groups = *groups;
    const std::vector<NodeId> spared = best_separated(fine, goal, plan.spared, context);
    rule.spared = spared;
    Clustering clusters = find_clusters(fine, goal, rule, context);
    const double kept = static_cast<double>(clusters.count) / fine.nodes();
    if (clusters.count < goal.parts || kept > kUseless) break;
    hierarchy.contract(std::move(clusters), context);
    if (groups != nullptr) *groups = hierarchy.carry_down(*groups, context);
    if (kept > kSlow && rule.largest == largest) break;
  }
  return hierarchy;
}

void uncoarsen(Hierarchy& hierarchy, Parts& parts, const Goal& goal, const Intensity& intensity,
               std::uint64_t seed, Refiner& refiner) {
  const Recycling recycling;
  const auto levels = static_cast<double>(hierarchy.depth());
  while (hierarchy.depth() > 0) {
    refiner.context().report("refining", 1 - hierarchy.depth() / levels);
    hierarchy.expand(parts, refiner.context());
    parts.goal = goal_at(hierarchy, goal);
    refiner.refine(parts, intensity, hash(seed, hierarchy.depth()));
  }
  assert(parts.totals_are_true());
}

Goal loosened(const Goal& goal, const Level& level) {
  constexpr double kRoomInMeanNodes = 0.7;
  Goal loose = goal;
  loose.coarse = true;
  if (!goal.limited()) return loose;
  loose.soft = goal.objective == Objective::kCut && goal.parts > 2;
  const std::size_t constraints = goal.constraints();
  for (std::size_t c = 0; c < constraints; ++c) {
    double room = -goal.totals[c];
    double spare = goal.totals[c];
    for (NodeId part = 0; part < goal.parts; ++part) {
      room += goal.limits[part * constraints + c].most;
      spare -= goal.limits[part * constraints + c].least;
    }
    const double wanted = kRoomInMeanNodes * constraints * goal.totals[c] / level.nodes();
    for (NodeId part = 0; part < goal.parts; ++part) {
      Limits& limits = loose.limits[part * constraints + c];
      limits.most += std::max(0.0, wanted - room / goal.parts);
      limits.least -= std::max(0.0, wanted - spare / goal.parts);
    }
  }
  return loose;
}

}  // namespace cutset::partitioning
