#pragma once

// A value for each node: from a table that names the nodes, or from one line a node in their order.

#include <string_view>
#include <vector>

#include "cutset/io.hpp"
#include "io/text/input.hpp"

namespace cutset::io {

/// Throws BadRecord for nodes that are missing or unknown, unless `partial`.
[[nodiscard]] Labelling read_labels(Input& input, const Graph& graph, const ReadOptions& options,
                                    bool partial);

[[nodiscard]] Array<double> read_node_weights(Input& input, const Graph& graph,
                                              const ReadOptions& options);

}  // namespace cutset::io
