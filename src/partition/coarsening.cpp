#include "partition/coarsening.hpp"

#include "graph/contraction.hpp"
#include "graph/subgraph.hpp"
#include "moves/label_mover.hpp"

namespace cutset::partitioning {
namespace {

// Sizes are in units of the largest cluster.
template <bool Grouped>
struct Cohesion {
  using Load = float;
  const float* sizes;
  const NodeId* groups;
  float damping;  // The size at which a cluster's ties count half.
  bool anchored;  // Whether a node stays once another has joined it.

  [[nodiscard]] float load(NodeId u) const { return sizes[u]; }
  [[nodiscard]] static double tolerance(NodeId /*u*/) { return 0; }
  [[nodiscard]] auto appraiser(NodeId u) const {
    return [*this, u, size = sizes[u]](NodeId label, double tie, float load) {
      if (anchored & (label == u) & (load > 0)) return kUnlimited;
      bool allowed = load + size <= 1;
      if constexpr (Grouped) allowed &= groups[label] == groups[u];
      return allowed * tie / (load + damping);
    };
  }
};

Array<float> relative_sizes(const Level& level, const Goal& goal, double largest,
                            const Context& context) {
  std::vector<double> scales;
  for (const double total : goal.totals) scales.push_back(total > 0 ? 1 / (total * largest) : 0);
  // Nodes without weight must count for something, or all of them would gather in one cluster.
  const double least = 0.01 / (largest * level.nodes());
  return tabulate<float>(context, level.nodes(), [&](NodeId u) {
    double size = least;
    for (std::size_t c = 0; c < scales.size(); ++c)
      size = std::max(size, level.weight(u, c) * scales[c]);
    return static_cast<float>(size);
  });
}

template <class View>
void gather_loners(const View& view, std::span<const float> sizes, std::span<const NodeId> groups,
                   std::span<NodeId> labels, std::span<float> loads, const Context& context) {
  const NodeId nodes = view.nodes();
  const auto alone = [&](NodeId u) { return labels[u] == u && loads[u] == sizes[u]; };
  const Array<NodeId> loners = select_indices(context, nodes, alone);
  if (loners.size() < TUNE(LONERS, 0.15) * nodes) return;
  const auto favourite_of = [&](std::size_t i) {
    NodeId favourite = nodes;
    double strongest = 0;
    for (const auto [v, weight] : view.neighbors(loners[i]))
      if (weight > strongest) std::tie(strongest, favourite) = std::pair(weight, labels[v]);
    return favourite;
  };
  const Array<NodeId> favourites = tabulate<NodeId>(context, loners.size(), favourite_of, kNodeGrain);
  Array<NodeId> open(std::size_t{nodes} + 1, kNoNode);
  for (std::size_t i = 0; i < loners.size(); ++i) {
    const NodeId u = loners[i];
    if (sizes[u] > 1) continue;
    NodeId& leader = open[favourites[i]];
    if (leader == kNoNode || loads[leader] + sizes[u] > 1 ||
        (!groups.empty() && groups[leader] != groups[u])) {
      leader = u;
    } else {
      labels[u] = leader;
      loads[leader] += sizes[u];
    }
  }
}

}  // namespace

Clustering find_clusters(const Level& level, const Goal& goal, const ClusterRule& rule,
                         const Context& context) {
  Array<float> sizes = relative_sizes(level, goal, rule.largest, context);
  for (const NodeId u : rule.spared) sizes[u] = 2;
  Array<float> loads = tabulate<float>(context, level.nodes(), [&](NodeId u) { return sizes[u]; });
  Clustering clusters{tabulate<NodeId>(context, level.nodes(), [](NodeId u) { return u; })};
  with_view(*level.graph, [&](const auto& view) {
    const auto propagate = [&](const auto& cohesion) {
      LabelMover mover(view, cohesion, std::span(clusters.labels), std::span(loads), context);
      for (int sweep = 0; sweep < rule.sweeps; ++sweep)
        mover.sweep_without_waking(hash(rule.seed, sweep));
    };
    const float damping = rule.irregular ? TUNE(IDAMP, 4) : TUNE(DAMP, 0.5);
    const bool anchored = rule.sweeps == 1 && TUNE(ANCHOR, 1);
    if (rule.groups.empty()) {
      propagate(Cohesion<false>{sizes.data(), nullptr, damping, anchored});
    } else {
      propagate(Cohesion<true>{sizes.data(), rule.groups.data(), damping, anchored});
    }
    gather_loners(view, sizes, rule.groups, clusters.labels, loads, context);
  });
  clusters.count = compact_labels(clusters.labels, level.nodes(), context);
  return clusters;
}

OwnedLevel extract(const Level& level, std::span<const NodeId> nodes,
                   std::span<const NodeId> number, const Context& context) {
  const auto renumber = [&](NodeId u) { return number[u]; };
  OwnedLevel owned{induce(*level.graph, nodes, renumber, context),
                   Array<double>(nodes.size() * level.constraints),
                   Array<double>(level.mass.empty() ? 0 : nodes.size()), level.constraints};
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    for (std::size_t c = 0; c < level.constraints; ++c)
      owned.weights[i * level.constraints + c] = level.weight(nodes[i], c);
    if (!level.mass.empty()) owned.mass[i] = level.mass[nodes[i]];
  }
  return owned;
}

