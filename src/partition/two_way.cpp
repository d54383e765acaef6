#include "partition/two_way.hpp"

#include "partition/multilevel.hpp"
#include "partition/refinement.hpp"

namespace cutset {
namespace {

using namespace partitioning;

struct Problem {
  Level level;
  Goal goal;
  Plan plan;
};

Problem pose(const Adjacency& graph, const TwoWayGoal& asked, const Context& context) {
  const bool limited = asked.min_share > 0;
  const Level level{&graph, limited ? asked.share_weights : asked.mass, asked.mass};
  Goal goal{.objective = asked.objective == BisectObjective::kQuotient ? Objective::kLargestRatio
                                                                       : Objective::kSumOfRatios,
            .totals = total_weights(level, context),
            .least_mass = least_mass(asked.mass)};
  constexpr double kRounding = 1 + 1e-14;
  goal.limits.assign(2, limited ? kRounding * (1 - asked.min_share) * goal.totals[0] : kUnlimited);
  return {level, goal, make_plan(level, goal, asked.effort, context)};
}

// The band is bounded so that its network takes a small share of the graph's own memory.
void add_flows(Parts& parts, const TwoWayGoal& asked, const Context& context) {
  if (asked.effort == Effort::kFast) return;
  constexpr double kLeastEntries = 20'000;
  const double share = asked.effort == Effort::kBest ? 0.25 : 0.02;
  Refiner(context).flow_across_borders(
      parts, {.depth = asked.effort == Effort::kBest ? 6 : 4,
              .share = 0.5,
              .entries = kLeastEntries + share * parts.level.graph->entries(),
              .rounds = 3});
}

}  // namespace

void refine_two_way(const Adjacency& graph, const TwoWayGoal& goal, Array<NodeId>& sides,
                    const Context& context) {
  const Problem problem = pose(graph, goal, context);
  Parts parts(problem.level, problem.goal, sides, context);
  const Quality given = parts.quality();
  Refiner(context).refine(parts, problem.plan.intensity, goal.seed);
  add_flows(parts, goal, context);
  // Measured afresh, because running totals lose light edges beside very heavy ones.
  parts = Parts(problem.level, problem.goal, std::move(parts.labels), context);
  if (parts.quality() < given) sides = std::move(parts.labels);
}

Array<NodeId> multilevel_two_way(const Adjacency& graph, const TwoWayGoal& goal,
                                 const Context& context) {
  const Problem problem = pose(graph, goal, context);
  Parts parts = multilevel(problem.level, problem.goal, problem.plan, goal.seed, context);
  add_flows(parts, goal, context);
  if (parts.quality().excess > 0) return {};
  return std::move(parts.labels);
}

}  // namespace cutset
