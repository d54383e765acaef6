#include "community/search.hpp"

#include <cmath>

#include "base/random.hpp"
#include "community/ensemble.hpp"
#include "community/leiden.hpp"

namespace cutset::community {
namespace {

EnsemblePlan plan_for_best(std::size_t work) {
  const auto pairs = static_cast<std::size_t>(std::sqrt(5e7 / static_cast<double>(work)));
  return {std::clamp<std::size_t>(pairs, 2, 32), std::clamp<std::size_t>(pairs, 4, 20)};
}

Clustering single_run(const Network& network, const Search& search, const Context& context) {
  const bool fast = search.effort == Effort::kFast;
  const Leiden leiden(network, fast ? 3e-2 : 3e-3, context);
  Settled found;
  if (search.start) {
    found.communities = *search.start;
    move_nodes(network, found.communities, {.most = 3}, search.seed, context);
  } else {
    found = leiden.find(network, 16, search.seed);
  }
  int more = search.start ? 1 : 0;
  if (!fast) more += std::min<double>(3, 150000 / search.whole_work);
  if (!fast && more == 0 && found.gain > 1) more = 1;
  for (int i = 0; i < more; ++i)
    found = leiden.improve(network, std::move(found.communities), hash(search.seed, i, 0));
  return std::move(found.communities);
}

}  // namespace

Clustering Search::run(const Network& network, const Context& context) const {
  if (network.edges->entries() == 0) return singletons(network.nodes(), context);
  Clustering found;
  const std::size_t pairs = std::min<double>(8, 16000 / whole_work);
  if (effort == Effort::kBest) {
    found = best_of_ensemble(network, plan_for_best(whole_work), start, seed, context);
  } else if (effort == Effort::kDefault && !start && pairs > 0) {
    found = best_of_ensemble(network, {pairs, size_t(1)}, nullptr, seed, context);
  } else {
    found = single_run(network, *this, context);
  }
  return connected(network, found, context);
}

Search Search::variant(std::uint64_t key) const { return {effort, hash(seed, key), whole_work}; }

}  // namespace cutset::community
