#pragma once

#include "partition/problem.hpp"

namespace cutset::partitioning {

/// How to cluster one level.
struct ClusterRule {
  double largest = 1;  ///< A cluster's greatest share of the graph's weight.
  int sweeps = 1;
  double least_tie = 0;  ///< A node joins no cluster by less than this share of its heaviest edge.
  std::span<const NodeId> groups;  ///< If given, no cluster spans two of them.
  std::span<const NodeId> spared;  ///< These nodes stay alone.
  std::uint64_t seed = 0;
};

/// Label propagation under a size limit. Where many nodes are left alone, such as the leaves of a
/// hub, they are then grouped by the neighbour that they share.
[[nodiscard]] Clustering find_clusters(const Level& level, const Goal& goal,
                                       const ClusterRule& rule, const Context& context);

}  // namespace cutset::partitioning
