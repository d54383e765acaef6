#pragma once

#include "partition/coarsening.hpp"

namespace cutset::partitioning {

/// Adds levels until there is one node for each part, by the merges that lower the sum of ratios
/// most. Clusters with a low ratio stay as they are, however small.
void agglomerate(Hierarchy& hierarchy, const Goal& goal, const Context& context);

/// The `count` nodes whose edges weigh least for their mass.
[[nodiscard]] Array<NodeId> best_separated(const Level& level, const Goal& goal, NodeId count,
                                           const Context& context);

}  // namespace cutset::partitioning
