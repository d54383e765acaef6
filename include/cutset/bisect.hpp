#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "cutset/score.hpp"

namespace cutset {

enum class BisectObjective { kNcut, kRatio, kQuotient };
constexpr auto choice_names(BisectObjective /*tag*/) { return words("ncut", "ratio", "quotient"); }

/// Where to split the Fiedler vector: at the best threshold, at 0, or into halves.
enum class Split { kSweep, kSign, kMedian };
constexpr auto choice_names(Split /*tag*/) { return words("sweep", "sign", "median"); }

struct BisectOptions {
  BisectObjective objective = BisectObjective::kNcut;
  Split split = Split::kSweep;
  double min_share = 0;  ///< The least share of the nodes, or of their weight, on each side.
  bool refine = true;
  Effort effort = Effort::kDefault;
  std::uint64_t seed = 0;
};

struct Bisection : Partition {
  BisectOptions options;
  NodeId components = 1;            ///< With more than one, the cut is between components.
  std::vector<double> eigenvalues;  ///< 0 and λ₂.
  std::vector<double> residuals;
  Array<double> fiedler;  ///< In node order.
  /// The objective when the i + 1 lowest Fiedler values form one side, for i < nodes - 1.
  Array<double> sweep;
  NodeId split_rank = 0;   ///< How many nodes lie below the threshold that was chosen.
  double split_score = 0;  ///< The objective at that threshold, before refinement.
  /// No split into ⌊n/2⌋ and ⌈n/2⌉ nodes cuts less. Known under the combinatorial Laplacian.
  std::optional<double> even_cut_bound;
};

/// Cuts the graph in two along its Fiedler vector, then refines the cut on the objective itself.
/// Part 0 holds the first node. Throws InvalidArgument for fewer than two nodes or a `min_share`
/// that it finds no way to meet, and NotConverged as `spectrum` does.
[[nodiscard]] Bisection bisect(const Graph& graph, const BisectOptions& options = {},
                               const Execution& execution = {});

[[nodiscard]] Summary summarize(const Graph& graph, const Bisection& result);

}  // namespace cutset
