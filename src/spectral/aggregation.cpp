#include "spectral/aggregation.hpp"

#include "graph/volumes.hpp"
#include "moves/label_mover.hpp"
#include "spectral/tuning.hpp"

namespace cutset::multigrid {
namespace {

// A lone node joins the aggregate with the largest tie × (1/its volume + 1/the aggregate's): the
// inverse of how badly one value can stand for both, as the smoother sees it.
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
    const double crowding = kSpectralTuning.crowding / view.neighbor_count(u);
    return [u, crowding, least = least, per_volume = 1 / volume[u]](NodeId label, double tie,
                                                                    Load load) {
      if (label == u) return least;
      if (load.members == 0) return kForbidden;
      return (tie * per_volume * load.volume + tie) /
             (load.volume * (1 + crowding * (load.members - 1)));
    };
  }
};

Clustering join_closest(const Level& level, double least, const Context& context) {
  const Closeness closeness{level.volume.data(), View<false>(level.graph), least};
  const NodeId nodes = level.graph.nodes();
  Array<NodeId> labels = tabulate<NodeId>(context, nodes, [](NodeId u) { return u; });
  auto loads =
      tabulate<Closeness::Load>(context, nodes, [&](NodeId u) { return closeness.load(u); });
  with_view(level.graph, [&](const auto& view) {
    LabelMover(view, closeness, labels, std::span(loads), context).sweep_without_waking(nodes);
  });
  const NodeId count = compact_labels(labels, nodes, context);
  return {std::move(labels), count};
}

}  // namespace

void add_aggregates(Hierarchy<Level>& levels, const Context& context) {
  const SpectralTuning& tuning = kSpectralTuning;
  const Level& fine = levels.coarsest();
  const NodeId nodes = fine.graph.nodes();
  const double shrink = std::clamp(tuning.shrink_per_neighbor * fine.graph.entries() / nodes,
                                   tuning.least_shrink, tuning.most_shrink);
  Clustering clusters = join_closest(fine, 0, context);
  Level coarse = fine.merged(Merger(clusters, context));
  for (bool stalled = false; !stalled && clusters.count > 1 && clusters.count * shrink > nodes;) {
    const Clustering joined = join_closest(coarse, tuning.least_closeness, context);
    stalled = joined.count > tuning.stalled_share * clusters.count;
    coarse = coarse.merged(Merger(joined, context));
    clusters = {project<NodeId>(joined.labels, clusters, context), joined.count};
  }
  coarse.volume = degrees(coarse.graph, context);
  levels.push(std::move(clusters), std::move(coarse));
}

}  // namespace cutset::multigrid
