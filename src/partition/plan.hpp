#pragma once

#include "partition/problem.hpp"

namespace cutset::partitioning {

/// What the tuning comes to for one graph, goal and effort.
struct Plan {
  bool irregular = false;  ///< Whether degrees vary widely, as in social and web graphs.
  double work = 0;         ///< Of one pass over the input.
  NodeId coarsest = 0;     ///< Coarsening stops at about this many nodes.
  NodeId deepest = 0;      ///< The same, in cycles that start from an answer.
  NodeId spared = 0;       ///< How many of the best separated nodes of a level join no cluster.
  double least_tie = 0;    ///< See ClusterRule.
  Intensity intensity;
  Band band;
  std::size_t population = 1;  ///< Cycles from scratch: a power of two.
  Band last_band;              ///< For the cycles that combine the last two answers.
};

[[nodiscard]] Plan make_plan(const Level& level, const Goal& goal, Effort effort,
                             const Context& context);

/// For the many small cycles that bisect the coarsest level of `whole`.
[[nodiscard]] Plan bisection_plan(const Plan& whole, const Level& coarsest);

}  // namespace cutset::partitioning
