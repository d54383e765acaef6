#pragma once

#include "cutset/partition.hpp"
#include "partition/parts.hpp"

namespace cutset::partitioning {

/// Labels that meet the goal, or come as near to its lower limits as was found possible, with
/// connected parts if the options ask for that. They are refined from `start` unless that is empty.
/// Throws InvalidArgument if there are none or none was found.
[[nodiscard]] Array<NodeId> solve(const Level& level, const Goal& goal,
                                  const PartitionOptions& options, std::span<const NodeId> start,
                                  const Context& context);

}  // namespace cutset::partitioning
