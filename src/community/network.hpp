#pragma once

#include <limits>

#include "community/tuning.hpp"
#include "graph/hierarchy.hpp"

namespace cutset::community {

/// What modularity needs of a graph, or of a contraction or a part of one. A community whose
/// volumes add up to K and whose skews add up to S costs resolution (K² - S²) / total².
struct Network {
  Adjacency edges;
  Array<double> volumes;
  Array<double> skews;  ///< Out-degree less in-degree; empty when undirected.
  double total = 0;     ///< The whole graph's volume.
  double resolution = 1;

  [[nodiscard]] NodeId nodes() const { return edges.nodes(); }
  /// What one pass costs.
  [[nodiscard]] std::size_t work() const { return edges.entries() + nodes(); }
  [[nodiscard]] bool directed() const { return !skews.empty(); }
  /// What a search on it holds, where uneven weights make for many levels.
  [[nodiscard]] std::size_t search_bytes() const { return 96 * work(); }

  /// The same without a copy.
  [[nodiscard]] Network borrowed() const {
    return {edges.borrowed(), borrow<double>(volumes), borrow<double>(skews), total, resolution};
  }
  [[nodiscard]] Network merged(const Merger& merger) const {
    return {merger.edges(edges), merger.sums(volumes), merger.sums(skews), total, resolution};
  }
};

/// Of a network's volumes or skews; empty if those are.
[[nodiscard]] Array<double> sums_by_label(const Array<double>& values,
                                          const Clustering& communities, const Context& context);

/// Borrows the graph's edges.
[[nodiscard]] Network network_of(const Graph& graph, double resolution, const Context& context);

/// One node for each cluster.
[[nodiscard]] Network contract(const Network& network, const Clustering& clusters,
                               const Context& context);

/// The same nodes, with only the edges inside the groups. It borrows their figures.
[[nodiscard]] Network inside(const Network& network, const Clustering& groups,
                             const Context& context);

/// Whether contracting these clusters is worth a level.
inline bool shrinks(const Clustering& clusters) {
  return clusters.count < kTuning.most_kept * static_cast<double>(clusters.labels.size());
}

/// Qualities closer than this are equal, so that rounding decides nothing.
constexpr double kQualityTolerance = 1e-11;

struct Scored {
  Clustering communities;
  /// Modularity, less a constant of the network: the share of the weight hidden inside its nodes.
  double quality = -std::numeric_limits<double>::infinity();

  /// Takes the other's place if that is better, and says so.
  bool keep_better(Scored other) {
    const bool better = communities.count == 0 || other.quality > quality + kQualityTolerance;
    if (better) *this = std::move(other);
    return better;
  }
};

/// See Scored::quality.
[[nodiscard]] double quality(const Network& network, const Clustering& communities,
                             const Context& context);

/// The connected pieces of what was found, with their quality.
[[nodiscard]] Scored scored(const Network& network, const Clustering& found,
                            const Context& context);

/// The connected pieces of the communities, whose modularity is never lower.
[[nodiscard]] Clustering connected(const Network& network, const Clustering& communities,
                                   const Context& context);

[[nodiscard]] Clustering singletons(NodeId nodes, const Context& context);

/// The communities of the clusters, as those of their members.
[[nodiscard]] Clustering project(const Clustering& communities, const Clustering& clusters,
                                 const Context& context);

/// The communities of the nodes, as those of their clusters, each of which lies in one community.
[[nodiscard]] Clustering lift(const Clustering& communities, const Clustering& clusters,
                              const Context& context);

}  // namespace cutset::community
