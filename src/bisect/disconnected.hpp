#pragma once

// What stands in for the Fiedler vector of a graph with several components.

#include "graph/union_find.hpp"
#include "partition/two_way.hpp"

namespace cutset {

/// Sides that cut nothing and are as even as can be; empty if they do not keep the goal's share.
[[nodiscard]] Array<NodeId> deal_components(const Clustering& pieces, const TwoWayGoal& goal,
                                            const Context& context);

/// The eigenvector of 0 that is constant on each of these sides, and negative on side 0.
[[nodiscard]] Array<double> vector_of_sides(std::span<const NodeId> sides,
                                            std::span<const double> mass, const Context& context);

/// For when a component must be cut. Its own Fiedler vector lies in the middle, and each other
/// component at one end, all chosen to give the best threshold that keeps the share.
[[nodiscard]] Array<double> order_along_a_component(const Adjacency& graph,
                                                    const Clustering& pieces,
                                                    const TwoWayGoal& goal, const Context& context);

}  // namespace cutset
