#pragma once

#include "base/parallel.hpp"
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

  [[nodiscard]] std::size_t size() const { return sources.size(); }

  /// Calls list(u, add) for each node, more than once. It calls add(source, target, weight).
  template <class List>
  void append(NodeId nodes, const Context& context, const List& list) {
    Array<EdgeId> starts = filled<EdgeId>(context, nodes + 1, 0);
    const auto count = [&](NodeId u) { list(u, [&](NodeId, NodeId, double) { ++starts[u]; }); };
    for_each_index(context, nodes, count, kNodeGrain);
    counts_to_offsets(context, starts);
    const std::size_t before = size();
    for (Array<NodeId>* ends : {&sources, &targets}) ends->resize(before + starts.back());
    weights.resize(size());
    const auto fill = [&](NodeId u) {
      list(u, [&](NodeId source, NodeId target, double weight) {
        const std::size_t i = before + starts[u]++;
        std::tie(sources[i], targets[i], weights[i]) = std::tuple(source, target, weight);
      });
    };
    for_each_index(context, nodes, fill, kNodeGrain);
  }

  /// With the nodes, the loops and the directedness of `original`.
  [[nodiscard]] Graph in_place_of(const Graph& original, const Context& context) && {
    append(original.data().loops.size(), context, [&](NodeId u, const auto& add) {
      if (original.loop(u) > 0) add(u, u, original.loop(u));
    });
    return make_graph({original.nodes(), sources, targets, weights},
                      {.directed = original.directed(), .repeats = Repeats::kSum},
                      {.threads = context.threads()});
  }
};

}  // namespace cutset::community
