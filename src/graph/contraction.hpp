#pragma once

#include <span>

#include "graph/grouping.hpp"

namespace cutset {

/// The graph with one node for each group: edges between two groups add up, and those inside one
/// vanish. `grouping` is group_by(labels), or lists only the groups whose rows are wanted. Rows are
/// in order of first appearance, and the two copies of a weight may differ by rounding. Cost:
/// O(nodes + edges).
[[nodiscard]] Adjacency contract(const Adjacency& graph, std::span<const NodeId> labels,
                                 const Grouping& grouping, const Context& context);

}  // namespace cutset