void Hierarchy::contract(Clustering clusters, const Context& context) {
  const Level fine = coarsest();
  Grouping grouping = group_by(clusters.labels, clusters.count, context);
  auto step = std::make_unique<Step>();
  OwnedLevel& coarse = step->level;
  coarse.graph = cutset::contract(*fine.graph, clusters.labels, grouping, context);
  coarse.constraints = fine.constraints;
  coarse.weights.resize(clusters.count * fine.constraints);
  for_each_index(context, clusters.count, [&](NodeId cluster) {
    for (std::size_t c = 0; c < fine.constraints; ++c) {
      double sum = fine.weights.empty() ? grouping[cluster].size() : 0;
      if (!fine.weights.empty())
        for (const NodeId u : grouping[cluster]) sum += fine.weight(u, c);
      coarse.weights[cluster * fine.constraints + c] = sum;
    }
  });
  if (!fine.mass.empty())
    coarse.mass = sum_by_group<double>(grouping, context, [&](NodeId u) { return fine.mass[u]; });
  step->cluster_of = std::move(clusters.labels);
  step->member_offsets = std::move(grouping.offsets);
  steps_.push_back(std::move(step));
}

Array<NodeId> Hierarchy::carry_down(std::span<const NodeId> labels, const Context& context) const {
  const Array<NodeId>& cluster_of = steps_.back()->cluster_of;
  Array<NodeId> coarse(coarsest().nodes());
  for_each_index(context, labels.size(), [&](std::size_t u) {
    std::atomic_ref(coarse[cluster_of[u]]).store(labels[u], std::memory_order_relaxed);
  });
  return coarse;
}

void Hierarchy::expand(Parts& parts, const Context& context) {
  const std::unique_ptr<Step> step = std::move(steps_.back());
  steps_.pop_back();
  step->level = {};
  for (NodeId cluster = 0; cluster < parts.labels.size(); ++cluster)
    parts.tallies[parts.labels[cluster]].size +=
        step->member_offsets[cluster + 1] - step->member_offsets[cluster] - 1;
  parts.level = coarsest();
  Array<std::uint8_t> near_cut(parts.level.nodes());
  const auto inherit = [flags = near_cut.data(), labels = step->cluster_of.data(),
                        coarse_flags = parts.near_cut.data(),
                        coarse_labels = parts.labels.data()](NodeId u) {
    const NodeId cluster = labels[u];
    flags[u] = coarse_flags[cluster];
    labels[u] = coarse_labels[cluster];
  };
  for_each_index(context, parts.level.nodes(), inherit);
  parts.labels = std::move(step->cluster_of);
  parts.near_cut = std::move(near_cut);
}

}  // namespace cutset::partitioning
