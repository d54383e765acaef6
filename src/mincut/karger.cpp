#include "mincut/karger.hpp"

#include <atomic>
#include <cmath>
#include <mutex>

#include "base/require.hpp"
#include "base/wording.hpp"
#include "mincut/karger_stein.hpp"
#include "mincut/random_contraction.hpp"
#include "mincut/tuning.hpp"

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
  static constexpr std::size_t kBytesPerEntry = 24;

  static double success(double nodes) { return 2 / (nodes * (nodes - 1)); }

  KargerTrial(const Adjacency& graph, const Context& /*context*/) : contraction_(graph) {}

  double run(Random random) {
    for (contraction_.restart(); contraction_.groups_left() > 2;) {
      const auto [first, second] = contraction_.draw(random);
      contraction_.merge(first, second);
    }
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
  static constexpr double kSecondsPerEdge = 1e-7;
  static constexpr std::size_t kBytesPerEntry = 96;  // Of all graphs down a recursion.

  static double success(NodeId nodes) { return karger_stein_success(nodes); }

  KargerSteinTrial(const Adjacency& graph, const Context& context)
      : graph_(graph), context_(context) {}

  double run(Random random) {
    cut_ = karger_stein_cut(graph_, random, context_);
    return cut_.weight;
  }

  Array<NodeId> side() { return std::move(cut_.side); }

 private:
  const Adjacency& graph_;
  const Context& context_;
  Cut cut_;
};

/// The lightest cut of some trials, and how many of them found one of that weight.
struct Tally {
  double weight = Cut().weight;
  std::int64_t hits = 0;

  Tally operator+(const Tally& later) const {
    if (later.weight < weight * (1 - kRounding)) return later;
    return {weight, hits + (weight < later.weight * (1 - kRounding) ? 0 : later.hits)};
  }
};

/// The side of the lightest cut that any thread has found; the earliest trial wins a tie.
class Winner {
 public:
  void offer(Cut cut, std::size_t trial) {
    const std::scoped_lock lock(mutex_);
    if (std::pair(cut.weight, trial) > std::pair(cut_.weight, trial_)) return;
    cut_ = std::move(cut);
    trial_ = trial;
  }

  Cut take() { return std::move(cut_); }

 private:
  std::mutex mutex_;
  Cut cut_;
  std::size_t trial_ = 0;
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
  Winner winner;
  const Crews crews(trials, Trial::kBytesPerEntry * graph.entries(), graph, context);
  PerWorker<Trial> workers(crews.across);
  const std::size_t trials_per_report = chunk_count(kLightGrain, graph.entries());
  std::atomic<std::size_t> done = 0;
  const auto run_chunk = [&](const Chunk& chunk) {
    Trial& trial = workers.get(chunk.worker, graph, crews.within);
    Tally tally;
    for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
      const double weight = trial.run(Random(hash(options.seed, i)));
      if (weight < tally.weight) winner.offer({weight, trial.side()}, i);
      tally = tally + Tally{weight, 1};
      if (i % trials_per_report == 0)
        context.report("trials", static_cast<double>(done += trials_per_report) / trials);
    }
    return tally;
  };
  const Tally best =
      reduce_chunks(crews.across, trials, chunk_count(trials, kMostTasks), Tally{}, run_chunk);

  return {.cut = winner.take(),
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
