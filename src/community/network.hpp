#pragma once

#include <limits>
#include <memory>

#include "graph/union_find.hpp"

namespace cutset::community {

/// What modularity needs of a graph, or of a contraction or a part of one. A community whose
/// volumes add up to K and whose skews add up to S costs resolution (K² - S²) / total².
struct Network {
  std::shared_ptr<const Adjacency> edges;
  Array<double> volumes;
  Array<double> skews;  ///< Out-degree less in-degree; empty when undirected.
  double total = 0;     ///< The whole graph's volume.
  double resolution = 1;

  [[nodiscard]] NodeId nodes() const { return edges->nodes(); }
  /// What one pass costs.
  [[nodiscard]] std::size_t work() const { return edges->entries() + nodes(); }
  [[nodiscard]] bool directed() const { return !skews.empty(); }
};

/// Of a network's volumes or skews; empty if those are.
[[nodiscard]] Array<double> sums_by_label(const Array<double>& values,
                                          const Clustering& communities);

/// Borrows the graph's edges.
[[nodiscard]] Network network_of(const Graph& graph, double resolution, const Context& context);

/// One node for each cluster.
[[nodiscard]] Network contract(const Network& network, const Clustering& clusters,
                               const Context& context);

/// The same nodes, with only the edges inside the groups.
[[nodiscard]] Network inside(const Network& network, const Clustering& groups,
                             const Context& context);

/// Whether contracting these clusters is worth a level.
inline bool shrinks(const Clustering& clusters) {
  constexpr double kMostKept = 0.9;
  return clusters.count < kMostKept * static_cast<double>(clusters.labels.size());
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
