#pragma once

#include "spectral/matrix.hpp"
#include "spectral/sliced_laplacian.hpp"

namespace cutset {

/// Solves Lx = b on the coarsest level, with the explicit inverse of L less its heaviest node.
class DirectSolver {
 public:
  DirectSolver() = default;
  /// `graph` is a contraction of the pencil's; the solver is for L + shift × M.
  DirectSolver(const Pencil& pencil, const Adjacency& graph, std::span<const double> mass,
               double shift, const Context& context);

  /// Panels are in the rows of `layout`.
  template <class Real>
  void solve(int lanes, const SliceLayout& layout, const Real* b, Real* x,
             const Context& context) const;

 private:
  Matrix inverse_;
};

}  // namespace cutset
