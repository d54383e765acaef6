#pragma once

#include <memory>

#include "base/random.hpp"
#include "graph/union_find.hpp"

namespace cutset::cuts {

/// Karger's process on a connected graph: draw an edge between two groups, with a chance in
/// proportion to its weight, and merge them. Parallel edges stay apart. One thread uses it;
/// copies share the list of edges.
class RandomContraction {
 public:
  explicit RandomContraction(const Adjacency& graph);

  /// Makes each node a group of its own.
  void restart();
  /// The groups at the ends of a random edge, each named by its lowest node. Two must be left.
  [[nodiscard]] std::pair<NodeId, NodeId> draw(Random& random);
  void merge(NodeId first, NodeId second) {
    parent_[std::max(first, second)] = std::min(first, second);
    --groups_left_;
  }

  /// The shared UnionFind would make a trial a third slower.
  NodeId find(NodeId u) {
    while (parent_[u] != parent_[parent_[u]]) u = parent_[u] = parent_[parent_[u]];
    return parent_[u];
  }

  [[nodiscard]] NodeId nodes() const { return parent_.size(); }
  [[nodiscard]] NodeId groups_left() const { return groups_left_; }
  [[nodiscard]] double total_weight() const {
    return all_->running_weight.empty() ? all_->edges.size() : all_->running_weight.back();
  }
  [[nodiscard]] double weight_between_groups();
  [[nodiscard]] Clustering groups();

 private:
  struct Edge {
    NodeId source;
    NodeId target;
    double weight;
  };

  /// Edges to draw from; some may have come to lie inside a group.
  struct Urn {
    Array<Edge> edges;
    Array<double> running_weight;  ///< Empty when all weights are 1.
    Array<std::size_t> guide;      ///< The edge at which each equal share of the weight starts.

    void add_up_weights();
    [[nodiscard]] const Edge& draw(Random& random) const;
  };

  void drop_inner_edges();

  std::shared_ptr<const Urn> all_;
  Urn remaining_;
  bool dropped_ = false;  ///< Whether this run has moved on from `all_` to `remaining_`.
  std::size_t misses_ = 0;
  Array<NodeId> parent_;
  NodeId groups_left_ = 0;
};

}  // namespace cutset::cuts
