#include "spectral/connected.hpp"

#include <fmt/core.h>

#include <cassert>
#include <cmath>

#include "flow/breadth_first.hpp"
#include "spectral/davidson.hpp"
#include "spectral/dense_eigen.hpp"
#include "spectral/faint_nodes.hpp"
#include "spectral/tuning.hpp"

namespace cutset {
namespace {

void solve_densely(const Pencil& pencil, Eigenpairs& pairs, const Context& context) {
  const int n = static_cast<int>(pencil.graph.nodes());
  const std::size_t k = pairs.values.size();
  std::vector<double> root(n);
  for (int u = 0; u < n; ++u) root[u] = std::sqrt(pencil.mass[u] / pencil.mass_unit);

  // M^-½ L M^-½, with the zero eigenvalue lifted above all others.
  const double lift = 3 * pencil.largest / pencil.total;
  Matrix matrix(n, n);
  with_view(pencil.graph, [&](const auto& view) {
    for (int u = 0; u < n; ++u) {
      double* const row = matrix[u];
      for (int v = 0; v < n; ++v) row[v] = lift * (root[u] * root[v]);
      row[u] += pencil.degree[u] / pencil.degree_unit / (root[u] * root[u]);
      for (const auto [v, weight] : view.neighbors(u))
        row[v] -= weight / pencil.degree_unit / (root[u] * root[v]);
    }
  });
  const DenseEigenpairs found = dense_eigenpairs(std::move(matrix), k - 1, context);
  pairs.vectors.assign(n * k, 0);
  for (std::size_t j = 1; j < k; ++j) {
    pairs.values[j] = found.values[j - 1] * pencil.eigenvalue_unit();
    for (int u = 0; u < n; ++u) pairs.vectors[u * k + j] = found.vectors[u][j - 1] / root[u];
  }
}

// Whether a ball around a node grows as in a social graph, where the eigenvalues may be large,
// rather than as in a mesh, where they cannot be.
bool grows_quickly(const View<false>& view, const Context& context) {
  const std::size_t enough = std::min<std::size_t>(kSpectralTuning.ball_nodes, view.nodes() / 2);
  BreadthFirst search(view, view.nodes() / 2, context);
  for (std::size_t nodes = 0; (nodes += search.frontier.size()) < enough;) {
    if (search.depth == kSpectralTuning.ball_radius) return false;
    search.spread(view, context);
  }
  return true;
}

// Runs the iteration under each preconditioner and in each precision that it needs.
class Iteration {
 public:
  Iteration(const Pencil& pencil, const Accuracy& accuracy, std::uint64_t seed, Eigenpairs& pairs,
            const Context& context)
      : pencil_(pencil),
        accuracy_(accuracy),
        pairs_(pairs),
        context_(context),
        goal_{.residual = accuracy.residual / pencil.eigenvalue_unit(),
              .relative_error = accuracy.relative_error,
              .seed = seed},
        try_polynomial_(grows_quickly(View<false>(pencil.graph), context)) {}

  // Single precision moves half the bytes and nearly always suffices; double carries on from it.
  bool converge() {
    constexpr double kLeastSingleResidual = 3e-7;
    constexpr double kMostSingleSpread = 1e8;
    constexpr int kAttempts = 4;
    if (goal_.residual >= kLeastSingleResidual && pencil_.spread <= kMostSingleSpread &&
        converge_in_single())
      return true;
    // Near the limits of rounding, the final check can disagree with the iteration's own.
    for (int attempt = 0; attempt < kAttempts; ++attempt) {
      if (iterate<double>().outcome != Outcome::kConverged) return false;
      certify(pencil_, pairs_, context_);
      if (accuracy_.met_by(pairs_)) return true;
      goal_.guarded = false;
    }
    return false;
  }

