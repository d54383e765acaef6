#pragma once

#include "partition/parts.hpp"

namespace cutset::partitioning {

/// Moves nodes out of the parts that are too heavy and then into those that are too light, those
/// first that add the least cut for their weight. With unit weights this always ends within the
/// limits, if any partition does.
void rebalance(Parts& parts, const Context& context);

/// The same, and quicker for knowing about how much cut each node's move adds at least.
using LeastLoss = FunctionRef<double(NodeId)>;
void rebalance(Parts& parts, LeastLoss least_loss, const Context& context);

/// Gives each empty part the node that is cheapest to cut off. Needs as many nodes as parts.
void fill_empty_parts(Parts& parts);

}  // namespace cutset::partitioning
