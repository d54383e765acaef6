#pragma once

#include "cutset/build.hpp"
#include "graph/view.hpp"

namespace cutset::community {

/// The rows in which each edge has its own weight: the arcs, if the graph is directed.
inline const Adjacency& own_rows(const Graph& graph) {
  return graph.directed() ? *graph.data().arcs : graph.adjacency();
}

/// Edges, or arcs, to take the place of a graph's own.
struct Records {
  Array<NodeId> sources;
  Array<NodeId> targets;
  Array<double> weights;

  void add(NodeId source, NodeId target, double weight) {
    sources.push_back(source);
    targets.push_back(target);
    weights.push_back(weight);
  }

  /// With the nodes, the loops and the directedness of `original`.
  [[nodiscard]] Graph in_place_of(const Graph& original, int threads) && {
    for (NodeId u = 0; u < original.nodes(); ++u)
      if (original.loop(u) > 0) add(u, u, original.loop(u));
    return make_graph({original.nodes(), sources, targets, weights},
                      {.directed = original.directed(), .repeats = Repeats::kSum},
                      {.threads = threads});
  }
};

}  // namespace cutset::community
