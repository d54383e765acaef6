#include "partition/clustering.hpp"

#include "moves/label_mover.hpp"

namespace cutset::partitioning {
namespace {

// Sizes are in units of the largest cluster, so a node of this size joins nothing.
constexpr float kTooLarge = 2;

// Clusters in the making, each named after one node.
struct Draft {
  std::span<const NodeId> groups;
  Array<float> sizes;
  Array<float> loads;
  Array<NodeId> labels;

  bool try_join(NodeId u, NodeId cluster) {
    if (loads[cluster] + sizes[u] > 1 || (!groups.empty() && groups[u] != groups[cluster]))
      return false;
    labels[u] = cluster;
    loads[cluster] += sizes[u];
    return true;
  }
};

Draft singletons(const Level& level, const Goal& goal, const ClusterRule& rule,
                 const Context& context) {
  std::vector<double> scales(goal.constraints());
  for (std::size_t c = 0; c < scales.size(); ++c)
    scales[c] = goal.totals[c] > 0 ? 1 / (goal.totals[c] * rule.largest) : 0;
  // Nodes without weight must count for something, or all of them would gather in one cluster.
  const double least = 0.01 / (rule.largest * level.nodes());
  Draft draft{rule.groups, Array<float>(level.nodes()), Array<float>(level.nodes()),
              Array<NodeId>(level.nodes())};
  for_each_index(context, level.nodes(), [&](NodeId u) {
    double size = std::max(least, level.weight(u) * scales[0]);
    for (std::size_t c = 1; c < scales.size(); ++c)
      size = std::max(size, level.weight(u, c) * scales[c]);
    draft.sizes[u] = draft.loads[u] = static_cast<float>(size);
    draft.labels[u] = u;
  });
  for (const NodeId u : rule.spared) draft.sizes[u] = draft.loads[u] = kTooLarge;
  return draft;
}

// The strongest tie wins, and the smaller cluster among ties of like strength. In a single sweep a
// node stays once another has joined it, which saves a third of the visits.
template <bool Grouped, class View>
struct Cohesion {
  using Load = float;
  static constexpr bool kAtMostTie = true;
  View view;
  const float* sizes;
  const NodeId* groups;
  float anchor;  // The load of others that holds a node in its cluster.
  double least_tie;

  [[nodiscard]] float load(NodeId u) const { return sizes[u]; }
  [[nodiscard]] static double tolerance(NodeId /*u*/) { return 0; }
  [[nodiscard]] static LoadLimit limit() { return LoadLimit::kUpper; }
  [[nodiscard]] bool stays(NodeId /*u*/, float others) const { return others > anchor; }
  [[nodiscard]] auto appraiser(NodeId u) const {
    double weak = 0;
    if (View::kWeighted && least_tie > 0)
      for (const auto neighbor : view.neighbors(u))
        weak = std::max(weak, least_tie * neighbor.weight);
    return [groups = groups, u, room = 1 - sizes[u], weak](NodeId label, double tie, float load) {
      bool allowed = load <= room;
      if constexpr (View::kWeighted) allowed &= tie >= weak;
      if constexpr (Grouped) allowed &= groups[label] == groups[u];
      return tie * (static_cast<float>(allowed) * (1 - kTuning.damping * load));
    };
  }
};

// Returns the number of moves.
template <bool Grouped, class View>
std::size_t propagate(const View& view, Draft& draft, const ClusterRule& rule,
                      const Context& context) {
  const Cohesion<Grouped, View> cohesion{.view = view,
                                         .sizes = draft.sizes.data(),
                                         .groups = draft.groups.data(),
                                         .anchor = rule.sweeps == 1 ? 0 : kTooLarge,
                                         .least_tie = rule.least_tie};
  LabelMover mover(view, cohesion, std::span(draft.labels), std::span(draft.loads), context);
  std::size_t moves = 0;
  for (int sweep = 0; sweep < rule.sweeps; ++sweep)
    moves += mover.sweep_without_waking(hash(rule.seed, sweep)).moves;
  return moves;
}

template <class View>
void gather_loners(const View& view, Draft& draft, const Context& context) {
  const NodeId nodes = view.nodes();
  const Array<NodeId> loners = select_indices(context, nodes, [&](NodeId u) {
    return (draft.labels[u] == u) & (draft.loads[u] == draft.sizes[u]) & (draft.sizes[u] < 1);
  });
  if (loners.size() < kTuning.many_loners * nodes) return;
  const auto favourite_of = [&](std::size_t i) {
    NodeId favourite = nodes;
    double strongest = 0;
    for (const auto [v, weight] : view.neighbors(loners[i]))
      if (weight > strongest) std::tie(strongest, favourite) = std::pair(weight, draft.labels[v]);
    return favourite;
  };
  const Array<NodeId> favourites =
      tabulate<NodeId>(context, loners.size(), favourite_of, kNodeGrain);
  const Grouping suitors = group_by(favourites, nodes + 1, context);
  for_chunks(context, loners.size(), kLightGrain, [&](const Chunk& chunk) {
    NodeId leader = suitors.members[chunk.begin];
    for (std::size_t at = chunk.begin + 1; at < chunk.end; ++at)
      if (const NodeId i = suitors.members[at];
          favourites[i] != favourites[leader] || !draft.try_join(loners[i], loners[leader]))
        leader = i;
  });
}

}  // namespace

Clustering find_clusters(const Level& level, const Goal& goal, const ClusterRule& rule,
                         const Context& context) {
  Draft draft = singletons(level, goal, rule, context);
  with_view(level.graph, [&](const auto& view) {
    const std::size_t moves = rule.groups.empty() ? propagate<false>(view, draft, rule, context)
                                                  : propagate<true>(view, draft, rule, context);
    if (rule.sweeps > 1 || moves < level.nodes() / 2) gather_loners(view, draft, context);
  });
  const NodeId count = compact_labels(draft.labels, level.nodes(), context);
  return {std::move(draft.labels), count};
}

}  // namespace cutset::partitioning
