#include "cutset/spectrum.hpp"

#include "base/parallel.hpp"
#include "base/recycling.hpp"
#include "base/require.hpp"
#include "base/wording.hpp"
#include "graph/volumes.hpp"
#include "spectral/eigenpairs.hpp"

namespace cutset {

Spectrum spectrum(const Graph& graph, const SpectrumOptions& options, const Execution& execution) {
  constexpr NodeId kDefaultPairs = 6;
  constexpr double kLeastTolerance = 1e-13;
  const int k = options.k.value_or(std::min(kDefaultPairs, graph.nodes()));
  require(graph.nodes() > 0, "the graph has no nodes");
  require_option(k >= 1 && k <= kMostEigenpairs, "k must be between 1 and {} eigenpairs, not {}",
                 kMostEigenpairs, k);
  require_option(options.tol >= kLeastTolerance && options.tol < 1,
                 "tol must be at least {} and below 1, not {}", kLeastTolerance, options.tol);
  require(static_cast<NodeId>(k) <= graph.nodes(), "k must be between 1 and the graph's {}, not {}",
          counted(graph.nodes(), "node"), k);

  const Context context(execution);
  Recycling recycling;
  const Array<double> mass = options.laplacian == Laplacian::kNormalized
                                 ? volumes(graph, context)
                                 : filled(context, graph.nodes(), 1.0);
  Eigenpairs pairs = smallest_eigenpairs(
      graph.adjacency(), mass, {k, options.laplacian, options.tol, options.seed}, context);
  return {options.laplacian, std::move(pairs.values), std::move(pairs.residuals),
          std::move(pairs.vectors), pairs.iterations};
}

Summary summarize(const Graph& /*graph*/, const Spectrum& result) {
  const std::vector<double>& values = result.eigenvalues;
  Summary summary;
  summary.facts = {{"laplacian", name_of(result.laplacian)},
                   {"eigenvalues", values},
                   {"residuals", result.residuals},
                   {"iterations", result.iterations}};
  summary.headline =
      fmt::format("The {} of {} (the {} Laplacian).", counted(values.size(), "smallest eigenvalue"),
                  result.laplacian == Laplacian::kNormalized ? "Lx = λDx" : "Lx = λx",
                  name_of(result.laplacian));
  Summary::Table& table = summary.tables.emplace_back();
  table.header = {"", "eigenvalue", "residual"};
  for (std::size_t j = 0; j < values.size(); ++j)
    table.rows.push_back({fmt::format("λ{}", j + 1), fmt::format("{:.6g}", values[j]),
                          fmt::format("{:.2g}", result.residuals[j])});
  if (values.size() > 1 && values[1] == 0)
    summary.notes.push_back(
        say("Each component has one zero. {} gives the spectrum of the largest.",
            flag("largest_component")));
  return summary;
}

}  // namespace cutset
