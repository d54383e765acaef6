#include "mincut/karger.hpp"

#include <atomic>
#include <cmath>
#include <numbers>

#include "base/require.hpp"
#include "base/wording.hpp"
#include "mincut/random_contraction.hpp"
#include "mincut/reduction.hpp"

namespace cutset::cuts {
namespace {

constexpr double kDefaultFailure = 1e-6;
constexpr double kMostHours = 2;
constexpr double kSecondsPerHour = 3600;
constexpr std::size_t kMostTasks = 1024;

class KargerTrial {
 public:
  /// A rough figure for one core. It is fixed so that a request is refused on all machines or none.
  static constexpr double kSecondsPerEdge = 2e-8;

  static double success(double nodes) { return 2 / (nodes * (nodes - 1)); }

  KargerTrial(const Adjacency& graph, const Context& /*context*/) : contraction_(graph) {}

  double run(Random random) {
    contraction_.run(2, random);
    return contraction_.weight_between_groups();
  }

  Array<NodeId> side() {
    const Clustering groups = contraction_.groups();
    Array<NodeId> side;
    for (NodeId u = 0; u < groups.labels.size(); ++u)
      if (groups.labels[u] == 1) side.push_back(u);
    return side;
  }

 private:
  RandomContraction contraction_;
};

class KargerSteinTrial {
 public:
  static constexpr double kSecondsPerEdge = 3e-7;

  /// A level succeeds if either branch keeps the cut and then finds it.
  static double success(NodeId nodes) {
    double chance = 1;
    for (; nodes > kTrivialNodes; nodes = nodes_to_keep(nodes)) chance -= chance * chance / 4;
    return chance;
  }

  KargerSteinTrial(const Adjacency& graph, const Context& context)
      : graph_(graph), context_(context.serial()) {}

  double run(Random random) {
    Reduction whole(graph_, Cut().weight, context_);
    branch(whole, random);
    cut_ = std::move(whole).finish();
    return cut_.weight;
  }

  Array<NodeId> side() { return std::move(cut_.side); }

 private:
  /// Contraction to this many nodes keeps a given minimum cut at least half of the time.
  static NodeId nodes_to_keep(NodeId nodes) {
    return std::min(nodes - 1, static_cast<NodeId>(std::ceil(1 + nodes / std::numbers::sqrt2)));
  }

  // Safe contractions only shorten the recursion, so they cannot lower the chance of success.
  void branch(Reduction& reduction, Random& random) {
    context_.check_cancelled();
    if (!reduction.simplify()) return;
    RandomContraction contraction(reduction.graph());
    for (int repeat = 0; repeat < 2; ++repeat) {
      contraction.run(nodes_to_keep(reduction.graph().nodes()), random);
      Reduction smaller(reduction.graph(), reduction.bound(), context_);
      smaller.merge(contraction.groups());
      branch(smaller, random);
      reduction.offer(std::move(smaller).finish());
    }
  }

  const Adjacency& graph_;
  Context context_;
  Cut cut_;
};

/// The lightest cut of some trials, the first trial that found it, and how many did.
struct Tally {
  double weight = Cut().weight;
  std::size_t first = 0;
  std::int64_t hits = 0;

  Tally operator+(const Tally& later) const {
    if (later.weight < weight * (1 - kRounding)) return later;
    return {weight, first, hits + (weight < later.weight * (1 - kRounding) ? 0 : later.hits)};
  }
};

template <class Trial>
std::int64_t plan_trials(const Adjacency& graph, const MincutOptions& options) {
  const double failure = options.failure.value_or(std::min(kDefaultFailure, 1.0 / graph.nodes()));
  const double needed = std::log(failure) / std::log1p(-Trial::success(graph.nodes()));
  const double trials = options.trials ? *options.trials : std::max(1.0, std::ceil(needed));
  const double hours = trials * graph.entries() / 2 * Trial::kSecondsPerEdge / kSecondsPerHour;
  require(hours <= kMostHours,
          "{} trials of the {} method would take about {} hours of processor time on this graph; "
          "the exact method, which is the default, is certain and far faster (or ask for fewer "
          "trials)",
          rounded(trials), name_of(options.method), rounded(std::round(hours)));
  return static_cast<std::int64_t>(trials);
}

template <class Trial>
SampledCut run_trials(const Adjacency& graph, const MincutOptions& options,
                      const Context& context) {
  const std::int64_t trials = plan_trials<Trial>(graph, options);
  const auto randomness = [&](std::size_t trial) { return Random(hash(options.seed, trial)); };
  PerWorker<Trial> workers(context);
  const std::size_t trials_per_report = chunk_count(kLightGrain, graph.entries());
  std::atomic<std::size_t> done = 0;
  const auto run_chunk = [&](const Chunk& chunk) {
    Trial& trial = workers.get(chunk.worker, graph, context);
    Tally tally;
    for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
      tally = tally + Tally{trial.run(randomness(i)), i, 1};
      if (i % trials_per_report == 0)
        context.report("trials", static_cast<double>(done += trials_per_report) / trials);
    }
    return tally;
  };
  const Tally best =
      reduce_chunks(context, trials, chunk_count(trials, kMostTasks), Tally{}, run_chunk);

  // Repeating the best trial is cheaper than keeping the sides of all.
  Trial& trial = workers.get(0, graph, context);
  return {.cut = {trial.run(randomness(best.first)), trial.side()},
          .trials = trials,
          .hits = best.hits,
          .failure = std::exp(trials * std::log1p(-Trial::success(graph.nodes())))};
}

}  // namespace

SampledCut sample_cuts(const Adjacency& graph, const MincutOptions& options,
                       const Context& context) {
  return options.method == MincutMethod::kKarger
             ? run_trials<KargerTrial>(graph, options, context)
             : run_trials<KargerSteinTrial>(graph, options, context);
}

}  // namespace cutset::cuts
