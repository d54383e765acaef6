#include "partition/two_way.hpp"

#include "partition/multilevel.hpp"
#include "partition/refine/refinement.hpp"

namespace cutset {
namespace {

using namespace partitioning;

Goal make_goal(const Level& level, const TwoWayGoal& asked, const Context& context) {
  Goal goal{.objective = asked.objective == BisectObjective::kQuotient ? Objective::kLargestRatio
                                                                       : Objective::kSumOfRatios,
            .totals = level.total_weights(context),
            .least_mass = level.least_mass(context)};
  constexpr double kRounding = 1 + 1e-14;
  const double limit = kRounding * (1 - asked.min_share) * goal.totals[0];
  goal.limits.assign(2, {.most = asked.min_share > 0 ? limit : kUnlimited});
  return goal;
}

void add_flows(Parts& parts, Effort effort, const Context& context) {
  if (effort == Effort::kFast) return;
  Band band = effort == Effort::kBest ? kTuning.best_two_way_band : kTuning.two_way_band;
  band.entries = kTuning.least_two_way_entries + band.entries * parts.level->graph.entries();
  // A band that cannot even hold the border finds nothing.
  if (2 * parts.cut() <= band.entries * parts.level->mean_edge_weight())
    flow_across_borders(parts, band, context);
}

}  // namespace

Array<NodeId> best_two_way(const Adjacency& graph, const TwoWayGoal& asked, Array<NodeId> start,
                           bool search, const Context& context) {
  const Level level{graph.borrowed(),
                    borrow(asked.min_share > 0 ? asked.share_weights : asked.mass),
                    borrow(asked.mass)};
  const Goal goal = make_goal(level, asked, context);
  Plan plan = make_plan(level, goal, asked.effort, context);
  // Beside the eigenvector, a longer search costs little.
  plan.intensity.start_share *= 2;
  plan.intensity.rounds *= 2;
  plan.intensity.coarse_rounds *= 2;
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

  Parts parts(level, goal,
              tabulate<NodeId>(context, start.size(), [&](NodeId u) { return start[u]; }), context);
  if (const double given = parts.quality().value; best.empty() || given < least.value)
    std::tie(best, least.value) = std::pair(std::move(start), given);
  if (search && asked.effort == Effort::kDefault) {
    // The split gets the dearer refiners only if a few moves bring it near its rival.
    refine(parts, make_plan(level, goal, Effort::kFast, context), asked.seed, context);
    if (parts.quality().value > kTuning.near_rival * least.value) return best;
  }
  refine(parts, plan, asked.seed, context);
  offer(std::move(parts));
  return best;
}

}  // namespace cutset
