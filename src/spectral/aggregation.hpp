#pragma once

#include <span>

#include "graph/union_find.hpp"

namespace cutset {

struct Aggregates {
  Clustering clusters;
  Adjacency graph;  ///< Contracted; its Laplacian is the Galerkin operator of the aggregates.
  Array<double> mass;
};

/// Groups strongly tied nodes of a connected graph into the nodes of the next multigrid level.
[[nodiscard]] Aggregates aggregate(const Adjacency& graph, std::span<const double> degree,
                                   std::span<const double> mass, const Context& context);

}  // namespace cutset
