#pragma once

#include "flow/cut.hpp"
#include "graph/union_find.hpp"

namespace cutset::cuts {

/// Up to here, every cut has a single node on one side.
constexpr NodeId kTrivialNodes = 3;

/// A connected graph, contracted step by step, and the lightest cut seen on the way.
class Reduction {
 public:
  /// Only cuts lighter than `bound` are of interest.
  Reduction(const Adjacency& graph, double bound, const Context& context)
      : original_(graph), context_(context), best_{bound} {}

  [[nodiscard]] const Adjacency& graph() const {
    return merged_.count == 0 ? original_ : contracted_;
  }
  [[nodiscard]] double bound() const { return best_.weight; }

  /// Takes a cut of `graph()`.
  void offer(Cut cut);
  void merge(Clustering groups);

  /// Tries each single node as a cut, and contracts edges that a lighter cut can do without, for as
  /// long as that pays. Returns whether a lighter cut may remain in `graph()`.
  bool simplify();

  /// Tries the cuts of a maximum-adjacency scan. Returns whether that let the graph shrink.
  bool scan();

  /// The best cut, in the nodes of the original graph.
  [[nodiscard]] Cut finish() && { return std::move(best_); }

 private:
  const Adjacency& original_;
  const Context& context_;
  Adjacency contracted_;
  Clustering merged_;  // The original nodes that each node of `contracted_` holds.
  Cut best_;
};

}  // namespace cutset::cuts
