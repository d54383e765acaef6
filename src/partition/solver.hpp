#pragma once

#include "cutset/partition.hpp"
#include "partition/parts.hpp"

namespace cutset::partitioning {

/// Labels that meet the goal, with connected parts if the options ask for that. Lower limits that
/// are out of reach are approached. A `start`, unless empty, is refined and combined with the
/// search's own answer. Throws InvalidArgument if there are no such labels or none were found.
[[nodiscard]] Array<NodeId> solve(const Level& level, const Goal& goal,
                                  const PartitionOptions& options, std::span<const NodeId> start,
                                  const Context& context);

}  // namespace cutset::partitioning
