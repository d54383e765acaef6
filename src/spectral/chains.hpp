#pragma once

// A chain is a run of nodes with at most two neighbours, from one junction to another or to a dead
// end. Roads and grids of lines are mostly chains. Multigrid solves them exactly, and takes the
// junctions as its next level.

#include <vector>

#include "spectral/aggregation.hpp"
#include "spectral/sliced_laplacian.hpp"

namespace cutset::multigrid {

[[nodiscard]] bool mostly_chains(const Adjacency& graph, const Context& context);

/// Adds the level of the junctions, each with the chains that start at it: what remains of
/// L + shift M when the chains are eliminated. Returns for the first node of each chain the
/// junction that it starts at, and kNoNode for all others.
[[nodiscard]] Array<NodeId> add_junctions(Hierarchy<Level>& levels, double shift,
                                          const Context& context);

template <class Real>
class ChainSolver {
 public:
  /// `start` and `junction_of` are from `add_junctions`, and `coarse` lays out its junctions.
  ChainSolver(const Pencil& pencil, const Adjacency& graph, std::span<const NodeId> start,
              std::span<const NodeId> junction_of, const SlicedLaplacian<Real>& laplacian,
              const SliceLayout& coarse, const Context& context);

  /// Makes Lx = b hold on the chains, for the x that the junctions have.
  void solve(int lanes, const Real* b, Real* x, const Context& context) const;
  /// Gives the next level b − product at the junctions. On the chains that is only rounding, which
  /// would swamp a weakly tied junction.
  void restrict_residual(int lanes, const Real* b, const Real* product, Real* coarse,
                         const Context& context) const;
  /// Gives the junctions the next level's values.
  void prolong(int lanes, const Real* coarse, Real* x, const Context& context) const;

 private:
  // A row of the factors of a chain's tridiagonal matrix.
  struct Step {
    NodeId row;
    Real own;
    Real previous;
    Real next;
  };
  struct Chain {
    NodeId start_row;  // Of the junction before it.
    NodeId end_row;    // Of the junction after it.
    NodeId length;
  };
  struct Task {
    std::vector<Chain> chains;
    std::vector<Step> steps;
  };

  std::vector<Task> tasks_;
  Array<NodeId> junction_rows_;  // For each row of the next level; kNoNode if it has no node.
};

}  // namespace cutset::multigrid
