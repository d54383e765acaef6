#pragma once

#include "partition/parts.hpp"

namespace cutset::partitioning {

/// Merges nodes until there is one for each part, by the merges that lower the sum of ratios most.
/// Clusters with a low ratio stay as they are, however small.
[[nodiscard]] Parts agglomerate(const Level& level, const Goal& goal, const Context& context);

/// The `count` nodes whose edges weigh least for their mass.
[[nodiscard]] std::vector<NodeId> best_separated(const Level& level, const Goal& goal, NodeId count,
                                                 const Context& context);

}  // namespace cutset::partitioning
