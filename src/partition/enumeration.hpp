#pragma once

#include "partition/parts.hpp"

namespace cutset::partitioning {

/// Whether there are at most so many ways to divide the nodes among the parts.
[[nodiscard]] bool has_few_partitions(NodeId nodes, NodeId parts, double most);

/// Tries them all. Of those within the upper limits, it returns the best of those that come nearest
/// to the lower ones; it is empty if there is none.
[[nodiscard]] Array<NodeId> best_of_all(const Level& level, const Goal& goal, bool connected,
                                        const Context& context);

}  // namespace cutset::partitioning
