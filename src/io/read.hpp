#pragma once

// The steps of `read`, which Python takes one by one, since its graph or its nodes may be in
// memory.

#include <string>

#include "cutset/io.hpp"
#include "io/nodes/node_list.hpp"
#include "io/text/input.hpp"

namespace cutset::io {

struct GraphFile {
  Graph graph;
  NodeOrder order;  ///< That it takes with a table of nodes.
};

/// Without what `options.nodes` and `options.node_weights` add.
[[nodiscard]] GraphFile read_graph_file(const std::string& path, const ReadOptions& options,
                                        const Context& context, const Limits& limits = {});

[[nodiscard]] Joined join_nodes_file(GraphFile file, const ReadOptions& options,
                                     const Context& context, const Limits& limits = {});

/// From the file `options.node_weights`, or where there is none from the attribute of that name.
[[nodiscard]] Graph with_node_weights(Graph graph, const ReadOptions& options,
                                      const Context& context, const Limits& limits = {});

}  // namespace cutset::io
