#include "community/local_moves.hpp"

#include <cassert>

#include "community/invariants.hpp"
#include "community/objectives.hpp"

namespace cutset::community {
namespace {

template <class Kernel>
void with_modularity(const Network& network, double sharpness, const Kernel& kernel) {
  with_view(network.edges, [&](const auto& view) {
    network.directed() ? kernel(view, Modularity<true>(network, sharpness))
                       : kernel(view, Modularity<false>(network, sharpness));
  });
}

template <class Objective>
auto loads_of_nodes(const Objective& objective, NodeId nodes, const Context& context) {
  return tabulate<typename Objective::Load>(context, nodes,
                                            [&](NodeId u) { return objective.load(u); });
}

template <class Objective>
auto loads_of_labels(const Objective& objective, const Clustering& clusters, NodeId spares,
                     const Context& context) {
  using Load = typename Objective::Load;
  const Array<Load> sums = sum_by_label<Load>(clusters.labels, clusters.count, context,
                                              [&](NodeId u) { return objective.load(u); });
  return tabulate<Load>(context, sums.size() + spares, [&](std::size_t label) {
    return label < sums.size() ? sums[label] : Load{};
  });
}

// Returns the gain in modularity. A first sweep from singletons would wake nearly every node.
template <class Mover>
double run_sweeps(Mover& mover, const Network& network, const SweepPlan& plan, bool from_singletons,
                  std::uint64_t seed) {
  double total = 0;
  for (int round = 0; round < plan.most && mover.awake() > 0; ++round) {
    const bool waking = round + 1 < plan.most && (round > 0 || !from_singletons);
    const Sweep sweep =
        waking ? mover.sweep(hash(seed, round)) : mover.sweep_without_waking(hash(seed, round));
    const double gain = 2 * sweep.gain / network.total;
    total += gain;
    if (gain <= plan.least_yield * network.work() * mover.awake() / network.nodes()) break;
  }
  return total;
}

Array<std::uint8_t> on_border(const Network& network, const Clustering& communities,
                              const Context& context) {
  const View<false> view(network.edges);
  const auto borders = [&, labels = communities.labels.data()](NodeId u) {
    for (const auto neighbor : view.neighbors(u))
      if (labels[neighbor.node] != labels[u]) return true;
    return false;
  };
  return tabulate<std::uint8_t>(context, view.nodes(), borders, kNodeGrain);
}

// Moves in turn gain exactly what they promise. Those of a wave do not see each other.
[[maybe_unused]] bool gained(const Network& network, const Clustering& communities, double before,
                             double gain, const Context& context) {
  return !WaveSchedule(network.nodes(), network.work(), 0).sequential() ||
         same_quality(network, quality(network, communities, context), before + gain);
}

// Where each node prefers the next, as along a path of rising weights, every one leaves as soon as
// it is joined. Moves then gain and gain, and still all end up alone, one label further on.
void end_chase(const Network& network, Clustering& clusters, double gain, double sharpness,
               std::uint64_t seed, const Context& context) {
  if (gain > 0 && !shrinks(clusters)) join_loners(network, clusters, sharpness, seed, context);
}

}  // namespace

Clustering gather(const Network& network, double sharpness, const SweepPlan& plan,
                  std::uint64_t seed, const Context& context) {
  Clustering clusters = singletons(network.nodes(), context);
  double gain = 0;
  with_modularity(network, sharpness, [&](const auto& view, const auto& modularity) {
    auto loads = loads_of_nodes(modularity, network.nodes(), context);
    LabelMover mover(view, Moving{modularity, 0, network.nodes()}, clusters.labels, loads, context);
    gain = run_sweeps(mover, network, plan, true, seed);
  });
  clusters.count = compact_labels(clusters.labels, clusters.count, context);
  end_chase(network, clusters, gain, sharpness, seed, context);
  return clusters;
}

void grow(const Network& network, Clustering& clusters, double sharpness, const SweepPlan& plan,
          std::uint64_t seed, const Context& context) {
  with_modularity(network, sharpness, [&](const auto& view, const auto& modularity) {
    auto loads = loads_of_labels(modularity, clusters, 0, context);
    LabelMover mover(view, Moving{modularity}, clusters.labels, loads, context);
    run_sweeps(mover, network, plan, true, seed);
  });
  clusters.count = compact_labels(clusters.labels, clusters.count, context);
}

void join_loners(const Network& network, Clustering& clusters, double sharpness, std::uint64_t seed,
                 const Context& context) {
  with_modularity(network, sharpness, [&](const auto& view, const auto& modularity) {
    auto loads = loads_of_labels(modularity, clusters, 0, context);
    LabelMover(view, Merging{modularity}, clusters.labels, loads, context)
        .sweep_without_waking(seed);
  });
  clusters.count = compact_labels(clusters.labels, clusters.count, context);
}

void move_nodes(const Network& network, Clustering& communities, const SweepPlan& plan,
                std::uint64_t seed, const Context& context) {
  [[maybe_unused]] const double before = kAsserting ? quality(network, communities, context) : 0;
  const NodeId spares =
      plan.keep_count ? 0 : network.nodes() / kTuning.nodes_per_spare + kTuning.nodes_per_spare;
  double gain = 0;
  with_modularity(network, 1, [&](const auto& view, const auto& modularity) {
    auto loads = loads_of_labels(modularity, communities, spares, context);
    LabelMover mover(view, Moving{modularity, communities.count, spares, plan.keep_count},
                     communities.labels, loads, context);
    gain = run_sweeps(mover, network, plan, false, seed);
  });
  communities.count = compact_labels(communities.labels, communities.count + spares, context);
  assert(gained(network, communities, before, gain, context));
  if (!plan.keep_count) end_chase(network, communities, gain, 1, seed, context);
}

Clustering refine(const Network& network, const Clustering& communities, std::uint64_t seed,
                  const Context& context) {
  Clustering clusters = singletons(network.nodes(), context);
  with_modularity(network, 1, [&](const auto& view, const auto& modularity) {
    auto loads = loads_of_nodes(modularity, network.nodes(), context);
    LabelMover(view, Merging{modularity, communities.labels.data()}, clusters.labels, loads,
               context)
        .sweep_without_waking(seed);
  });
  clusters.count = compact_labels(clusters.labels, clusters.count, context);
  assert(nests(clusters, communities));
  return clusters;
}

Settled settle(const Hierarchy<Network>& levels, const Clustering& communities,
               const SweepPlan& plan, std::uint64_t seed, const Context& context) {
  const Network& network = levels.level(levels.depth() - 1);
  Settled settled{project(communities, levels.clusters(), context)};
  [[maybe_unused]] const double before =
      kAsserting ? quality(network, settled.communities, context) : 0;
  const Array<std::uint8_t> border = on_border(levels.coarsest(), communities, context);
  with_modularity(network, 1, [&]<class Objective>(const auto& view, const Objective& modularity) {
    auto loads = loads_of_labels(Objective(levels.coarsest(), 1), communities, 0, context);
    LabelMover mover(view, Moving{modularity}, settled.communities.labels, loads, context);
    mover.wake_where([border = border.data(), cluster = levels.clusters().labels.data()](NodeId u) {
      return border[cluster[u]];
    });
    settled.gain = run_sweeps(mover, network, plan, false, seed);
  });
  assert(gained(network, settled.communities, before, settled.gain, context));
  return settled;
}

}  // namespace cutset::community
