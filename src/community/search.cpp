#include "community/search.hpp"

#include <cmath>

#include "base/random.hpp"
#include "community/ensemble.hpp"
#include "community/faint.hpp"
#include "community/fragments.hpp"
#include "community/leiden.hpp"
#include "graph/components.hpp"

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

// Up to this modularity the search from the top down is trusted alone, at the resolution for which
// it knows what chance gives. Above it, and at others, the usual steps may well do better.
constexpr double kMostFaintQuality = 0.5;

// If the last moves gain this much, times the scatter, the clusters misled after all. So they may
// have if they were this scattered and lead to a low modularity, as where groups overlap.
constexpr double kTellingScatter = 0.32;
constexpr double kTellingGain = 0.017;

constexpr SweepPlan kSweepsFromStart{.most = 3};
constexpr std::size_t kIterationsFromStart = 2;

// Between the limits, the time of best effort hardly depends on the graph's size.
EnsemblePlan plan_for_best(std::size_t work, bool faint) {
  constexpr double kWork = 5e7;
  const auto size = static_cast<std::size_t>(std::sqrt(kWork / static_cast<double>(work)));
  return {.pairs = std::clamp<std::size_t>(size, 2, 32),
          .generations = std::clamp<std::size_t>(size, 4, 20),
          .faint = faint};
}

Clustering iterated(const Leiden& leiden, Clustering found, std::size_t iterations,
                    std::uint64_t seed) {
  for (std::size_t i = 0; i < iterations; ++i)
    found = leiden.improve(std::move(found), hash(seed, i, 0));
  return found;
}

std::size_t spare_iterations(const Search& search) {
  return std::min(kMostIterations, kWorkForIterations / search.whole_work);
}

Clustering continued(const Network& network, const Search& search, const Context& context) {
  const bool fast = search.effort == Effort::kFast;
  Clustering found = *search.start;
  move_nodes(network, found, kSweepsFromStart, search.seed, context);
  return iterated(Leiden(network, fast ? kHasty : kCareful, context), std::move(found),
                  fast ? 1 : std::max(spare_iterations(search), kIterationsFromStart), search.seed);
}

Clustering found_by(const Network& network, const Search& search, const Context& context) {
  const std::uint64_t seed = search.seed;
  if (search.start && search.effort != Effort::kBest) return continued(network, search, context);
  if (search.effort == Effort::kFast)
    return Leiden(network, kHasty, context).find(kSharpness, seed);

  const Leiden leiden(network, kCareful, context);
  Outset first = outset(network, leiden, kSharpness, seed, context);
  if (search.effort == Effort::kBest)
    return best_of_ensemble(network, plan_for_best(search.whole_work, first.faint), search.start,
                            seed, context);
  // From the top down, one run finds about as much as one pair does.
  const std::size_t pairs = std::min(kMostPairs, kWorkForPairs / search.whole_work);
  if (pairs > (first.faint ? 1 : 0))
    return best_of_ensemble(network, {pairs, 1, first.faint}, nullptr, seed, context);
  std::optional<Scored> from_top;
  if (first.faint) {
    from_top = find_faint(network, first.clusters, seed, context);
    if (from_top && network.resolution == 1 && from_top->quality < kMostFaintQuality)
      return std::move(from_top->communities);
    first.sharpness = kSharpness;
  }

  Settled found = leiden.find_from(std::move(first.clusters), first.sharpness, seed);
  if (!first.faint && (found.gain * first.scatter > kTellingGain ||
                       (first.scatter > kTellingScatter &&
                        quality(network, found.communities, context) < kMostFaintQuality)))
    from_top = find_faint(network, {}, seed, context);
  Clustering communities =
      iterated(leiden, std::move(found.communities), spare_iterations(search), seed);
  if (!from_top) return communities;
  from_top->keep_better(scored(network, communities, context));
  return std::move(from_top->communities);
}

}  // namespace

Clustering Search::run(const Network& network, const Context& context) const {
  // At resolution 0 every edge is worth keeping, even one too faint for a move to notice.
  if (network.resolution == 0 || network.edges->entries() == 0)
    return components(*network.edges, context);
  return without_fragments(network, found_by(network, *this, context), context);
}

Search Search::variant(std::uint64_t key) const { return {effort, hash(seed, key), whole_work}; }

}  // namespace cutset::community
