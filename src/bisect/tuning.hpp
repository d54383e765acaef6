#pragma once

#include "cutset/graph.hpp"

namespace cutset {

/// How hard `bisect` tries where a share is difficult to meet. The eigenvector and the refinement
/// have their own tuning.
inline constexpr struct BisectTuning {
  /// So many of the heaviest components are tried as the one to cut; each costs an eigenvector.
  std::size_t cut_components = 4;
  /// All sums of so many others tell which thresholds can keep the share; lighter ones fill gaps.
  std::size_t summed_components = 10;
  /// So many of those thresholds are tried, best first; each deals out all components.
  std::size_t fitted_thresholds = 8;
  /// Pairs of so many nodes, the cheapest to move, give millions of ways to make up a weight.
  std::size_t movers = 128;
  /// Each pair is tried with so many others, which bounds the time where many weights are equal.
  std::size_t partners = 16;
  /// Branch and bound seldom ends beyond so many nodes. The steps cover all splits of 18.
  NodeId searched_nodes = 64;
  int search_steps = 1 << 18;
  /// Halving is exact within these, which take up to a second or so and 200 MB.
  std::size_t enumerated_weights = 20;
  double most_subset_sum = 1e8;
  double most_bit_operations = 2e10;
} kBisectTuning;

}  // namespace cutset
