#include "community/leiden.hpp"

#include "base/random.hpp"
#include "graph/grouping.hpp"
#include "graph/view.hpp"

namespace cutset::community {
namespace {

constexpr int kMostSweeps = 12;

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

Leiden::Leiden(const Network& network, double thrift, const Context& context)
    : top_work_(network.work()),
      sweeps_{kMostSweeps, thrift / std::max<std::size_t>(top_work_, 1)},
      context_(context) {}

Settled Leiden::find(const Network& network, double sharpness, std::uint64_t seed) const {
  const bool top = network.work() == top_work_;
  if (sharpness < 2 || network.nodes() < 200) return {find_coarse(network, seed)};
  Clustering clusters = gather(network, sharpness, {int(top ? 2 : 3), sweeps_.least_yield * 3},
                               hash(seed, 0), context_);
  if (!shrinks(clusters)) return find(network, sharpness / 5, hash(seed, 1));
  lump_isolated(network, clusters, context_);
  Level coarse{std::move(clusters)};
  coarse.network = contract(network, coarse.clusters, context_);
  coarse.communities = find(coarse.network, sharpness / 5, hash(seed, 1)).communities;
  if (top && coarse.network.work() * 1e9 < top_work_)
    coarse.communities =
        improve(coarse.network, std::move(coarse.communities), hash(seed, 3)).communities;
  return settle(network, coarse, sweeps_, hash(seed, 2), context_);
}

Clustering Leiden::find_coarse(const Network& network, std::uint64_t seed) const {
  const auto attempt = [&](std::uint64_t key) {
    SweepPlan up = sweeps_;
    up.least_yield *= 3;
    return improve(network, gather(network, 1, up, hash(seed, key, 0), context_),
                   hash(seed, key, 1))
        .communities;
  };
  const int attempts = std::min<double>(4, 0.2 * top_work_ / network.work());
  Scored best;
  if (attempts < 2)
    best.communities = attempt(0);
  else
    for (int i = 0; i < attempts; ++i) {
      Clustering found = attempt(i);
      const double reached = quality(network, found, context_);
      best.keep_better({std::move(found), reached});
    }
  for (int i = 0; i < 1 && network.work() * 4 * (1 + 3 * i) < top_work_; ++i)
    best.communities =
        improve(network, std::move(best.communities), hash(seed, 99 + i)).communities;
  return std::move(best.communities);
}

Settled Leiden::improve(const Network& network, Clustering communities, std::uint64_t seed) const {
  if (communities.count == network.nodes()) return {std::move(communities)};
  Level coarse{refine(network, communities, hash(seed, 0), context_)};
  if (!shrinks(coarse.clusters)) {
    coarse.clusters = communities;
    coarse.clusters.count = compact_labels(coarse.clusters.labels, communities.count, context_);
  }
  if (coarse.clusters.count == network.nodes()) return {std::move(coarse.clusters)};
  lump_isolated(network, coarse.clusters, context_);
  coarse.network = contract(network, coarse.clusters, context_);
  coarse.communities = lift(communities, coarse.clusters);
  communities = {};
  SweepPlan up = sweeps_;
  up.least_yield *= 3;
  move_nodes(coarse.network, coarse.communities, up, hash(seed, 1), context_);
  coarse.communities =
      improve(coarse.network, std::move(coarse.communities), hash(seed, 2)).communities;
  return settle(network, coarse, sweeps_, hash(seed, 3), context_);
}

}  // namespace cutset::community
