#include "score/summary.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/say.hpp"
#include "base/wording.hpp"
#include "bisect/objective.hpp"
#include "cutset/bisect.hpp"
#include "cutset/spectrum.hpp"

namespace cutset {

Summary summarize(const Graph& graph, const Bisection& result) {
  constexpr double kTinyShare = 0.05;
  const BisectOptions& options = result.options;
  Summary summary = summarize_partition(result);
  summary.facts.insert(summary.facts.end(), {{"objective", name_of(options.objective)},
                                             {"eigenvalues", result.eigenvalues},
                                             {"residuals", result.residuals},
                                             {"split_score", result.split_score}});
  const Laplacian laplacian = laplacian_of(options.objective);
  const bool weighted =
      laplacian == Laplacian::kCombinatorial && !graph.data().node_weights.empty();
  summary.figures.push_back({"λ₂", rounded(result.eigenvalues[1]),
                             weighted ? "of Lx = λWx, with the node weights in W"
                                      : fmt::format("of the {} Laplacian", name_of(laplacian))});
  if (result.even_cut_bound) {
    summary.facts.emplace_back("even_cut_bound", *result.even_cut_bound);
    summary.figures.push_back(
        {"even split", rounded(*result.even_cut_bound), "no split into halves has a lighter cut"});
  }

  const bool whole_components = result.components > 1 && result.scores.cut == 0;
  if (whole_components) {
    summary.notes.emplace_back(fmt::format(
        "The graph is not connected, so nothing is cut: its {} are grouped as evenly as possible.",
        counted(result.components, "component")));
  } else if (result.components > 1) {
    summary.notes.emplace_back(
        "The graph is not connected, but whole components cannot give each side its share, so "
        "edges are cut.");
  }
  const NodeId smaller = std::min(result.sizes[0], result.sizes[1]);
  if (options.min_share == 0 && smaller < kTinyShare * graph.nodes())
    summary.notes.push_back(
        say("The smaller side has only {} ({:.2g}%). For a more even split, try {}{}.",
            counted(smaller, "node"), 100.0 * smaller / graph.nodes(), Option{"min_share", 0.1},
            whole_components ? say(" or {}", flag("largest_component")) : ""));
  return summary;
}

}  // namespace cutset
