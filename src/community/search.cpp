#include "community/search.hpp"

#include <cmath>

#include "base/random.hpp"
#include "community/ensemble.hpp"
#include "community/leiden.hpp"

namespace cutset::community {
namespace {

constexpr Diligence kHasty{.least_gain = 0.05, .rework = false};
constexpr Diligence kCareful{.least_gain = 0.01, .rework = true};
constexpr double kSharpness = 32;

// What default effort spends on a small graph, in units of Network::work: a few milliseconds.
constexpr std::size_t kWorkForPairs = 20'000;
constexpr std::size_t kMostPairs = 16;
constexpr std::size_t kWorkForIterations = 150'000;
constexpr std::size_t kMostIterations = 3;

constexpr SweepPlan kSweepsFromStart{.most = 3};
constexpr std::size_t kIterationsFromStart = 2;

// Between the limits, the time of best effort hardly depends on the graph's size.
EnsemblePlan plan_for_best(std::size_t work) {
  constexpr double kWork = 5e7;
  const auto size = static_cast<std::size_t>(std::sqrt(kWork / static_cast<double>(work)));
  return {.pairs = std::clamp<std::size_t>(size, 2, 32),
          .generations = std::clamp<std::size_t>(size, 4, 20)};
}

Clustering single_run(const Network& network, const Search& search, const Context& context) {
  const bool fast = search.effort == Effort::kFast;
  const Leiden leiden(network, fast ? kHasty : kCareful, context);
  std::size_t iterations =
      fast ? 0 : std::min(kMostIterations, kWorkForIterations / search.whole_work);
  Clustering found = search.start ? *search.start : leiden.find(kSharpness, search.seed);
  if (search.start) {
    move_nodes(network, found, kSweepsFromStart, search.seed, context);
    iterations = fast ? 1 : std::max(iterations, kIterationsFromStart);
  }
  for (std::size_t i = 0; i < iterations; ++i)
    found = leiden.improve(std::move(found), hash(search.seed, i, 0));
  return found;
}

}  // namespace

Clustering Search::run(const Network& network, const Context& context) const {
  if (network.edges->entries() == 0) return singletons(network.nodes(), context);
  const std::size_t pairs = std::min(kMostPairs, kWorkForPairs / whole_work);
  Clustering found;
  if (effort == Effort::kBest) {
    found = best_of_ensemble(network, plan_for_best(whole_work), start, seed, context);
  } else if (effort == Effort::kDefault && !start && pairs > 0) {
    found = best_of_ensemble(network, {.pairs = pairs, .generations = 1}, nullptr, seed, context);
  } else {
    found = single_run(network, *this, context);
  }
  return connected(network, found, context);
}

Search Search::variant(std::uint64_t key) const { return {effort, hash(seed, key), whole_work}; }

}  // namespace cutset::community
