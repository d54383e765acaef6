#include "community/fixed_count.hpp"

#include <cmath>

#include "base/random.hpp"
#include "base/require.hpp"
#include "base/wording.hpp"
#include "community/local_moves.hpp"
#include "graph/view.hpp"

namespace cutset::community {
namespace {

struct Join {
  float gain = -std::numeric_limits<float>::infinity();  // Single, so that rounding breaks no tie.
  NodeId first = kNoNode;
  NodeId second = kNoNode;
};

// Each node's best join with a neighbour, the best of them first. `noise` takes a random share,
// up to that much, off the weight of each edge.
std::vector<Join> best_joins(const Network& network, double noise, Random& random) {
  std::vector<Join> joins;
  const auto product = [&](const Array<double>& values, NodeId u, NodeId v) {
    return values.empty() ? 0 : values[u] / network.total * (values[v] / network.total);
  };
  with_view(network.edges, [&](const auto& view) {
    for (NodeId u = 0; u < view.nodes(); ++u) {
      Join best;
      for (const auto [v, weight] : view.neighbors(u)) {
        const auto gain =
            static_cast<float>(weight / network.total * (1 - noise * random.unit()) -
                               product(network.volumes, u, v) + product(network.skews, u, v));
        if (gain > best.gain) best = {gain, u, v};
      }
      if (best.first != kNoNode) joins.push_back(best);
    }
  });
  std::stable_sort(joins.begin(), joins.end(),
                   [](const Join& a, const Join& b) { return a.gain > b.gain; });
  return joins;
}

Clustering merge_down(const Network& network, const Clustering& communities, NodeId count,
                      double noise, Random& random, const Context& context) {
  if (communities.count == count) return communities;
  const Network coarse = contract(network, communities, context);
  UnionFind merged(coarse.nodes(), context);
  NodeId wanted = (coarse.nodes() - count - 1) / kTuning.merge_share + 1;
  for (const Join& join : best_joins(coarse, noise, random))
    if (merged.join(join.first, join.second) && --wanted == 0) break;
  return project(merge_down(coarse, merged.sets(context), count, noise, random, context),
                 communities, context);
}

// A Leiden iteration that neither founds nor empties a community.
void polish(const Network& network, Clustering& communities, Random& random,
            const Context& context) {
  const Clustering clusters = refine(network, communities, random.bits(), context);
  if (shrinks(clusters)) {
    Clustering lifted = lift(communities, clusters, context);
    polish(contract(network, clusters, context), lifted, random, context);
    communities = project(lifted, clusters, context);
  }
  move_nodes(network, communities, {.most = kTuning.most_sweeps / 2, .keep_count = true},
             random.bits(), context);
}

// The best partition into `count` that comes of the finer ones which it is offered.
class Finalist {
 public:
  Finalist(Network network, NodeId count, std::uint64_t seed, const Context& context)
      : network_(std::move(network)), count_(count), random_(seed), context_(context) {}

  void offer(Clustering communities, double noise = 0) {
    for (int round = 0; communities.count >= count_; ++round) {
      communities =
          merge_down(network_, communities, count_, round == 0 ? noise : 0, random_, context_);
      best_.keep_better(scored(network_, communities, context_));
      if (round == kTuning.polish_rounds) return;
      polish(network_, communities, random_, context_);
      communities = connected(network_, communities, context_);
    }
  }

  [[nodiscard]] bool empty() const { return best_.communities.count == 0; }
  [[nodiscard]] Clustering take() { return std::move(best_.communities); }

 private:
  Network network_;
  NodeId count_;
  Random random_;
  const Context& context_;
  Scored best_;
};

// Closes in on the resolution at which the count passes the wanted one.
void offer_resolutions(Network& network, NodeId wanted, const Search& search, Finalist& finalist,
                       const Context& context) {
  double too_low = 0;
  double too_high = 0;
  double stride = 2;
  const int trials = kTuning.most_trials / (search.effort == Effort::kFast ? 2 : 1);
  for (int trial = 0; trial < trials; ++trial) {
    context.report("choosing a resolution", static_cast<double>(trial) / trials);
    Clustering found = search.run(network, context);
    const NodeId reached = found.count;
    finalist.offer(std::move(found));
    (reached < wanted ? too_low : too_high) = network.resolution;
    if (reached == wanted || (too_high > 0 && too_high < too_low * kTuning.close_resolutions))
      return;
    if (too_low > 0 && too_high > 0) {
      network.resolution = std::sqrt(too_low * too_high);
    } else {
      network.resolution *= reached < wanted ? stride : 1 / stride;
      stride *= 2;
    }
  }
}

Clustering best_of_resolutions(Network network, NodeId wanted, const Search& search,
                               const Context& context) {
  Finalist finalist(network.borrowed(), wanted, search.seed, context);
  offer_resolutions(network, wanted, search, finalist, context);
  const bool restarting = search.effort != Effort::kFast && !search.start;
  const std::size_t restarts = restarting ? std::min(kTuning.work_for_pairs / search.whole_work,
                                                     kTuning.most_merging_restarts)
                                          : 0;
  for (std::size_t i = 0; i < restarts || finalist.empty(); ++i)
    finalist.offer(singletons(network.nodes(), context), i == 0 ? 0 : 1);
  return finalist.take();
}

// Where more communities are wanted than modularity would choose, polishing drains the smaller
// ones, and doing so on every level would leave many with a single node.
bool affords_contraction(const Network& network, NodeId wanted, const Search& search,
                         const Context& context) {
  return !search.start && network.work() > kTuning.least_work_to_contract &&
         Search{Effort::kFast, search.seed}.run(network, context).count >= wanted;
}

// Contracts once for each of the sharpnesses, so that the many trials run on a small network.
Clustering search_coarsely(Network network, NodeId wanted, std::span<const double> sharpnesses,
                           const Search& search, const Context& context) {
  if (!sharpnesses.empty() && network.work() > kTuning.least_work_to_contract) {
    const Clustering clusters = connected(
        network,
        gather(network, sharpnesses[0], {kTuning.sharp_sweeps_below}, search.seed, context),
        context);
    if (shrinks(clusters) && clusters.count / kTuning.least_clusters_in_community >= wanted) {
      const Clustering found = search_coarsely(contract(network, clusters, context), wanted,
                                               sharpnesses.subspan(1), search, context);
      Finalist finalist(std::move(network), wanted, search.seed, context);
      finalist.offer(project(found, clusters, context));
      return finalist.take();
    }
  }
  return best_of_resolutions(std::move(network), wanted, search, context);
}

}  // namespace

Clustering with_count(Network network, PartId count, const Search& search, const Context& context) {
  require_option(count >= 1, "k must be 1 or more, not {}", count);
  const auto wanted = static_cast<NodeId>(count);
  require(wanted <= network.nodes(), "k is {}, but the graph has only {}", count,
          counted(network.nodes(), "node"));
  Clustering pieces = components(network.edges, context);
  require(wanted >= pieces.count,
          "k is {}, but the graph has {} and a community is connected; ask for at least that many, "
          "or use {}",
          count, counted(pieces.count, "component"), flag("largest_component"));
  if (wanted == pieces.count) return pieces;
  if (wanted == network.nodes()) return singletons(wanted, context);
  if (affords_contraction(network, wanted, search, context))
    return search_coarsely(std::move(network), wanted, kTuning.contracting_sharpnesses, search,
                           context);
  return best_of_resolutions(std::move(network), wanted, search, context);
}

}  // namespace cutset::community
