#pragma once

#include <span>

#include "graph/union_find.hpp"

namespace cutset {

[[nodiscard]] Clustering components(const Adjacency& graph, const Context& context);

/// The connected pieces of the groups: components over the edges whose ends share a label.
[[nodiscard]] Clustering components_within(const Adjacency& graph, std::span<const NodeId> labels,
                                           const Context& context);

/// How many nodes each cluster has.
[[nodiscard]] Array<NodeId> cluster_sizes(const Clustering& clustering, const Context& context);

/// The cluster with the most nodes, or the first of those. There must be one.
[[nodiscard]] NodeId largest_cluster(const Clustering& clustering, const Context& context);

}  // namespace cutset
