#pragma once

#include <atomic>

#include "base/parallel.hpp"
#include "cutset/graph.hpp"

namespace cutset {

/// Nodes numbered by the set that holds them; sets count from 0 in order of their first node.
struct Clustering {
  Array<NodeId> labels;
  NodeId count = 0;
};

/// Disjoint sets that many threads may join at once. A set's root is its lowest node, so the
/// outcome does not depend on the order of the joins.
class UnionFind {
 public:
  UnionFind(NodeId nodes, const Context& context)
      : parent_(tabulate<NodeId>(context, nodes, [](NodeId u) { return u; })) {}

  /// Starts from a forest in which no node's parent is above it.
  explicit UnionFind(Array<NodeId> parents) : parent_(std::move(parents)) {}

  NodeId find(NodeId u) {
    for (NodeId up = load(u); up != u; up = load(u)) {
      const NodeId further = load(up);
      if (further == up) return up;
      std::atomic_ref(parent_[u]).store(further, std::memory_order_relaxed);
      u = further;
    }
    return u;
  }

  /// Returns whether the two were apart.
  bool join(NodeId u, NodeId v) {
    while (true) {
      u = find(u);
      v = find(v);
      if (u == v) return false;
      if (u < v) std::swap(u, v);
      if (std::atomic_ref(parent_[u]).compare_exchange_weak(u, v, std::memory_order_relaxed))
        return true;
    }
  }

  /// Call when no join is under way.
  [[nodiscard]] Clustering sets(const Context& context) {
    const auto nodes = static_cast<NodeId>(parent_.size());
    Clustering sets{Array<NodeId>(nodes)};
    sets.count = scan<NodeId>(
        context, nodes, [&](NodeId u) { return parent_[u] == u; },
        [&](NodeId u, NodeId number) { sets.labels[u] = number; });
    for_each_index(context, nodes, [&](NodeId u) {
      if (const NodeId root = find(u); root != u) sets.labels[u] = sets.labels[root];
    });
    return sets;
  }

 private:
  NodeId load(NodeId u) { return std::atomic_ref(parent_[u]).load(std::memory_order_relaxed); }

  Array<NodeId> parent_;
};

}  // namespace cutset
