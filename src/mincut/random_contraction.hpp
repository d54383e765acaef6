#pragma once

#include "base/random.hpp"
#include "graph/union_find.hpp"

namespace cutset::cuts {

/// Karger's process on a connected graph: draw an edge between two groups, with a chance in
/// proportion to its weight, and merge them. Parallel edges stay apart. One thread uses it.
class RandomContraction {
 public:
  explicit RandomContraction(const Adjacency& graph);

  /// Starts from single nodes and merges until `groups` are left.
  void run(NodeId groups, Random& random);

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

    void add_up_weights();
    [[nodiscard]] const Edge& draw(Random& random) const;
  };

  NodeId find(NodeId u);
  void drop_inner_edges();

  Urn all_;
  Urn remaining_;
  bool dropped_ = false;  ///< Whether this run has moved on from `all_` to `remaining_`.
  Array<NodeId> parent_;
};

}  // namespace cutset::cuts
