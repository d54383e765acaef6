#include "partition/multilevel.hpp"

#include <cassert>

#include "base/recycling.hpp"
#include "partition/agglomeration.hpp"
#include "partition/bisection.hpp"
#include "partition/clustering.hpp"
#include "partition/knockout.hpp"
#include "partition/refine/refinement.hpp"
#include "partition/repair/rebalance.hpp"

namespace cutset::partitioning {
namespace {

// The largest cluster, in mean nodes of the level. Dense levels shed edges only with large ones.
double growth(const Level& level, const Plan& plan) {
  const double degree = static_cast<double>(level.graph.entries()) / level.nodes();
  return std::max(plan.intensity.growth, plan.irregular ? 2 * degree : degree / 2);
}

// Levels that are dense cost too much to try several starts on, so they may as well be small.
double size_wanted(const Level& level, const Plan& plan) {
  const double least = std::max(2.0 * plan.deepest, kTuning.least_coarsest);
  return level.dense() ? std::min<double>(least, plan.coarsest) : plan.coarsest;
}

// Bisections find even parts, and moves cannot give one up for a better one elsewhere. Ratios may
// be least for small, nearly detached groups beside one large part, which merging finds. Returns
// the worse of the two.
Parts compete_with_merging(Parts& parts, const Plan& plan, std::uint64_t seed,
                           const Context& context) {
  Parts merged = agglomerate(*parts.level, parts.goal, context);
  refine(merged, plan, seed, context);
  if (merged.quality() < parts.quality()) std::swap(parts, merged);
  return merged;
}

Parts divide(const Level& level, const Goal& goal, const Plan& plan, std::uint64_t seed,
             const Context& context) {
  Parts parts(level, goal, bisect_recursively(level, goal, plan, seed, context), context);
  fill_empty_parts(parts);
  refine(parts, plan, seed, context);
  const bool even = goal.wants_even_parts();
  const Parts other = even ? parts : compete_with_merging(parts, plan, seed, context);
  // Larger clusters can undo what the order of the bisections has forced, unless they all touch.
  if (goal.parts == 2 || (even && level.dense())) return parts;
  return recombine(parts, other.labels, plan, hash(seed), context);
}

}  // namespace

Parts multilevel(const Level& level, const Goal& goal, const Plan& plan, std::uint64_t seed,
                 const Context& context) {
  if (plan.population > 1) return knockout(level, goal, plan, seed, context);
  context.report("coarsening", 0);
  Hierarchy hierarchy = coarsen(level, goal, plan, nullptr, seed, context);
  context.report("dividing", 0);
  Parts parts = divide(hierarchy.coarsest(), goal_at(hierarchy, goal), plan, seed, context);
  uncoarsen(hierarchy, parts, goal, plan, seed, context);
  return parts;
}

Parts recombine(const Parts& parent, std::span<const NodeId> other, const Plan& plan,
                std::uint64_t seed, const Context& context) {
  // A group is a pair of labels. Beyond 65,535 parts, some of the other's count as one.
  const NodeId others = std::min(parent.count(), kNoNode / parent.count());
  Array<NodeId> groups = tabulate<NodeId>(context, other.size(), [&](NodeId u) {
    return parent.labels[u] * others + other[u] % others;
  });
  Plan deeper = plan;
  deeper.coarsest = plan.deepest;
  Hierarchy hierarchy = coarsen(*parent.level, parent.goal, deeper, &groups, seed, context);
  for (NodeId& group : groups) group /= others;
  Parts child(hierarchy.coarsest(), parent.goal, std::move(groups), context);
  refine(child, plan, seed, context);
  if (!parent.goal.wants_even_parts()) compete_with_merging(child, plan, seed, context);
  uncoarsen(hierarchy, child, parent.goal, plan, seed, context);
  if (child.worse_than(parent)) return {parent, context};
  return child;
}

Hierarchy<Level> coarsen(const Level& level, const Goal& goal, const Plan& plan,
                         Array<NodeId>* groups, std::uint64_t seed, const Context& context) {
  // Not around the whole cycle: the bisections' threads could not use what this one had kept.
  const Recycling recycling;
  Hierarchy hierarchy(level, context);
  while (hierarchy.coarsest().nodes() >
         kTuning.near_enough * size_wanted(hierarchy.coarsest(), plan)) {
    const Level& fine = hierarchy.coarsest();
    const double largest = kTuning.largest_cluster / size_wanted(fine, plan);
    ClusterRule rule{.largest = std::min(growth(fine, plan) / fine.nodes(), largest),
                     .sweeps = plan.irregular ? 2 : 1,
                     .least_tie = plan.least_tie,
                     .seed = hash(seed, hierarchy.depth())};
    if (groups != nullptr) rule.groups = *groups;
    const std::vector<NodeId> spared = best_separated(fine, goal, plan.spared, context);
    rule.spared = spared;
    Clustering clusters = find_clusters(fine, goal, rule, context);
    if (clusters.count < goal.parts || clusters.count > kTuning.useless_from * fine.nodes()) break;
    hierarchy.contract(std::move(clusters));
    if (groups != nullptr) *groups = hierarchy.lift(*groups);
  }
  return hierarchy;
}

void uncoarsen(Hierarchy<Level>& hierarchy, Parts& parts, const Goal& goal, const Plan& plan,
               std::uint64_t seed, const Context& context) {
  const Recycling recycling;
  const auto levels = static_cast<double>(hierarchy.depth());
  while (hierarchy.depth() > 0) {
    context.report("refining", 1 - hierarchy.depth() / levels);
    parts.expand(hierarchy, context);
    parts.goal = goal_at(hierarchy, goal);
    refine(parts, plan, hash(seed, hierarchy.depth()), context);
  }
  assert(parts.totals_are_true());
}

}  // namespace cutset::partitioning
