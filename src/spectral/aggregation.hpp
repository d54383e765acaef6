#pragma once

#include "graph/hierarchy.hpp"

namespace cutset::multigrid {

/// Its Laplacian is the Galerkin operator of the nodes that it was made of.
struct Level {
  Adjacency graph;
  Array<double> volume;  ///< The degrees; after `merged`, the sums of the members' volumes.
  Array<double> mass;

  [[nodiscard]] Level merged(const Merger& merger) const {
    return {merger.edges(graph), merger.sums(volume), merger.sums(mass)};
  }
};

/// Groups strongly tied nodes of the coarsest level, which is connected, into those of a new one.
void add_aggregates(Hierarchy<Level>& levels, const Context& context);

}  // namespace cutset::multigrid
