#pragma once

// A chain is a run of nodes with at most two neighbours, from one junction to another or to a dead
// end. Roads and grids of lines are mostly chains. Multigrid solves them exactly, and takes the
// junctions as its next level.

#include <vector>

#include "spectral/aggregation.hpp"
#include "spectral/level.hpp"

namespace cutset {

struct Chains {
  /// Each junction with the chains that start at it. Between two junctions, the weights of a chain
  /// combine as conductances in series do.
  Aggregates junctions;
  /// For the first node of a chain, the junction that it starts at; otherwise kNoNode.
  Array<NodeId> start;
};

[[nodiscard]] bool mostly_chains(const Adjacency& graph, const Context& context);
[[nodiscard]] Chains find_chains(const Adjacency& graph, const Context& context);

template <class Real>
class ChainSolver {
 public:
  /// `start` is that of the graph's Chains.
  ChainSolver(const Pencil& pencil, const Adjacency& graph, std::span<const NodeId> start,
              const Level<Real>& level, const Context& context);

  /// Makes Lx = b hold on the chains, for the x that the junctions have.
  void solve(int lanes, const Real* b, Real* x, const Context& context) const;

 private:
  // A row of the factors of a chain's tridiagonal matrix.
  struct Step {
    NodeId row;
    Real own;
    Real previous;
    Real next;
  };
  struct Chain {
    NodeId first_row;  // Of the junction before it.
    NodeId last_row;   // Of the junction after it.
    NodeId length;
  };
  struct Task {
    std::vector<Chain> chains;
    std::vector<Step> steps;
  };

  std::vector<Task> tasks_;
};

}  // namespace cutset
