#include "community/faint.hpp"

#include <bit>
#include <cassert>
#include <cmath>

#include "base/random.hpp"
#include "community/invariants.hpp"
#include "community/soft_moves.hpp"
#include "graph/view.hpp"

namespace cutset::community {
namespace {

// Meshes and clear groups leave less than this share of their edges, plus one end for each node.
constexpr double kMostUsualScatter = 0.45;
// Where few edges are either scattered or inside a cluster, the rest run side by side: the graph
// has short cycles, like a lattice, and coarser levels will see them.
constexpr double kLeastUnbundled = 0.78;
constexpr double kLeastDegree = 3;  // A graph that is nearly a tree hides nothing.
constexpr NodeId kSampledClusters = 256;
constexpr NodeId kLeastStride = 4;
// Above this, communities are too small for a few large groups to lead to them.
constexpr double kMostResolution = 3;

constexpr double kGrowingSharpness = 3;
constexpr int kMostGrowingSweeps = 5;

// Multiples of the modularity that chance gives.
constexpr double kLeastGrowth = 0.06;     // What a sweep must add to the clusters for another.
constexpr double kClearClusters = 1.45;   // From here on, clusters lie within communities.
constexpr double kStrongClusters = 1.15;  // From here on, they hold something real.
constexpr double kPureChance = 1.05;      // Up to here, the soft groups are all there is to find.
constexpr double kRealGroups = 1.15;      // From here on, they hold real communities.

constexpr NodeId kFewGroups = 12;
constexpr double kEvenGroups = 1.3;
// Shares of the groups' modularity that small clusters reach, as they do around heavy edges or
// hubs, and in small communities.
constexpr double kWorthMoving = 0.5;
constexpr double kBetterStart = 0.72;

constexpr SweepPlan kSweepsOfClusters{.most = 4};
constexpr SweepPlan kSweepsToSpread{.most = 60};
constexpr Diligence kOnCoarse{.least_gain = 0.01, .rework = false};
constexpr int kMostLastSweeps = 12;
constexpr double kLeastLastGain = 0.001;

// Outset::scatter, from a sample of the clusters.
double scatter(const Network& network, const Clustering& clusters, const Context& context) {
  const View<false> view(*network.edges);
  const NodeId* const labels = clusters.labels.data();
  const NodeId stride = std::bit_ceil(std::max(clusters.count / kSampledClusters, kLeastStride));
  Array<NodeId> sample = select_indices(context, view.nodes(),
                                        [&](NodeId u) { return (labels[u] & (stride - 1)) == 0; });
  std::ranges::sort(sample, {}, [&](NodeId u) { return labels[u]; });
  Array<NodeId> seen_from(clusters.count, kNoNode);
  EdgeId before = 0;
  EdgeId after = 0;
  for (const NodeId u : sample) {
    seen_from[labels[u]] = labels[u];
    before += view.neighbor_count(u);
    for (const auto neighbor : view.neighbors(u))
      after += std::exchange(seen_from[labels[neighbor.node]], labels[u]) != labels[u];
  }
  return before == 0 ? 0 : static_cast<double>(after) / static_cast<double>(before);
}

// About what soft groups reach in a random graph with these weights. A node gains as much as its
// ties to the groups differ, which is the root of the sum of its squared weights.
double modularity_by_chance(const Network& network, const Context& context) {
  const double per_total = 1 / network.total;
  return with_view(*network.edges, [&](const auto& view) {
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
bool few_and_even(const Network& network, const Clustering& groups) {
  const Array<double> volumes = sums_by_label(network.volumes, groups);
  return groups.count <= kFewGroups &&
         std::ranges::max(volumes) < kEvenGroups * std::ranges::min(volumes);
}

// A network with its clusters contracted, and the ways from there to communities of its nodes.
class Clustered {
 public:
  Clustered(const Network& network, Clustering clusters, std::uint64_t seed, const Context& context)
      : network_(network), coarse_{std::move(clusters)}, random_(seed), context_(context) {
    coarse_.network = contract(network, coarse_.clusters, context);
  }

  Scored from_nothing() { return settled(leiden().find(kGrowingSharpness, random_.bits())); }

  Scored from(const Clustering& groups) {
    assert(nests(coarse_.clusters, groups));
    Clustering lifted = lift(groups, coarse_.clusters, context_);
    move_nodes(coarse_.network, lifted, kSweepsOfClusters, random_.bits(), context_);
    return settled(leiden().improve(std::move(lifted), random_.bits()));
  }

 private:
  [[nodiscard]] Leiden leiden() const { return {coarse_.network, kOnCoarse, context_}; }

  Scored settled(Clustering communities) {
    coarse_.communities = std::move(communities);
    const SweepPlan plan{kMostLastSweeps, kLeastLastGain / network_.work()};
    Scored found{settle(network_, coarse_, plan, random_.bits(), context_).communities};
    found.quality = quality(network_, found.communities, context_);
    return found;
  }

  const Network& network_;
  Level coarse_;
  Random random_;
  Context context_;
};

}  // namespace

Outset outset(const Network& network, const Leiden& leiden, double sharpness, std::uint64_t seed,
              const Context& context) {
  Outset first{leiden.first_clusters(sharpness, seed), sharpness};
  if (first.clusters.count == 0 || network.resolution > kMostResolution) return first;
  const double degree = static_cast<double>(network.edges->entries()) / network.nodes();
  if (degree < kLeastDegree) return first;
  first.scatter = scatter(network, first.clusters, context);
  if (first.scatter < kMostUsualScatter + 1 / degree) return first;

  // Within clear communities clusters grow ever faster, and elsewhere they stall at once.
  const double chance = modularity_by_chance(network, context);
  const SweepPlan plan{kMostGrowingSweeps, kLeastGrowth * chance / network.work()};
  first.sharpness = kGrowingSharpness;
  grow(network, first.clusters, first.sharpness, plan, hash(seed, 5), context);
  const double reached = quality(network, first.clusters, context);
  first.faint = reached < kClearClusters * chance && reached + first.scatter > kLeastUnbundled;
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
  const bool real = best.quality > kRealGroups * chance;
  const double of_rival = rival.count > 0 ? quality(network, rival, context) : 0;
  if (!sharp && of_rival > kStrongClusters * chance) {
    // Where two groupings overlap, one spreads at the other's cost, but only a little in each
    // sweep.
    Clustering spread = rival;
    grow(network, spread, kGrowingSharpness, kSweepsToSpread, hash(seed, 6), context);
    best.keep_better(Clustered(network, std::move(spread), hash(seed, 7), context).from_nothing());
  }
  if (!real && of_rival > std::max(0.0, kBetterStart * best.quality)) {
    best.keep_better(Clustered(network, rival, hash(seed, 2), context).from_nothing());
    return best;
  }
  if (real ? !sharp && few_and_even(network, best.communities)
           : best.quality < kPureChance * chance)
    return best;

  Clustering clusters = gather(inside(network, best.communities, context), 1, kSweepsOfClusters,
                               hash(seed, 3), context);
  const bool worth_moving = quality(network, clusters, context) > kWorthMoving * best.quality;
  if (!real && !worth_moving) return best;
  Clustered clustered(network, std::move(clusters), hash(seed, 4), context);
  if (real && best.keep_better(clustered.from_nothing())) return best;
  if (worth_moving) best.keep_better(clustered.from(best.communities));
  return best;
}

}  // namespace cutset::community