 private:
  // Rounding that parts the iteration's values from those of its vectors can also have mixed up
  // close eigenvalues, without showing in any residual.
  bool converge_in_single() {
    constexpr double kShareOfMargin = 0.02;
    const auto [outcome, none_missed] = iterate<float>();
    if (!none_missed) return false;
    const std::vector<double> believed = pairs_.values;
    certify(pencil_, pairs_, context_);
    const auto agree = [&](double first, double second) {
      return std::abs(first - second) <= kShareOfMargin * goal_.relative_error * second;
    };
    if (!std::ranges::equal(believed, pairs_.values, agree)) return false;
    goal_.guarded = false;
    return outcome == Outcome::kConverged && accuracy_.met_by(pairs_);
  }

  // The polynomial is tried first where it may do: the hierarchy costs many products to build.
  template <class Real>
  DavidsonResult iterate() {
    constexpr int kMostIterations =
        std::is_same_v<Real, float> ? kSpectralTuning.most_single_iterations : 5000;
    const int lanes = davidson_lanes(static_cast<int>(pairs_.values.size()) - 1);
    if (try_polynomial_) {
      goal_.most_iterations = kSpectralTuning.most_polynomial_iterations;
      const auto polynomial = make_polynomial<Real>(pencil_, lanes, context_);
      const DavidsonResult result = davidson(pencil_, *polynomial, goal_, pairs_, context_);
      if (result.outcome != Outcome::kGaveUp) return result;
      try_polynomial_ = false;
    }
    goal_.most_iterations = kMostIterations;
    const auto multigrid = make_multigrid<Real>(pencil_, lanes, context_);
    return davidson(pencil_, *multigrid, goal_, pairs_, context_);
  }

  const Pencil& pencil_;
  const Accuracy& accuracy_;
  Eigenpairs& pairs_;
  const Context& context_;
  DavidsonGoal goal_;
  bool try_polynomial_;
};

// The hint, less its mean and scaled to the pencil's units, as the second of two vectors.
Array<double> start_from(const Pencil& pencil, std::span<const double> hint,
                         const Context& context) {
  Eigenpairs start{{0, 0}, {}, tabulate<double>(context, 2 * hint.size(), [&](std::size_t i) {
                     return hint[i / 2];
                   })};
  certify(pencil, start, context);
  for_each_index(context, start.vectors.size(),
                 [&](std::size_t i) { start.vectors[i] *= std::sqrt(pencil.mass_unit); });
  return std::move(start.vectors);
}

// A dense solver misses nothing, so its residuals bound its errors. An iteration vouches only for
// the relative error. Far below the largest eigenvalue, rounding may hide one from either.
void add_lower_bounds(const Pencil& pencil, double relative_error, bool dense, Eigenpairs& pairs) {
  constexpr double kRounding = 1e-14;
  const double largest = pencil.largest * pencil.eigenvalue_unit();
  for (std::size_t j = 0; j < pairs.values.size(); ++j) {
    const double value = pairs.values[j];
    const double error = dense ? pairs.residuals[j] + kRounding * largest : relative_error * value;
    const bool seen = dense || value >= kLeastResolved * largest;
    pairs.lower_bounds.push_back(seen ? std::max(value - error, 0.0) : 0);
  }
}

}  // namespace

Eigenpairs connected_eigenpairs(const Pencil& pencil, int k, const Accuracy& accuracy,
                                std::uint64_t seed, std::span<const double> hint,
                                const Context& context) {
  assert(hint.empty() || k == 2);
  Eigenpairs pairs{std::vector<double>(k)};
  const bool dense =
      pencil.graph.nodes() <= kSpectralTuning.dense_nodes + 2 * davidson_capacity(k - 1);
  if (dense) {
    solve_densely(pencil, pairs, context);
    certify(pencil, pairs, context);
  } else if (!hint.empty()) {
    pairs.vectors = start_from(pencil, hint, context);
  }
  if (dense ? accuracy.met_by(pairs)
            : Iteration(pencil, accuracy, seed, pairs, context).converge()) {
    settle_faint_nodes(pencil, accuracy, pairs, context);
    add_lower_bounds(pencil, accuracy.relative_error, dense, pairs);
    return pairs;
  }
  throw NotConverged(
      fmt::format("the eigenvectors did not converge to a residual of {:.3g}; rounding in double "
                  "precision may not allow so small a one on this graph",
                  accuracy.residual));
}

}  // namespace cutset
