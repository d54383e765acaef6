#include "community/leiden.hpp"

#include "base/random.hpp"
#include "graph/grouping.hpp"
#include "graph/view.hpp"

namespace cutset::community {
namespace {

constexpr int kMostSweeps = 12;
// Moves before a contraction matter less than those after it, since coarser levels can amend them.
constexpr double kRisingThrift = 3;

// From level to level the sharpness falls as the number of nodes did, within these limits.
constexpr double kLeastSharpnessStep = 2;
constexpr double kMostSharpnessStep = 6;
constexpr double kLeastSharpness = 2;
constexpr NodeId kLeastNodesToSharpen = 200;
constexpr int kSharpSweepsAtTop = 2;
constexpr int kSharpSweepsBelow = 3;
// With so few edges the first sweep makes pairs, which a second would leave as they are.
constexpr double kPairingWorkPerNode = 5.5;

// When the last moves on a coarse level gain this much, the clusters made from it were poor, and it
// is worth another iteration unless it is nearly as large as the first.
constexpr double kTellingGain = 0.003;
constexpr double kMostShareToIterate = 0.5;
// The same holds for the first level of a sparse graph, where one edge decides a node's cluster.
constexpr double kTellingGainAtTop = 0.015;
constexpr std::size_t kSparseWorkPerNode = 8;

// Levels that barely shrink may add up to this many times the network, which bounds the memory.
constexpr double kMostStalledWork = 3;

constexpr double kShareForRestarts = 0.04;
constexpr double kMostRestarts = 4;

// Nodes without edges have nothing left to decide. As one node they cost coarser levels nothing,
// and the last split into connected pieces parts them again.
void lump_isolated(const Network& network, Clustering& clusters, const Context& context) {
  const View<false> view(*network.edges);
  const auto isolated = [&](NodeId u) { return view.neighbor_count(u) == 0; };
  constexpr NodeId kWorthwhileShare = 16;
  if (sum_over<NodeId>(context, view.nodes(), isolated) <= clusters.count / kWorthwhileShare + 1)
    return;
  for_each_index(context, view.nodes(), [&](NodeId u) {
    if (isolated(u)) clusters.labels[u] = clusters.count;
  });
  clusters.count = compact_labels(clusters.labels, clusters.count + 1, context);
}

}  // namespace

Leiden::Leiden(const Network& network, const Diligence& diligence, const Context& context)
    : network_(network),
      rework_(diligence.rework),
      rising_{kMostSweeps, kRisingThrift * diligence.least_gain / network.work()},
      settling_{kMostSweeps, diligence.least_gain / network.work()},
      context_(context) {}

Clustering Leiden::find(double sharpness, std::uint64_t seed) const {
  return find_from(first_clusters(sharpness, seed), sharpness, seed).communities;
}

Clustering Leiden::first_clusters(double sharpness, std::uint64_t seed) const {
  return sharp_clusters(network_, sharpness, seed);
}

Settled Leiden::find_from(Clustering clusters, double sharpness, std::uint64_t seed) const {
  Settled found = find_above(network_, std::move(clusters), sharpness, seed);
  const bool sparse = network_.work() < kSparseWorkPerNode * network_.nodes();
  if (rework_ && sparse && found.gain >= kTellingGainAtTop)
    found.communities = improve(std::move(found.communities), hash(seed, 4));
  return found;
}

Clustering Leiden::improve(Clustering communities, std::uint64_t seed) const {
  return improve_on(network_, std::move(communities), seed);
}

Clustering Leiden::sharp_clusters(const Network& level, double sharpness,
                                  std::uint64_t seed) const {
  context_.report("finding communities", (1 - share_of_work(level)) / 2);
  if (sharpness < kLeastSharpness || level.nodes() < kLeastNodesToSharpen) return {};
  SweepPlan plan{&level == &network_ ? kSharpSweepsAtTop : kSharpSweepsBelow, rising_.least_yield};
  if (level.work() < kPairingWorkPerNode * level.nodes()) plan.most = 1;
  return gather(level, sharpness, plan, hash(seed, 0), context_);
}

Settled Leiden::find_on(const Network& level, double sharpness, std::uint64_t seed) const {
  return find_above(level, sharp_clusters(level, sharpness, seed), sharpness, seed);
}

Settled Leiden::find_above(const Network& level, Clustering clusters, double sharpness,
                           std::uint64_t seed) const {
  if (clusters.count == 0) return {find_on_coarse(level, seed)};
  if (!shrinks(clusters)) return find_on(level, sharpness / kMostSharpnessStep, hash(seed, 1));

  Level coarse = contracted(level, std::move(clusters));
  const double shrinkage = static_cast<double>(level.nodes()) / coarse.network.nodes();
  const double step = std::clamp(shrinkage, kLeastSharpnessStep, kMostSharpnessStep);
  Settled below = find_on(coarse.network, sharpness / step, hash(seed, 1));
  coarse.communities = std::move(below.communities);
  if (rework_ && below.gain > kTellingGain && share_of_work(coarse.network) < kMostShareToIterate)
    coarse.communities = improve_on(coarse.network, std::move(coarse.communities), hash(seed, 2));
  context_.report("finding communities", (1 + share_of_work(coarse.network)) / 2);
  return settle(level, coarse, settling_, hash(seed, 3), context_);
}

Clustering Leiden::find_on_coarse(const Network& level, std::uint64_t seed) const {
  const auto attempt = [&](int key) {
    return improve_on(level, gather(level, 1, rising_, hash(seed, key, 0), context_),
                      hash(seed, key, 1));
  };
  const auto attempts =
      static_cast<int>(std::min(kMostRestarts, kShareForRestarts / share_of_work(level)));
  if (!rework_ || attempts == 0) return attempt(0);
  Scored best;
  for (int key = 0; key < attempts; ++key) best.keep_better(scored(level, attempt(key), context_));
  return improve_on(level, std::move(best.communities), hash(seed, attempts, 0));
}

Clustering Leiden::improve_on(const Network& level, Clustering communities, std::uint64_t seed,
                              double stalled) const {
  if (communities.count == level.nodes() || stalled > kMostStalledWork) return communities;
  Clustering clusters = refine(level, communities, hash(seed, 0), context_);
  if (!shrinks(clusters)) {
    communities.count = compact_labels(communities.labels, communities.count, context_);
    if (communities.count == level.nodes()) return communities;
    clusters = communities;
    if (!shrinks(clusters)) stalled += share_of_work(level);
  }
  Level coarse = contracted(level, std::move(clusters));
  coarse.communities = lift(std::exchange(communities, {}), coarse.clusters, context_);
  move_nodes(coarse.network, coarse.communities, rising_, hash(seed, 1), context_);
  coarse.communities =
      improve_on(coarse.network, std::move(coarse.communities), hash(seed, 2), stalled);
  return settle(level, coarse, settling_, hash(seed, 3), context_).communities;
}

Level Leiden::contracted(const Network& level, Clustering clusters) const {
  lump_isolated(level, clusters, context_);
  Network coarse = contract(level, clusters, context_);
  return {std::move(clusters), std::move(coarse)};
}

double Leiden::share_of_work(const Network& level) const {
  return static_cast<double>(level.work()) / static_cast<double>(network_.work());
}

}  // namespace cutset::community
