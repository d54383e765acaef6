#pragma once

#include "base/context.hpp"
#include "cutset/graph.hpp"

namespace cutset::community {

struct Evened {
  Graph graph;
  /// The same with the logarithms spread a little. The fit sets each node's heavy edges off against
  /// light ones, and `graph` would beat a plain shuffle of its weights by that alone.
  Graph to_shuffle;
  Graph flat;  ///< The same with all weights equal.
};

/// The graph with each weight w divided by xᵤxᵥ, where a node's factor x says how much heavier its
/// edges are than others; when directed it has one as a source and one as a target. Loops and the
/// total weight stay as they are. The graph must have weights.
///
/// The factors are those of a random-effects model of log w, so they count only as far as a node's
/// edges are alike. Its strength would not do: that grows with the number of edges, and one heavy
/// edge makes both its ends strong.
[[nodiscard]] Evened without_node_factors(const Graph& graph, const Context& context);

}  // namespace cutset::community
