#include "mincut/karger.hpp"

#include <atomic>
#include <cmath>
#include <mutex>

#include "base/require.hpp"
#include "base/wording.hpp"
#include "mincut/karger_stein.hpp"
#include "mincut/random_contraction.hpp"

namespace cutset::cuts {
namespace {

constexpr double kDefaultFailure = 1e-6;
constexpr double kMostHours = 2;
constexpr double kSecondsPerHour = 3600;
constexpr std::size_t kMostTasks = 1024;

/// What one trial of a method takes and gives.
struct TrialFigures {
  /// A rough figure for one core. It is fixed so that a request is refused on all machines or none.
  double seconds_per_edge;
  std::size_t bytes;
  double success;
};

// Karger's copies edges once few lie between groups: some four a node, unless weights are uneven.
// Karger and Stein's holds the graphs down a recursion.
TrialFigures figures_of(MincutMethod method, const Adjacency& graph) {
  const std::size_t nodes = graph.nodes();
  if (method == MincutMethod::kKargerStein)
    return {1e-7, 96 * graph.entries(), karger_stein_success(nodes)};
  const EdgeId copied = graph.weighted() ? graph.entries() : std::min(graph.entries(), 8 * nodes);
  return {2e-8, 16 * copied, 2 / (nodes * (nodes - 1.0))};
}

// One of Karger's trials. The cut has a side only if it is lighter than `bound`.
Cut karger_cut(RandomContraction& contraction, double bound, Random& random) {
  for (contraction.restart(); contraction.groups_left() > 2;) {
    const auto [first, second] = contraction.draw(random);
    contraction.merge(first, second);
  }
  Cut cut{contraction.weight_between_groups()};
  for (NodeId u = 0; u < contraction.nodes() && cut.weight < bound; ++u)
    if (contraction.find(u) > 0) cut.side.push_back(u);
  return cut;
}

/// The lightest cut of some trials, and how many of them found one of that weight.
struct Tally {
  double weight = Cut().weight;
  std::int64_t hits = 0;

  Tally operator+(const Tally& later) const {
    if (later.weight < weight * (1 - kRounding)) return later;
    return {weight, hits + (weight < later.weight * (1 - kRounding) ? 0 : later.hits)};
  }
};

std::int64_t plan_trials(const Adjacency& graph, const MincutOptions& options,
                         const TrialFigures& trial) {
  const double failure = options.failure.value_or(std::min(kDefaultFailure, 1.0 / graph.nodes()));
  const double needed = std::log(failure) / std::log1p(-trial.success);
  const double trials = options.trials ? *options.trials : std::max(1.0, std::ceil(needed));
  const double hours = trials * graph.entries() / 2 * trial.seconds_per_edge / kSecondsPerHour;
  require(hours <= kMostHours,
          "{} trials of the {} method would take about {} hours of processor time on this graph; "
          "the exact method, which is the default, is certain and far faster (or ask for fewer "
          "trials)",
          rounded(trials), name_of(options.method), rounded(std::round(hours)));
  return static_cast<std::int64_t>(trials);
}

}  // namespace

SampledCut sample_cuts(const Adjacency& graph, const MincutOptions& options,
                       const Context& context) {
  const TrialFigures figures = figures_of(options.method, graph);
  const std::int64_t trials = plan_trials(graph, options, figures);
  const std::int64_t each = chunk_count(trials, kMostTasks);
  const std::size_t trials_per_report = chunk_count(kLightGrain, graph.entries());
  std::atomic<std::size_t> done = 0;
  std::vector<Tally> tallies(chunk_count(trials, each));
  std::optional<RandomContraction> unused;
  if (options.method == MincutMethod::kKarger) unused.emplace(graph);
  std::mutex mutex;
  Cut best;
  std::int64_t best_trial = 0;  // The earliest wins a tie.
  const auto run_some = [&](std::size_t task, const Context& inner) {
    std::optional<RandomContraction> contraction = unused;
    Tally tally;
    for (std::int64_t i = task * each, end = std::min(i + each, trials); i < end; ++i) {
      Random random(hash(options.seed, i));
      Cut cut = contraction ? karger_cut(*contraction, tally.weight, random)
                            : karger_stein_cut(graph, random, inner);
      const Tally own{cut.weight, 1};
      if (cut.weight < tally.weight) {
        const std::scoped_lock lock(mutex);
        if (std::pair(cut.weight, i) < std::pair(best.weight, best_trial))
          std::tie(best, best_trial) = std::pair(std::move(cut), i);
      }
      tally = tally + own;
      if (i % trials_per_report == 0)
        context.report("trials", static_cast<double>(done += trials_per_report) / trials);
    }
    tallies[task] = tally;
  };
  context.run_side_by_side(tallies.size(), figures.bytes, run_some);
  return {.cut = std::move(best),
          .trials = trials,
          .hits = std::ranges::fold_left(tallies, Tally{}, std::plus()).hits,
          .failure = std::exp(trials * std::log1p(-figures.success))};
}

}  // namespace cutset::cuts
