#pragma once

#include <cstdint>
#include <vector>

#include "cutset/graph.hpp"
#include "cutset/summary.hpp"

namespace cutset {

/// Lx = λDx, or Lx = λx.
enum class Laplacian { kNormalized, kCombinatorial };
constexpr auto choice_names(Laplacian /*tag*/) { return words("normalized", "combinatorial"); }

struct SpectrumOptions {
  std::optional<int> k;  ///< By default 6, or the number of nodes if that is less.
  Laplacian laplacian = Laplacian::kNormalized;
  double tol = 1e-6;  ///< The limit on residuals; times the mean degree when combinatorial.
  std::uint64_t seed = 0;
};

struct Spectrum {
  Laplacian laplacian = Laplacian::kNormalized;
  std::vector<double> eigenvalues;  ///< Ascending, with every copy of a repeated one.
  std::vector<double> residuals;    ///< ‖Lx − λDx‖ in the D⁻¹ norm, or ‖Lx − λx‖.
  /// k values for each node in turn. Vectors are orthonormal, in the D inner product if normalized.
  Array<double> vectors;
  int iterations = 0;
};

/// The k smallest eigenpairs, with one zero for each component; docs/spectrum.md gives the method.
/// Memory: O(edges + k nodes). Throws InvalidArgument unless 1 ≤ k ≤ nodes and 0 < tol < 1, and
/// NotConverged rather than return a less accurate answer.
[[nodiscard]] Spectrum spectrum(const Graph& graph, const SpectrumOptions& options = {},
                                const Execution& execution = {});

[[nodiscard]] Summary summarize(const Graph& graph, const Spectrum& result);

}  // namespace cutset
