#include "community/search.hpp"

#include <cmath>

#include "base/random.hpp"
#include "community/ensemble.hpp"
#include "community/faint.hpp"
#include "community/fragments.hpp"
#include "community/leiden.hpp"

namespace cutset::community {
namespace {

EnsemblePlan plan_for_best(std::size_t work, bool faint) {
  const auto size =
      static_cast<std::size_t>(std::sqrt(kTuning.work_for_best / static_cast<double>(work)));
  return {.pairs = std::clamp<std::size_t>(size, 2, 32),
          .generations = std::clamp<std::size_t>(size, 4, 20),
          .faint = faint};
}

Clustering iterated(const Network& network, const Diligence& diligence, Clustering found,
                    std::size_t iterations, std::uint64_t seed, const Context& context) {
  for (std::size_t i = 0; i < iterations; ++i)
    found =
        Leiden(network, diligence, context).improve(network, std::move(found), hash(seed, i, 0));
  return found;
}

std::size_t spare_iterations(const Search& search) {
  return std::min(kTuning.most_iterations, kTuning.work_for_iterations / search.whole_work);
}

Clustering continued(const Network& network, const Search& search, const Context& context) {
  const bool fast = search.effort == Effort::kFast;
  Clustering found = *search.start;
  move_nodes(network, found, kTuning.sweeps_from_start, search.seed, context);
  return iterated(network, fast ? kTuning.hasty : kTuning.careful, std::move(found),
                  fast ? 1 : std::max(spare_iterations(search), kTuning.iterations_from_start),
                  search.seed, context);
}

Clustering found_by(const Network& network, const Search& search, const Context& context) {
  const std::uint64_t seed = search.seed;
  if (search.start && search.effort != Effort::kBest) return continued(network, search, context);
  if (search.effort == Effort::kFast)
    return Leiden(network, kTuning.hasty, context).find(kTuning.sharpness, seed);

  const Leiden leiden(network, kTuning.careful, context);
  Outset first = outset(network, leiden, kTuning.sharpness, seed, context);
  if (search.effort == Effort::kBest)
    return best_of_ensemble(network, plan_for_best(search.whole_work, first.faint), search.start,
                            seed, context);
  // From the top down, one run finds about as much as one pair does.
  const std::size_t pairs =
      std::min(kTuning.most_pairs, kTuning.work_for_pairs / search.whole_work);
  if (pairs > (first.faint ? 1 : 0))
    return best_of_ensemble(network, {pairs, 1, first.faint}, nullptr, seed, context);
  std::optional<Scored> from_top;
  if (first.faint) {
    from_top = find_faint(network, first.clusters, seed, context);
    if (from_top && network.resolution == 1 && from_top->quality < kTuning.most_faint_quality)
      return std::move(from_top->communities);
    first.sharpness = kTuning.sharpness;
  }

  Settled found = leiden.find_from(std::move(first.clusters), first.sharpness, seed);
  if (!first.faint && (found.gain * first.scatter > kTuning.misleading_gain ||
                       (first.scatter > kTuning.misleading_scatter &&
                        quality(network, found.communities, context) < kTuning.most_faint_quality)))
    from_top = find_faint(network, {}, seed, context);
  Clustering communities = iterated(network, kTuning.careful, std::move(found.communities),
                                    spare_iterations(search), seed, context);
  if (!from_top) return communities;
  from_top->keep_better(scored(network, communities, context));
  return std::move(from_top->communities);
}

}  // namespace

Clustering Search::run(const Network& network, const Context& context) const {
  // At resolution 0 every edge is worth keeping, even one too faint for a move to notice.
  if (network.resolution == 0 || network.edges.entries() == 0)
    return components(network.edges, context);
  return without_fragments(network, found_by(network, *this, context), context);
}

Search Search::variant(std::uint64_t key) const { return {effort, hash(seed, key), whole_work}; }

}  // namespace cutset::community
