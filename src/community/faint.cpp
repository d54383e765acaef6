#include "community/faint.hpp"

#include <bit>
#include <cassert>
#include <cmath>

#include "base/random.hpp"
#include "community/invariants.hpp"
#include "community/soft_moves.hpp"
#include "graph/accumulator.hpp"
#include "graph/view.hpp"

namespace cutset::community {
namespace {

// Outset::scatter, from a sample of the clusters.
double scatter(const Network& network, const Clustering& clusters, const Context& context) {
  constexpr NodeId kSampledClusters = 256;
  constexpr NodeId kLeastStride = 4;
  constexpr std::size_t kClustersPerTask = 8;
  const View<false> view(network.edges);
  const auto label_of = [labels = clusters.labels.data()](NodeId u) { return labels[u]; };
  const NodeId stride = std::bit_ceil(std::max(clusters.count / kSampledClusters, kLeastStride));
  const Array<NodeId> sample = select_indices(
      context, view.nodes(), [&](NodeId u) { return (label_of(u) & (stride - 1)) == 0; });
  const Grouping members =
      group_by(tabulate<NodeId>(context, sample.size(),
                                [&](auto i) { return label_of(sample[i]) / stride; }),
               clusters.count / stride + 1, context);
  PerWorker<LabelAccumulator<NodeId>> accumulators(context);
  const auto left_by = [&](const Chunk& chunk) {
    LabelAccumulator<NodeId>& ties = accumulators.get(chunk.worker, clusters.count);
    EdgeId left = 0;
    for (NodeId group = chunk.begin; group < chunk.end; ++group) {
      for (const NodeId i : members[group]) ties.add_row(view, sample[i], label_of);
      ties.drain([&](NodeId other, NodeId) { left += other != group * stride; });
    }
    return left;
  };
  const EdgeId after = reduce_chunks(context, members.groups(), kClustersPerTask, 0UL, left_by);
  const auto before = sum_over<EdgeId>(context, sample.size(),
                                       [&](auto i) { return view.neighbor_count(sample[i]); });
  return before == 0 ? 0 : static_cast<double>(after) / static_cast<double>(before);
}

// About what soft groups reach in a random graph with these weights. A node gains as much as its
// ties to the groups differ, which is the root of the sum of its squared weights.
double modularity_by_chance(const Network& network, const Context& context) {
  const double per_total = 1 / network.total;
  return with_view(network.edges, [&](const auto& view) {
    const auto spread_of = [&](NodeId u) {
      if (!view.kWeighted) return std::sqrt(view.neighbor_count(u)) * per_total;
      double squares = 0;
      for (const auto [v, weight] : view.neighbors(u))
        squares += (weight * per_total) * (weight * per_total);
      return std::sqrt(squares);
    };
    return sum_over<double>(context, view.nodes(), spread_of, kNodeGrain);
  });
}

// The soft moves had groups to spare, and none is so large that it seems to hold two communities.
bool few_and_even(const Network& network, const Clustering& groups, const Context& context) {
  const Array<double> volumes = sums_by_label(network.volumes, groups, context);
  return groups.count <= kTuning.few_groups &&
         std::ranges::max(volumes) < kTuning.even_groups * std::ranges::min(volumes);
}

// A network with its clusters contracted, and the ways from there to communities of its nodes.
class Clustered {
 public:
  Clustered(const Network& network, Clustering clusters, std::uint64_t seed, const Context& context)
      : levels_(network, context),
        coarse_(levels_.contract(std::move(clusters))),
        leiden_(coarse_, {kTuning.careful.least_gain, false}, context),
        random_(seed),
        context_(context) {}

  Scored from_nothing() { return settled(leiden_.find(kTuning.growing_sharpness, random_.bits())); }

