#include "spectral/aggregation.hpp"

#include "graph/contraction.hpp"
#include "moves/label_mover.hpp"

namespace cutset {
namespace {

// A lone node joins the aggregate with the largest tie × (1/its volume + 1/the aggregate's): the
// inverse of how badly one value can stand for both, as the smoother sees it. Crowded aggregates
// count for less, or they would grow into long strips along the order of the nodes.
struct Closeness {
  struct Load {
    double volume;
    std::int64_t members;  // Rounding could not tell an empty aggregate from a light one.

    Load operator+(const Load& other) const {
      return {volume + other.volume, members + other.members};
    }
    Load operator-(const Load& other) const {
      return {volume - other.volume, members - other.members};
    }
  };

  const double* volume;
  View<false> view;
  double least;  // The closeness that a join must exceed.

  [[nodiscard]] Load load(NodeId u) const { return {volume[u], 1}; }
  [[nodiscard]] static double tolerance(NodeId /*u*/) { return 0; }
  [[nodiscard]] static bool stays(NodeId /*u*/, Load others) { return others.members > 0; }
  [[nodiscard]] auto appraiser(NodeId u) const {
    constexpr double kCrowding = 1.5;
    const double crowding = kCrowding / view.neighbor_count(u);
    return [u, crowding, least = least, per_volume = 1 / volume[u]](NodeId label, double tie,
                                                                    Load load) {
      if (label == u) return least;
      if (load.members == 0) return kForbidden;
      return (tie * per_volume * load.volume + tie) /
             (load.volume * (1 + crowding * (load.members - 1)));
    };
  }
};

Aggregates join_closest(const Adjacency& graph, Array<double>& volume, std::span<const double> mass,
                        double least, const Context& context) {
  const Closeness closeness{volume.data(), View<false>(graph), least};
  const NodeId nodes = graph.nodes();
  Array<NodeId> labels = tabulate<NodeId>(context, nodes, [](NodeId u) { return u; });
  auto loads =
      tabulate<Closeness::Load>(context, nodes, [&](NodeId u) { return closeness.load(u); });
  with_view(graph, [&](const auto& view) {
    LabelMover(view, closeness, labels, std::span(loads), context).sweep_without_waking(nodes);
  });
  const NodeId count = compact_labels(labels, nodes, context);
  const Grouping members = group_by(labels, count, context);
  volume = sum_by_group<double>(members, context, [&](NodeId u) { return volume[u]; });
  Adjacency coarse = contract(graph, labels, members, context);
  return {{std::move(labels), count},
          std::move(coarse),
          sum_by_group<double>(members, context, [&](NodeId u) { return mass[u]; })};
}

}  // namespace

Aggregates aggregate(const Adjacency& graph, std::span<const double> degree,
                     std::span<const double> mass, const Context& context) {
  // Aggregates are joined again until a level is cheap enough to visit twice, and further where
  // nodes have many neighbours, since large aggregates are compact there. Unlike nodes, they may
  // all be loosely tied to each other, and then they stay apart.
  const double shrink = std::clamp(0.4 * graph.entries() / graph.nodes(), 3.5, 6.0);
  constexpr double kLeastCloseness = 0.1;
  constexpr double kStalled = 0.8;
  Array<double> volume(degree.begin(), degree.end());
  Aggregates aggregates = join_closest(graph, volume, mass, 0, context);
  while (aggregates.clusters.count > 1 && aggregates.clusters.count * shrink > graph.nodes()) {
    Aggregates next =
        join_closest(aggregates.graph, volume, aggregates.mass, kLeastCloseness, context);
    Array<NodeId>& labels = aggregates.clusters.labels;
    for_each_index(context, graph.nodes(),
                   [&](NodeId u) { labels[u] = next.clusters.labels[labels[u]]; });
    aggregates.graph = std::move(next.graph);
    aggregates.mass = std::move(next.mass);
    const NodeId before = std::exchange(aggregates.clusters.count, next.clusters.count);
    if (next.clusters.count > kStalled * before) break;
  }
  return aggregates;
}

}  // namespace cutset
