#pragma once

#include "base/context.hpp"
#include "partition/problem.hpp"

namespace cutset::partitioning {

/// How long a search between two parts goes on without gain.
struct Patience {
  double share = 0;  ///< Fruitless moves in a pass, over the nodes of the border.
  int passes = 1;
};

/// How far a band for flows reaches to each side of a border.
struct Band {
  int depth = 0;          ///< In edges.
  double share = 0;       ///< Of the side's nodes.
  double entries = 0;     ///< The most edge ends; 0 for no flows at all.
  int rounds = 1;         ///< Over all borders.
  double least_gain = 0;  ///< Flows that gain a smaller share are left out on the next levels.
};

/// How hard to refine each level.
struct Intensity {
  int sweeps = 0;               ///< Of annealing,
  double anneal_from = 0;       ///< on levels with at least this many cut edges a node.
  int rounds = 1;               ///< Of searches over all borders.
  bool revisits_coarse = true;  ///< Whether coarse levels get more than one of those.
  Patience patience;
  Band band;
  double coarse_work = kUnlimited;  ///< Coarse levels that cost more get fewer sweeps.
};

/// All that depends on the effort and on the kind of graph.
struct Plan {
  bool irregular = false;     ///< Whether degrees vary widely, as in social and web graphs.
  NodeId coarsest = 0;        ///< Coarsening stops at about this many nodes.
  NodeId deepest = 0;         ///< The same, in cycles that start from an answer.
  NodeId spared = 0;          ///< How many of the best separated nodes of a level join no cluster.
  double least_growth = 8.5;  ///< The largest cluster of a level, in its mean nodes.
  double least_tie = 0;       ///< See ClusterRule.
  double start_work = 0;      ///< Bisections are repeated while they cost less, in edge visits.
  NodeId first_sides = 6;     ///< The most that a bisection grows, to keep the best.
  int bisection_passes = 3;
  Intensity intensity;
  std::size_t population = 1;  ///< Cycles from scratch: a power of two.
  Band last_band;              ///< For the cycles that combine the last two answers.
};

[[nodiscard]] Plan make_plan(const Level& level, const Goal& goal, Effort effort,
                             const Context& context);

/// For the many small cycles that bisect the coarsest level of `whole`.
[[nodiscard]] Plan bisection_plan(const Plan& whole, const Level& coarsest);

}  // namespace cutset::partitioning
