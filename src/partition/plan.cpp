#include "partition/plan.hpp"

namespace cutset::partitioning {
namespace {

bool is_irregular(const Adjacency& graph, const Context& context) {
  const View<false> view(graph);
  const double mean = static_cast<double>(view.entries()) / view.nodes();
  const auto squares = sum_over<double>(context, view.nodes(), [&](NodeId u) {
    return static_cast<double>(view.neighbor_count(u)) * view.neighbor_count(u);
  });
  return squares / view.nodes() > (1 + kTuning.irregular_from) * mean * mean;
}

Intensity intensity_of(const Goal& goal, Effort effort) {
  Intensity intensity = effort == Effort::kFast   ? kTuning.fast
                        : effort == Effort::kBest ? kTuning.best
                                                  : kTuning.standard;
  if (goal.constraints() == 1)
    return effort == Effort::kDefault && goal.objective == Objective::kCut ? kTuning.plain_cut
                                                                           : intensity;
  intensity.anneal_from = kTuning.several_anneal_from;
  if (effort == Effort::kBest) return intensity;
  intensity.sweeps *= 2;
  intensity.regular_sweeps *= 2;
  return intensity;
}

std::size_t population_of(const Level& level, const Goal& goal, Effort effort) {
  // In stringy graphs, refinement under several weights cannot make up for unlucky first parts.
  const bool stringy = level.graph.entries() < kTuning.stringy_below * level.nodes();
  if (effort == Effort::kDefault && goal.constraints() > 1 && stringy) return 2;
  if (effort != Effort::kBest) return 1;
  const bool tight = goal.limits[0].most * goal.parts < kTuning.tight_room * goal.totals[0];
  std::size_t population = kTuning.population * (tight ? 2 : 1);
  while (population < kTuning.most_population && population * level.work() < kTuning.tiny_work)
    population *= 2;
  return population;
}

}  // namespace

Plan make_plan(const Level& level, const Goal& goal, Effort effort, const Context& context) {
  const double nodes = level.nodes();
  const double deepest =
      goal.parts * (goal.constraints() == 1 ? kTuning.nodes_per_part
                                            : kTuning.nodes_per_constraint * goal.constraints());
  const double coarsest = std::max(
      (effort == Effort::kBest ? 4 : 2) * deepest,
      std::clamp(nodes / kTuning.most_shrinkage, kTuning.least_coarsest, kTuning.most_coarsest));
  Plan plan{.irregular = is_irregular(level.graph, context),
            .work = level.work(),
            .coarsest = static_cast<NodeId>(std::min(coarsest, nodes)),
            .deepest = static_cast<NodeId>(std::min(deepest, nodes)),
            .spared = goal.objective == Objective::kCut ? 0 : kTuning.spared_per_part * goal.parts,
            .least_tie = level.graph.weighted() ? kTuning.least_tie : 0,
            .intensity = intensity_of(goal, effort),
            .band = effort == Effort::kFast ? Band{} : kTuning.band,
            .population = population_of(level, goal, effort),
            .last_band = effort == Effort::kBest ? kTuning.last_band : Band{}};
  plan.band.entries *= level.work() / goal.parts;
  if (goal.parts == 2) plan.last_band.rounds *= 2;
  return plan;
}

Plan bisection_plan(const Plan& whole, const Level& coarsest) {
  Plan plan{.irregular = whole.irregular || coarsest.dense(),
            .work = kUnlimited,
            .coarsest = kTuning.bisection_coarsest,
            .least_tie = whole.least_tie,
            .intensity = kTuning.bisection};
  plan.intensity.growth = whole.intensity.growth;
  plan.intensity.sides = whole.intensity.sides;
  if (coarsest.constraints == 1) return plan;
  plan.coarsest *= 2;
  plan.intensity.sweeps = plan.intensity.regular_sweeps = kTuning.standard.regular_sweeps;
  return plan;
}

}  // namespace cutset::partitioning
