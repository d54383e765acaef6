#include "partition/two_way.hpp"

#include "partition/multilevel.hpp"
#include "partition/refine/refinement.hpp"

namespace cutset {
namespace {

using namespace partitioning;

Goal make_goal(const Level& level, const TwoWayGoal& asked, const Context& context) {
  Goal goal{.objective = asked.objective == BisectObjective::kQuotient ? Objective::kLargestRatio
                                                                       : Objective::kSumOfRatios,
            .totals = total_weights(level, context),
            .least_mass = least_mass(asked.mass, context)};
  constexpr double kRounding = 1 + 1e-14;
  const double limit = kRounding * (1 - asked.min_share) * goal.totals[0];
  goal.limits.assign(2, {.most = asked.min_share > 0 ? limit : kUnlimited});
  return goal;
}

// The band is bounded so that its network takes a small share of the graph's own memory.
void add_flows(Parts& parts, Effort effort, const Context& context) {
  if (effort == Effort::kFast) return;
  constexpr double kLeastEntries = 20'000;
  const double share = effort == Effort::kBest ? 0.25 : 0.02;
  const double entries = kLeastEntries + share * parts.level.graph->entries();
  // A band that cannot even hold the border finds nothing.
  if (2 * parts.cut() > entries * parts.level.mean_edge_weight()) return;
  Refiner(context).flow_across_borders(
      parts,
      {.depth = effort == Effort::kBest ? 6 : 4, .share = 0.5, .entries = entries, .rounds = 3});
}

}  // namespace

Array<NodeId> best_two_way(const Adjacency& graph, const TwoWayGoal& asked, Array<NodeId> start,
                           bool search, const Context& context) {
  const Level level{&graph, asked.min_share > 0 ? asked.share_weights : asked.mass, asked.mass};
  const Goal goal = make_goal(level, asked, context);
  Plan plan = make_plan(level, goal, asked.effort, context);
  // Beside the eigenvector, a longer search costs little.
  plan.start_work *= 2;
  plan.intensity.rounds *= 2;
  Array<NodeId> best;
  Quality least{0, kUnlimited};
  const auto offer = [&](Parts parts) {
    add_flows(parts, asked.effort, context);
    parts.measure(context);
    if (parts.quality() < least)
      std::tie(best, least) = std::pair(std::move(parts.labels), parts.quality());
  };
  if (search || start.empty()) offer(multilevel(level, goal, plan, asked.seed, context));
  if (start.empty()) return best;

  Parts parts(level, goal, start, context);
  if (const double given = parts.quality().value; best.empty() || given < least.value)
    std::tie(best, least.value) = std::pair(std::move(start), given);
  if (search && asked.effort == Effort::kDefault) {
    // The split gets the dearer refiners only if a few moves bring it near its rival.
    constexpr double kNear = 1.05;
    Refiner(context).refine(parts, make_plan(level, goal, Effort::kFast, context).intensity,
                            asked.seed);
    if (parts.quality().value > kNear * least.value) return best;
  }
  Refiner(context).refine(parts, plan.intensity, asked.seed);
  offer(std::move(parts));
  return best;
}

}  // namespace cutset
