#pragma once

#include "base/context.hpp"
#include "cutset/graph.hpp"

namespace cutset {

/// The sum of each row.
[[nodiscard]] Array<double> degrees(const Adjacency& adjacency, const Context& context);

/// Each node's degree with its loop counted twice; out- plus in-degree when directed.
[[nodiscard]] Array<double> volumes(const Graph& graph, const Context& context);

/// Each node's first weight, or 1.
[[nodiscard]] Array<double> node_weights(const Graph& graph, const Context& context);

}  // namespace cutset
