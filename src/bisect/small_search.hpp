#pragma once

#include "partition/two_way.hpp"

namespace cutset {

/// Improves `start`, which is empty or keeps the goal's share, by branch and bound. That gives the
/// optimum up to 18 nodes, and often beyond; a graph of more than 64 is not searched.
[[nodiscard]] Array<NodeId> search_small_graph(const Adjacency& graph, const TwoWayGoal& goal,
                                               Array<NodeId> start);

}  // namespace cutset