  Scored from(const Clustering& groups) {
    assert(nests(levels_.clusters(), groups));
    Clustering lifted{levels_.lift(groups.labels), groups.count};
    move_nodes(coarse_, lifted, kTuning.sweeps_of_clusters, random_.bits(), context_);
    return settled(leiden_.improve(coarse_, std::move(lifted), random_.bits()));
  }

 private:
  Scored settled(const Clustering& communities) {
    const Network& network = levels_.level(0);
    const SweepPlan plan{kTuning.most_sweeps, kTuning.least_last_gain / network.work()};
    Scored found{settle(levels_, communities, plan, random_.bits(), context_).communities};
    found.quality = quality(network, found.communities, context_);
    return found;
  }

  Hierarchy<Network> levels_;
  const Network& coarse_;
  Leiden leiden_;
  Random random_;
  const Context& context_;
};

}  // namespace

Outset outset(const Network& network, const Leiden& leiden, double sharpness, std::uint64_t seed,
              const Context& context) {
  Outset first{leiden.sharp_clusters(network, sharpness, seed), sharpness};
  if (first.clusters.count == 0 || network.resolution > kTuning.most_faint_resolution) return first;
  const double degree = static_cast<double>(network.edges.entries()) / network.nodes();
  if (degree < kTuning.least_degree) return first;
  first.scatter = scatter(network, first.clusters, context);
  if (first.scatter < kTuning.most_usual_scatter + 1 / degree) return first;

  // Within clear communities clusters grow ever faster, and elsewhere they stall at once.
  const double chance = modularity_by_chance(network, context);
  const SweepPlan plan{kTuning.most_growing_sweeps, kTuning.least_growth * chance / network.work()};
  first.sharpness = kTuning.growing_sharpness;
  grow(network, first.clusters, first.sharpness, plan, hash(seed, 5), context);
  const double reached = quality(network, first.clusters, context);
  first.faint = reached < kTuning.clear_clusters * chance &&
                reached + first.scatter > kTuning.least_unbundled;
  if (!first.faint) first.scatter = scatter(network, first.clusters, context);
  return first;
}

std::optional<Scored> find_faint(const Network& network, const Clustering& rival,
                                 std::uint64_t seed, const Context& context) {
  std::optional<Clustering> groups = soft_groups(network, hash(seed, 0), context);
  if (!groups) return std::nullopt;
  Scored best = Clustered(network, *std::move(groups), hash(seed, 1), context).from_nothing();
  // At a higher resolution chance gives less, and communities may be many more than the groups.
  const bool sharp = network.resolution > 1;
  const double chance = sharp ? 0 : modularity_by_chance(network, context);
  const bool real = best.quality > kTuning.strong_clusters * chance;
  const double of_rival = rival.count > 0 ? quality(network, rival, context) : 0;
  if (!sharp && of_rival > kTuning.strong_clusters * chance) {
    Clustering spread = rival;
    grow(network, spread, kTuning.growing_sharpness, kTuning.sweeps_to_spread, hash(seed, 6),
         context);
    best.keep_better(Clustered(network, std::move(spread), hash(seed, 7), context).from_nothing());
  }
  if (!real && of_rival > std::max(0.0, kTuning.better_start * best.quality)) {
    best.keep_better(Clustered(network, rival, hash(seed, 2), context).from_nothing());
    return best;
  }
  if (real ? !sharp && few_and_even(network, best.communities, context)
           : best.quality < kTuning.pure_chance * chance)
    return best;

  Clustering clusters = gather(inside(network, best.communities, context), 1,
                               kTuning.sweeps_of_clusters, hash(seed, 3), context);
  const bool worth_moving =
      quality(network, clusters, context) > kTuning.worth_moving * best.quality;
  if (!real && !worth_moving) return best;
  Clustered clustered(network, std::move(clusters), hash(seed, 4), context);
  if (real && best.keep_better(clustered.from_nothing())) return best;
  if (worth_moving) best.keep_better(clustered.from(best.communities));
  return best;
}

}  // namespace cutset::community
