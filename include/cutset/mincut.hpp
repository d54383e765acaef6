#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "cutset/score.hpp"

namespace cutset {

enum class MincutMethod { kExact, kKarger, kKargerStein };
constexpr auto choice_names(MincutMethod /*tag*/) {
  return words("exact", "karger", "karger-stein");
}

/// The random methods take `trials` or `failure`. With neither, they run until the chance of
/// failure is 1/nodes or one in a million, whichever is smaller.
struct MincutOptions {
  MincutMethod method = MincutMethod::kExact;
  std::optional<std::int64_t> trials;
  std::optional<double> failure;  ///< The accepted chance that a lighter cut exists.
  std::uint64_t seed = 0;
};

/// In a directed graph the weight is that of the arcs both ways.
struct CutEdge {
  NodeId source = 0;  ///< In part 0.
  NodeId target = 0;  ///< In part 1.
  double weight = 0;
};

/// The weight of the cut is `scores.cut`; `bound` says how sure it is that none is lighter.
struct MinimumCut : Partition {
  MincutMethod method = MincutMethod::kExact;
  std::vector<CutEdge> cut_edges;  ///< Those of positive weight, by source and then target.
  std::int64_t trials = 0;         ///< 0 for the exact method and for a disconnected graph.
  std::int64_t hits = 0;           ///< The trials that found a cut of this weight.
};

/// Finds the two-way cut of least weight; docs/mincut.md gives the methods. Part 0 holds the first
/// node. A disconnected graph gives 0. Memory: O(nodes + edges). Throws InvalidArgument for fewer
/// than two nodes, for `trials` or `failure` out of range, together or with the exact method, and
/// where the trials that a failure probability needs would take hours.
[[nodiscard]] MinimumCut mincut(const Graph& graph, const MincutOptions& options = {},
                                const Execution& execution = {});

/// Adds the keys `method`, `cut_edges` and, for the random methods, `trials` and `hits`.
[[nodiscard]] Summary summarize(const Graph& graph, const MinimumCut& result);

}  // namespace cutset
