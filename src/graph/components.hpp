#pragma once

#include <span>

#include "graph/grouping.hpp"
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

/// The value that the nodes of each cluster share.
template <class T>
Array<T> values_by_cluster(std::span<const NodeId> cluster_of, NodeId clusters,
                           std::span<const T> values, const Context& context) {
  Array<T> shared = filled(context, clusters, T{});
  for_each_index(context, values.size(), [&](std::size_t u) {
    // A store would take the cache line from the other cores.
    const std::atomic_ref value(shared[cluster_of[u]]);
    if (value.load(std::memory_order_relaxed) != values[u])
      value.store(values[u], std::memory_order_relaxed);
  });
  return shared;
}

}  // namespace cutset
