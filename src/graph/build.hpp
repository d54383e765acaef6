#pragma once

#include "base/context.hpp"
#include "cutset/build.hpp"
#include "graph/records.hpp"

namespace cutset {

/// The graph with its own copy of whatever `borrow_graph` left in the caller's arrays.
[[nodiscard]] Graph owning(GraphData data, const Context& context);

/// `make_graph` with a step of the caller's, which may name the nodes and change the ends of the
/// records, and which returns the number of nodes.
[[nodiscard]] Graph make_graph(const EdgeList& edges,
                               FunctionRef<NodeId(GraphData&, Records&)> number,
                               const BuildOptions& options, const Context& context);

}  // namespace cutset
