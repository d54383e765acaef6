#pragma once

#include "cutset/graph.hpp"
#include "cutset/summary.hpp"

namespace cutset {

struct GraphInfo {
  NodeId components = 0;
  NodeId largest_component = 0;  ///< Its number of nodes.
  NodeId isolated_nodes = 0;
  NodeId loops = 0;
  NodeId min_neighbors = 0;
  NodeId max_neighbors = 0;
};

/// Counts components (weak ones if directed) and neighbours. Cost: O(nodes + edges).
[[nodiscard]] GraphInfo info(const Graph& graph, const Execution& execution = {});

/// What every command says of its input: the `graph` key, one line, and the reader's notes.
[[nodiscard]] Summary summarize_input(const Graph& graph, const GraphInfo& info);
[[nodiscard]] Summary summarize(const Graph& graph, const GraphInfo& info);

}  // namespace cutset
