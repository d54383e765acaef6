#include "community/leiden.hpp"

#include <cassert>

#include "base/random.hpp"
#include "community/invariants.hpp"
#include "graph/view.hpp"

namespace cutset::community {
namespace {

// Nodes without edges have nothing left to decide. As one node they cost coarser levels nothing,
// and the last split into connected pieces parts them again.
void contract(Hierarchy<Network>& levels, Clustering clusters, const Context& context) {
  const View<false> view(levels.coarsest().edges);
  const auto isolated = [&](NodeId u) { return view.neighbor_count(u) == 0; };
  constexpr NodeId kWorthwhileShare = 16;
  if (sum_over<NodeId>(context, view.nodes(), isolated) > clusters.count / kWorthwhileShare + 1) {
    for_each_index(context, view.nodes(), [&](NodeId u) {
      if (isolated(u)) clusters.labels[u] = clusters.count;
    });
    clusters.count = compact_labels(clusters.labels, clusters.count + 1, context);
  }
  levels.contract(std::move(clusters));
  assert(
      contracts(levels.level(levels.depth() - 1), levels.clusters(), levels.coarsest(), context));
}

}  // namespace

Leiden::Leiden(const Network& network, const Diligence& diligence, const Context& context)
    : network_(network),
      diligence_(diligence),
      settling_{kTuning.most_sweeps, diligence.least_gain / network.work()},
      rising_{kTuning.most_sweeps, kTuning.rising_thrift * settling_.least_yield},
      context_(context) {}

Clustering Leiden::find(double sharpness, std::uint64_t seed) const {
  return find_from(sharp_clusters(network_, sharpness, seed), sharpness, seed).communities;
}

Clustering Leiden::sharp_clusters(const Network& level, double sharpness,
                                  std::uint64_t seed) const {
  context_.report("finding communities", (1 - share_of_work(level)) / 2);
  if (sharpness < kTuning.least_sharpness_step || level.nodes() < kTuning.least_nodes_to_sharpen)
    return {};
  SweepPlan plan = rising_;
  plan.most = &level == &network_ ? kTuning.sharp_sweeps_at_top : kTuning.sharp_sweeps_below;
  if (level.work() < kTuning.pairing_work_per_node * level.nodes()) plan.most = 1;
  return gather(level, sharpness, plan, hash(seed, 0), context_);
}

Settled Leiden::find_from(Clustering clusters, double sharpness, std::uint64_t seed) const {
  Random random(seed);
  Hierarchy levels(network_, context_);
  while (clusters.count > 0) {
    double step = kTuning.most_sharpness_step;
    if (shrinks(clusters)) {
      const double shrinkage = static_cast<double>(clusters.labels.size()) / clusters.count;
      step = std::clamp(shrinkage, kTuning.least_sharpness_step, step);
      contract(levels, std::move(clusters), context_);
    }
    sharpness /= step;
    clusters = sharp_clusters(levels.coarsest(), sharpness, random.bits());
  }
  Settled found{find_on_coarse(levels.coarsest(), random.bits())};
  for (; levels.depth() > 0; levels.pop()) {
    const double share = share_of_work(levels.coarsest());
    if (diligence_.rework && found.gain > kTuning.telling_gain &&
        share < kTuning.most_share_to_iterate)
      found.communities = improve(levels.coarsest(), std::move(found.communities), random.bits());
    context_.report("finding communities", (1 + share) / 2);
    found = settle(levels, found.communities, settling_, random.bits(), context_);
  }
  const bool sparse = network_.work() < kTuning.sparse_work_per_node * network_.nodes();
  if (diligence_.rework && sparse && found.gain >= kTuning.telling_gain_at_top)
    found.communities = improve(network_, std::move(found.communities), random.bits());
  return found;
}

Clustering Leiden::find_on_coarse(const Network& level, std::uint64_t seed) const {
  const auto attempt = [&](std::size_t key, const Context& context) {
    return Leiden(network_, diligence_, context)
        .improve(level, gather(level, 1, rising_, hash(seed, key, 0), context), hash(seed, key, 1));
  };
  std::vector<Scored> attempts(static_cast<std::size_t>(
      std::min(kTuning.most_restarts, kTuning.share_for_restarts / share_of_work(level))));
  if (!diligence_.rework || attempts.empty()) return attempt(0, context_);
  context_.run(attempts.size(), [&](std::size_t key, int) {
    const Context inner = context_.share(attempts.size());
    attempts[key] = scored(level, attempt(key, inner), inner);
  });
  Scored best;
  for (Scored& found : attempts) best.keep_better(std::move(found));
  return improve(level, std::move(best.communities), hash(seed, attempts.size(), 0));
}

Clustering Leiden::improve(const Network& level, Clustering communities, std::uint64_t seed) const {
  Random random(seed);
  Hierarchy levels(level, context_);
  const auto are_alone = [&] { return communities.count == levels.coarsest().nodes(); };
  for (double stalled = 0; !are_alone() && stalled <= kTuning.most_stalled;) {
    Clustering clusters = refine(levels.coarsest(), communities, random.bits(), context_);
    if (!shrinks(clusters)) {
      communities.count = compact_labels(communities.labels, communities.count, context_);
      if (are_alone()) break;
      clusters = communities;
      if (!shrinks(clusters)) stalled += share_of_work(levels.coarsest());
    }
    contract(levels, std::move(clusters), context_);
    communities.labels = levels.lift(communities.labels);
    move_nodes(levels.coarsest(), communities, rising_, random.bits(), context_);
  }
  for (; levels.depth() > 0; levels.pop())
    communities = settle(levels, communities, settling_, random.bits(), context_).communities;
  return communities;
}

double Leiden::share_of_work(const Network& level) const {
  return static_cast<double>(level.work()) / static_cast<double>(network_.work());
}

}  // namespace cutset::community
