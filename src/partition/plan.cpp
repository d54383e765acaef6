#include "partition/plan.hpp"

#include "base/parallel.hpp"
#include "graph/view.hpp"

namespace cutset::partitioning {
namespace {

bool is_irregular(const Adjacency& graph, const Context& context) {
  constexpr double kMostSquaredVariation = 0.4;
  const View<false> view(graph);
  const double mean = static_cast<double>(view.entries()) / view.nodes();
  const auto squares = sum_over<double>(context, view.nodes(), [&](NodeId u) {
    return static_cast<double>(view.neighbor_count(u)) * view.neighbor_count(u);
  });
  return squares / view.nodes() > (1 + kMostSquaredVariation) * mean * mean;
}

// Balancing several weights at once needs more nodes to choose from.
double nodes_per_part(const Goal& goal) {
  constexpr double kForOneWeight = 6;
  constexpr double kForEachOfSeveral = 12;
  return goal.constraints() == 1 ? kForOneWeight : kForEachOfSeveral * goal.constraints();
}

NodeId coarsest_size(const Level& level, double wanted) {
  constexpr double kLeastNodes = 200;
  constexpr double kMostShrinkage = 200;  // Coarser levels would tell good starts from bad poorly.
  return std::min<double>(level.nodes(),
                          std::max({wanted, kLeastNodes, level.nodes() / kMostShrinkage}));
}

// Tight limits leave more to chance, and tiny graphs can afford any number of cycles.
std::size_t population_size(const Level& level, const Goal& goal) {
  constexpr double kTightRoom = 1.01;
  constexpr double kTinyWork = 1e5;
  constexpr std::size_t kMost = 32;
  std::size_t population = goal.limits[0].most * goal.parts < kTightRoom * goal.totals[0] ? 8 : 4;
  while (population < kMost && population * level.work() < kTinyWork) population *= 2;
  return population;
}

}  // namespace

Plan make_plan(const Level& level, const Goal& goal, Effort effort, const Context& context) {
  const bool irregular = is_irregular(*level.graph, context);
  // The bands are narrow enough that flows run only where borders are very short.
  const double band_entries = 0.01 * level.work() / goal.parts;
  const double deepest = nodes_per_part(goal) * goal.parts;
  // The light edges of a weighted graph are where its cuts lie, so they must outlast coarsening.
  const double least_tie = level.graph->weighted() ? 0.5 : 0;
  Plan plan{.irregular = irregular,
            .coarsest = coarsest_size(level, (effort == Effort::kBest ? 4 : 2) * deepest),
            .deepest = static_cast<NodeId>(std::min<double>(deepest, level.nodes())),
            .spared = goal.objective == Objective::kCut ? 0 : 2 * goal.parts,
            .least_tie = least_tie,
            .start_work = 0.05 * level.work(),
            .intensity = {
                .sweeps = irregular ? 8 : 6,
                .anneal_from = 0.7,
                .rounds = 2,
                .patience = {.share = 0.3, .passes = 2},
                .band = {.depth = 6, .share = 0.3, .entries = band_entries, .least_gain = 0.002},
                .coarse_work = level.work() / 4}};
  Intensity& intensity = plan.intensity;
  if (effort == Effort::kFast) {
    plan.start_work /= 2;
    intensity.sweeps /= 2;
    intensity.rounds = 1;
    intensity.patience = {.share = 0.1, .passes = 1};
    intensity.band = {};
  } else if (effort == Effort::kBest) {
    plan.population = population_size(level, goal);
    plan.last_band = {.depth = 4, .share = 0.3, .entries = 1e7, .rounds = goal.parts == 2 ? 4 : 2};
    intensity.sweeps *= 4;
    intensity.anneal_from = 0.15;
    plan.start_work *= 2;
  } else if (goal.objective == Objective::kCut && goal.constraints() == 1) {
    // Finer levels make up for most of this haste: it saves 8% of the time, for 0.4% of cut.
    plan.least_growth = 12;
    plan.first_sides = 3;
    plan.bisection_passes = 2;
    intensity.sweeps = irregular ? 6 : 5;
    intensity.revisits_coarse = false;
  }
  if (goal.constraints() > 1) {
    // Only prices can pass overloads of several kinds on from part to part.
    intensity.anneal_from = 0.05;
    if (effort != Effort::kBest) intensity.sweeps *= 2;
    // In trees, roads and strips, refinement cannot make up for unlucky first parts.
    constexpr double kStringyDegree = 3.2;
    if (effort == Effort::kDefault && level.graph->entries() < kStringyDegree * level.nodes())
      plan.population = 2;
  }
  return plan;
}

Plan bisection_plan(const Plan& whole, const Level& coarsest) {
  const bool irregular = whole.irregular || coarsest.dense();
  const bool several = coarsest.constraints > 1;
  return {.irregular = irregular,
          .coarsest = several ? 48U : 24U,
          .least_growth = whole.least_growth,
          .least_tie = whole.least_tie,
          .first_sides = whole.first_sides,
          .intensity = {.sweeps = several     ? 6
                                  : irregular ? 4
                                              : 0,
                        .patience = {.share = 0.3, .passes = whole.bisection_passes}}};
}

}  // namespace cutset::partitioning
