#include "spectral/connected.hpp"

#include <fmt/core.h>

#include <cmath>

#include "graph/view.hpp"
#include "spectral/davidson.hpp"
#include "spectral/dense_eigen.hpp"

namespace cutset {
namespace {

void solve_densely(const Pencil& pencil, Eigenpairs& pairs, const Context& context) {
  const int n = static_cast<int>(pencil.graph.nodes());
  const std::size_t k = pairs.values.size();
  std::vector<double> root(n);
  for (int u = 0; u < n; ++u) root[u] = std::sqrt(pencil.mass[u] / pencil.mean_mass);

  // M^-½ L M^-½, with the zero eigenvalue lifted above all others.
  const double lift = 3 * pencil.largest / n;
  Matrix matrix(n, n);
  with_view(pencil.graph, [&](const auto& view) {
    for (int u = 0; u < n; ++u) {
      double* const row = matrix[u];
      for (int v = 0; v < n; ++v) row[v] = lift * (root[u] * root[v]);
      row[u] += pencil.degree[u] / pencil.mean_degree / (root[u] * root[u]);
      for (const auto [v, weight] : view.neighbors(u))
        row[v] -= weight / pencil.mean_degree / (root[u] * root[v]);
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
bool grows_quickly(const Adjacency& graph) {
  constexpr std::size_t kBall = 2000;
  constexpr int kMostRounds = 6;
  const View<false> view(graph);
  const std::size_t enough = std::min<std::size_t>(kBall, view.nodes() / 2);
  std::vector<bool> seen(view.nodes());
  std::vector<NodeId> ball{view.nodes() / 2};
  seen[ball[0]] = true;
  std::size_t next = 0;
  for (int round = 0; round < kMostRounds; ++round)
    for (const std::size_t end = ball.size(); next < end; ++next)
      for (const auto neighbor : view.neighbors(ball[next])) {
        if (seen[neighbor.node]) continue;
        seen[neighbor.node] = true;
        ball.push_back(neighbor.node);
        if (ball.size() >= enough) return true;
      }
  return false;
}

// The polynomial is tried first where it may do, since the hierarchy costs many products to build.
template <class Real>
bool iterate(const Pencil& pencil, DavidsonGoal goal, bool& try_polynomial, Eigenpairs& pairs,
             const Context& context) {
  constexpr int kMostPolynomialIterations = 200;
  const int lanes = lanes_for(static_cast<int>(pairs.values.size()) - 1);
  if (try_polynomial) {
    DavidsonGoal cheap = goal;
    cheap.most_iterations = kMostPolynomialIterations;
    const auto polynomial = make_polynomial<Real>(pencil, lanes, context);
    const Outcome outcome = davidson(pencil, *polynomial, cheap, pairs, context);
    if (outcome != Outcome::kGaveUp) return outcome == Outcome::kConverged;
    try_polynomial = false;
  }
  const auto multigrid = make_multigrid<Real>(pencil, lanes, context);
  return davidson(pencil, *multigrid, goal, pairs, context) == Outcome::kConverged;
}

}  // namespace

Eigenpairs connected_eigenpairs(const Pencil& pencil, int k, const Accuracy& accuracy,
                                std::uint64_t seed, const Context& context) {
  constexpr NodeId kDenseNodes = 50;
  constexpr double kLeastSingleResidual = 3e-7;
  constexpr double kMostSingleSpread = 1e8;
  constexpr int kMostSingleIterations = 300;
  constexpr int kMostIterations = 5000;
  constexpr int kAttempts = 4;

  Eigenpairs pairs{std::vector<double>(k)};
  const auto accurate = [&] {
    certify(pencil, pairs, context);
    return std::all_of(pairs.residuals.begin(), pairs.residuals.end(),
                       [&](double residual) { return residual < accuracy.residual; });
  };
  if (pencil.graph.nodes() <= kDenseNodes + 2 * davidson_capacity(k - 1)) {
    solve_densely(pencil, pairs, context);
    if (accurate()) return pairs;
  } else {
    DavidsonGoal goal{accuracy.residual / pencil.eigenvalue_unit(), accuracy.relative_error,
                      kMostSingleIterations, seed};
    bool try_polynomial = grows_quickly(pencil.graph);
    // Single precision moves half the bytes and nearly always suffices; double carries on from it.
    if (goal.residual >= kLeastSingleResidual && pencil.spread <= kMostSingleSpread &&
        iterate<float>(pencil, goal, try_polynomial, pairs, context) && accurate())
      return pairs;
    goal.most_iterations = kMostIterations;
    // Near the limits of rounding, the final check can disagree with the iteration's own.
    for (int attempt = 0; attempt < kAttempts; ++attempt) {
      if (!iterate<double>(pencil, goal, try_polynomial, pairs, context)) break;
      if (accurate()) return pairs;
    }
  }
  throw NotConverged(
      fmt::format("the eigenvectors did not converge to a residual of {:.3g}; rounding in double "
                  "precision may not allow so small a one on this graph",
                  accuracy.residual));
}

}  // namespace cutset
