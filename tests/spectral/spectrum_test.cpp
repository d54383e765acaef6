#include "cutset/spectrum.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

#include "base/random.hpp"
#include "spectral/eigenpairs.hpp"
#include "support/graphs.hpp"

namespace cutset::testing {
namespace {

using Values = std::vector<double>;
constexpr Laplacian kCombinatorial = Laplacian::kCombinatorial;
constexpr Laplacian kNormalized = Laplacian::kNormalized;

Values masses(const Graph& graph, Laplacian laplacian) {
  Values mass(graph.nodes(), laplacian == kNormalized ? 0 : 1);
  if (laplacian == kCombinatorial) return mass;
  for (NodeId u = 0; u < graph.nodes(); ++u) mass[u] = 2 * graph.loop(u);
  for (const auto& [u, v, weight] : edges_of(graph)) {
    mass[u] += weight;
    mass[v] += weight;
  }
  return mass;
}

// Checks the residuals and the orthonormality afresh, from the list of edges.
Spectrum checked_spectrum(const Graph& graph, const SpectrumOptions& options) {
  Spectrum result = spectrum(graph, options);
  const std::size_t k = result.eigenvalues.size();
  const Values mass = masses(graph, options.laplacian);
  const Edges edges = edges_of(graph);
  const double limit =
      options.tol * (options.laplacian == kNormalized ? 1 : 2 * graph.total_weight() / mass.size());
  const auto x = [&](NodeId u, std::size_t j) { return result.vectors[u * k + j]; };
  for (std::size_t j = 0; j < k; ++j) {
    Values product(graph.nodes());
    for (const auto& [u, v, weight] : edges) {
      product[u] += weight * (x(u, j) - x(v, j));
      product[v] += weight * (x(v, j) - x(u, j));
    }
    double norm = 0;
    for (NodeId u = 0; u < graph.nodes(); ++u)
      if (mass[u] > 0)
        norm += std::pow(product[u] - result.eigenvalues[j] * mass[u] * x(u, j), 2) / mass[u];
    EXPECT_LE(std::sqrt(norm), limit) << j;
    EXPECT_NEAR(std::sqrt(norm), result.residuals[j], limit / 100) << j;
    for (std::size_t i = 0; i <= j && result.eigenvalues[j] > 0; ++i) {
      double dot = 0;
      for (NodeId u = 0; u < graph.nodes(); ++u) dot += mass[u] * x(u, i) * x(u, j);
      EXPECT_NEAR(dot, i == j ? 1 : 0, 1e-5) << i << ", " << j;
    }
  }
  return result;
}

void expect_spectrum(const Graph& graph, Laplacian laplacian, int k, Values all) {
  std::sort(all.begin(), all.end());
  const Values found = checked_spectrum(graph, {k, laplacian}).eigenvalues;
  ASSERT_EQ(found.size(), k);
  for (int j = 0; j < k; ++j)
    EXPECT_NEAR(found[j], all[j], 1e-4 * std::max(all[j], 1e-11 * all.back()))
        << "pair " << j << " of " << k << ", " << graph.nodes() << " nodes, " << name_of(laplacian);
}

// Householder's reduction and Sturm counts in extended precision: nothing in common with the
// iterative solver. Returns the k smallest eigenvalues and then the largest.
Values dense_oracle(const Graph& graph, Laplacian laplacian, int k) {
  using Wide = long double;
  const int n = static_cast<int>(graph.nodes());
  const Values mass = masses(graph, laplacian);
  std::vector<std::vector<Wide>> a(n, std::vector<Wide>(n));
  for (const auto& [u, v, weight] : edges_of(graph)) {
    a[u][v] = a[v][u] = -weight / std::sqrt(Wide{mass[u]} * mass[v]);
    a[u][u] += Wide{weight} / mass[u];
    a[v][v] += Wide{weight} / mass[v];
  }
  std::vector<Wide> beside_squared(n);
  for (int c = 0; c + 1 < n; ++c) {
    std::vector<Wide> v = a[c];
    std::vector<Wide> p(n);
    for (int i = c + 1; i < n; ++i) beside_squared[c + 1] += v[i] * v[i];
    const Wide length = std::copysign(std::sqrt(beside_squared[c + 1]), v[c + 1]);
    if (length == 0) continue;
    v[c + 1] += length;
    const Wide half = length * v[c + 1];
    Wide along = 0;
    for (int i = c + 1; i < n; ++i) {
      for (int j = c + 1; j < n; ++j) p[i] += a[i][j] * v[j];
      along += (p[i] /= half) * v[i] / (2 * half);
    }
    for (int i = c + 1; i < n; ++i) p[i] -= along * v[i];
    for (int i = c + 1; i < n; ++i)
      for (int j = c + 1; j < n; ++j) a[i][j] -= v[i] * p[j] + p[i] * v[j];
  }
  Values values;
  for (int j = 0; j <= k; ++j) {
    Wide low = 0;
    Wide high = 2 + 2 * graph.total_weight();
    for (int step = 0; step < 100; ++step) {
      const Wide middle = (low + high) / 2;
      int below = 0;
      Wide pivot = 1;
      for (int i = 0; i < n; ++i) {
        pivot = a[i][i] - middle - beside_squared[i] / (pivot == 0 ? 1e-1000L : pivot);
        below += pivot < 0;
      }
      (below > (j < k ? j : n - 1) ? high : low) = middle;
    }
    values.push_back(static_cast<double>(low));
  }
  return values;
}

Values path_values(int nodes) {
  Values values(nodes);
  for (int j = 0; j < nodes; ++j)
    values[j] = 4 * std::pow(std::sin(std::numbers::pi * j / (2.0 * nodes)), 2);
  return values;
}

// Like a road map: each edge becomes a run of up to five, and every third gets a dead end beside
// it.
Graph drawn_out(const Graph& graph) {
  Edges edges;
  NodeId nodes = graph.nodes();
  int index = 0;
  for (auto [u, v, weight] : edges_of(graph)) {
    if (++index % 3 == 0) edges.push_back({v, nodes++});
    for (int step = 0; step < index % 5; ++step, u = nodes++) edges.push_back({u, nodes});
    edges.push_back({u, v});
  }
  return graph_of(nodes, edges);
}

TEST(Spectrum, GivesTheWorkedValue) {
  EXPECT_NEAR(spectrum(two_triangles()).eigenvalues[1], (11 - std::sqrt(73.0)) / 12, 1e-14);
}

TEST(Spectrum, MatchesPathsAndCycles) {
  for (const int nodes : {3, 40, 1000, 30000}) {
    Values around(nodes);
    for (int j = 0; j < nodes; ++j)
      around[j] = 2 * std::pow(std::sin(std::numbers::pi * j / nodes), 2);
    for (const int k : {2, std::min(nodes, 5)}) {
      expect_spectrum(path(nodes), kCombinatorial, k, path_values(nodes));
      expect_spectrum(cycle(nodes), kNormalized, k, around);
    }
  }
}

TEST(Spectrum, MatchesGrids) {
  for (const auto& [rows, columns] : {std::pair(4, 5), {60, 60}, {70, 71}}) {
    Values sums;
    for (const double down : path_values(rows))
      for (const double across : path_values(columns)) sums.push_back(down + across);
    for (const int k : {2, 3, 8, 20}) expect_spectrum(grid(rows, columns), kCombinatorial, k, sums);
  }
}

TEST(Spectrum, FindsEveryCopyOfARepeatedEigenvalue) {
  Values cube(1024);
  for (unsigned j = 0; j < cube.size(); ++j) cube[j] = 2 * std::popcount(j);
  for (const int k : {2, 11, 12, 58}) expect_spectrum(hypercube(10), kCombinatorial, k, cube);
  for (const int nodes : {9, 3000}) {
    Values ones(nodes, 1);
    ones[0] = 0;
    for (const Laplacian laplacian : {kNormalized, kCombinatorial})
      for (const int k : {2, 7}) expect_spectrum(star(nodes), laplacian, k, ones);
  }
  Values all_equal(300, 300);
  all_equal[0] = 0;
  expect_spectrum(clique(300), kCombinatorial, 5, all_equal);
}

TEST(Spectrum, MatchesADenseSolverOnRandomGraphs) {
  for (int seed = 0; seed < 240; ++seed) {
    // Every fourth graph is too large for the dense path.
    const NodeId nodes = seed % 4 == 0 ? 112 + seed % 23 : 2 + seed % 37;
    const auto weights = static_cast<Weights>(std::min(seed / 4 % 5, 3));
    const Graph graph =
        random_graph(nodes, nodes * (1 + seed % 7 / 2.0), weights, seed, seed % 3 > 0);
    const Laplacian laplacian = seed / 20 % 2 == 0 ? kNormalized : kCombinatorial;
    const int k = std::min<int>(nodes, 2 + seed % 11 * (seed % 11) / 14);
    SCOPED_TRACE(seed);
    expect_spectrum(graph, laplacian, k, dense_oracle(graph, laplacian, k));
  }
}

TEST(Spectrum, MatchesADenseSolverOnMeshesWithWildWeights) {
  for (int seed = 0; seed < 8; ++seed) {
    const Graph graph = reweighted(grid(11, 12), Weights::kTwelveOrders, seed);
    const Laplacian laplacian = seed % 2 == 0 ? kNormalized : kCombinatorial;
    expect_spectrum(graph, laplacian, 2 + seed, dense_oracle(graph, laplacian, 2 + seed));
  }
}

TEST(Spectrum, MatchesADenseSolverOnChains) {
  for (int seed = 0; seed < 16; ++seed) {
    const Graph roads = drawn_out(random_graph(36, 36 + seed, Weights::kUnit, seed));
    const Graph graph = reweighted(roads, static_cast<Weights>(seed % 4), seed);
    const Laplacian laplacian = seed / 4 % 2 == 0 ? kNormalized : kCombinatorial;
    const int k = 2 + seed % 5;
    SCOPED_TRACE(seed);
    expect_spectrum(graph, laplacian, k, dense_oracle(graph, laplacian, k));
  }
}

TEST(Spectrum, ConvergesOnChainsWhoseWeightsSpanHundredsOfOrders) {
  for (int seed = 0; seed < 12; ++seed) {
    const Graph roads = drawn_out(random_graph(300, 300 + 10 * seed, Weights::kUnit, seed));
    Edges edges = edges_of(reweighted(roads, Weights::kTwelveOrders, seed));
    for (Edge& edge : edges) edge.weight = std::pow(edge.weight, 2 + seed);
    EXPECT_LT(checked_spectrum(graph_of(roads.nodes(), edges), {3, kNormalized, 1e-9}).iterations,
              100);
  }
}

TEST(Spectrum, SolvesChainsInFewIterations) {
  EXPECT_LE(checked_spectrum(path(5000), {2}).iterations, 4);
}

TEST(Spectrum, ResolvesAWeakBridgeBesideLargerEigenvalues) {
  for (const double bridge : {1e-3, 1e-7, 1e-30}) {
    Edges edges = edges_of(side_by_side(grid(30, 20), grid(25, 20)));
    edges.push_back({0, 600, bridge});
    const Values found = checked_spectrum(graph_of(1100, edges), {3, kCombinatorial}).eigenvalues;
    EXPECT_NEAR(found[1], bridge * (1.0 / 600 + 1.0 / 500), 1e-2 * bridge / 300 + 1e-16);
    EXPECT_NEAR(found[2], path_values(30)[1], 1e-5);
  }
}

TEST(Spectrum, FindsAVectorOnATinyAppendage) {
  Edges edges = edges_of(side_by_side(scale_free(5000, 5, 1), clique(8)));
  edges.push_back({3, 5000});
  const Spectrum result = checked_spectrum(graph_of(5008, edges), {2});
  EXPECT_LT(result.eigenvalues[1], 1.0 / 56);
  EXPECT_GT(std::abs(result.vectors[2 * 5007 + 1]), 0.1);
}

// Ties the first node of `part`, which is added to the edges, to node `at`.
void hang(Edges& edges, NodeId& nodes, const Graph& part, double scale, NodeId at, double tie) {
  for (const auto& [u, v, weight] : edges_of(part))
    edges.push_back({nodes + u, nodes + v, weight * scale});
  edges.push_back({at, nodes, tie});
  nodes += part.nodes();
}

TEST(Spectrum, DoesNotTakeAFaintBridgeNodeForTheSecondEigenvector) {
  Edges edges = edges_of(side_by_side(clique(45), clique(45)));
  edges.insert(edges.end(), {{0, 90, 1e-6}, {45, 90, 1e-6}});
  const Graph graph = graph_of(91, edges);
  for (std::uint64_t seed = 0; seed < 20; ++seed)
    EXPECT_NEAR(spectrum(graph, {2, kCombinatorial, 1e-6, seed}).eigenvalues[1], 1e-6 / 45, 1e-12);
}

// Appendages of nearly one eigenvalue hang on a mesh or on a small world. Some are copies, some
// differ in size and weight, and at times all but the first are tied exactly alike.
Graph with_rival_appendages(Laplacian laplacian, std::uint64_t seed) {
  Random random(seed);
  const auto orders = [&](double least) { return std::pow(10, least * random.below(1000) / 1000); };
  const Graph host = random.below(2) == 0 ? grid(9, 10) : scale_free(90, 3, seed);
  Edges edges = edges_of(host);
  NodeId nodes = host.nodes();
  const double value = orders(-7) / 100;
  const double spread = orders(-3) / 3;
  const bool copies = random.below(2) == 0;
  const bool tied = random.below(2) == 0;
  for (NodeId i = 0, count = 2 + random.below(12); i < count; ++i) {
    const Graph part = clique(copies ? 3 : 2 + random.below(5));
    const double scale = copies ? 0.01 : orders(-4);
    const double mass = laplacian == kNormalized ? 2 * scale * part.total_weight() : part.nodes();
    const double lower = tied ? i == 0 : random.below(1000) / 1000.0;
    hang(edges, nodes, part, scale, copies ? 0 : random.below(host.nodes()),
         value * mass * (1 - spread * lower));
  }
  return graph_of(nodes, edges);
}

TEST(Spectrum, MissesNoneOfSeveralCloseEigenvalues) {
  for (int seed = 0; seed < 150; ++seed) {
    SCOPED_TRACE(seed);
    const Laplacian laplacian = seed % 2 == 0 ? kNormalized : kCombinatorial;
    const Graph graph = with_rival_appendages(laplacian, seed);
    const Values all = dense_oracle(graph, laplacian, 5);
    for (const int k : {2, 3 + seed % 3}) expect_spectrum(graph, laplacian, k, all);
    const Eigenpairs pairs = second_eigenpair(graph.adjacency(), masses(graph, laplacian),
                                              laplacian, seed, {}, Context());
    EXPECT_LE(pairs.lower_bounds[1], all[1]);
  }
}

TEST(Spectrum, StartsFromAHintAndLetsALowerScoreRefuteItsBound) {
  const Graph graph = grid(20, 30);
  const Values mass(graph.nodes(), 1);
  const auto solve = [&](const Values& hint) {
    return second_eigenpair(graph.adjacency(), mass, kCombinatorial, 0, hint, Context());
  };
  // Even the eigenvector of λ₃ does not hold it back.
  Values hint(graph.nodes());
  for (NodeId u = 0; u < graph.nodes(); ++u)
    hint[u] = 5 + std::cos(std::numbers::pi * (std::floor(u / 30.0) + 0.5) / 20);
  const double second = path_values(30)[1];
  EXPECT_NEAR(solve(hint).values[1], second, 1e-6 * second);
  for (NodeId u = 0; u < graph.nodes(); ++u)
    hint[u] = 5 + std::cos(std::numbers::pi * (u % 30 + 0.5) / 30);
  const Eigenpairs pairs = solve(hint);
  EXPECT_LT(pairs.iterations, solve({}).iterations);
  EXPECT_NEAR(spectral_bound(pairs, 2 * second), second, 2e-4 * second);
  EXPECT_EQ(spectral_bound(pairs, second / 2), 0);
}

TEST(Spectrum, GivesOutliersOfEveryOrderTheirNeighboursValues) {
  for (const NodeId rows : {3, 20}) {
    for (const double scale : {1.0, 1e200}) {
      Edges edges = edges_of(grid(rows, rows + 3));
      const NodeId bulk = rows * (rows + 3);
      const Values expected = spectrum(graph_of(bulk, edges), {3}).eigenvalues;
      for (Edge& edge : edges) edge.weight *= scale;
      const Values faint{1e-30, 1e-160, 1e-310, 5e-324};
      for (NodeId i = 0; i < faint.size(); ++i) edges.push_back({i, bulk + i, faint[i]});
      const Spectrum result = spectrum(graph_of(bulk + faint.size(), edges), {3});
      for (const int j : {1, 2}) {
        EXPECT_NEAR(result.eigenvalues[j], expected[j], 1e-6 * expected[j]);
        for (NodeId i = 0; i < faint.size(); ++i)
          EXPECT_NEAR(result.vectors[3 * (bulk + i) + j] * (1 - expected[j]) * std::sqrt(scale),
                      result.vectors[3 * i + j] * std::sqrt(scale), 1e-6);
      }
    }
  }
}

TEST(Spectrum, FindsTheEigenvalueOfAFaintGroup) {
  Edges edges = edges_of(grid(12, 13));
  NodeId nodes = 156;
  hang(edges, nodes, clique(2), 1e-300, 7, 2e-307);
  EXPECT_NEAR(spectrum(graph_of(nodes, edges), {2}).eigenvalues[1], 1e-7, 1e-12);
}

TEST(Spectrum, HasOneZeroForEachComponent) {
  const Graph graph = side_by_side(side_by_side(graph_of(2, {}), path(400)), path(300));
  Values values = path_values(400);
  for (const double value : path_values(300)) values.push_back(value);
  values.insert(values.end(), {0, 0});
  for (const int k : {1, 3, 4, 9}) expect_spectrum(graph, kCombinatorial, k, values);
  EXPECT_EQ(spectrum(graph_of(3, {})).eigenvalues, Values(3, 0));
}

TEST(Spectrum, SolvesManyComponentsAlikeOnAnyThreads) {
  Graph graph = path(500);
  Values values = path_values(500);
  for (NodeId nodes = 2; nodes < 400; nodes += 21) {
    graph = side_by_side(graph, path(nodes));
    values.append_range(path_values(nodes));
  }
  for (const int k : {7, 20, 32}) expect_spectrum(graph, kCombinatorial, k, values);
  EXPECT_TRUE(spectrum(graph, {32}, {1}).vectors == spectrum(graph, {32}, {7}).vectors);
}

TEST(Spectrum, LeavesSinglePrecisionWhenRoundingStallsIt) {
  EXPECT_LT(checked_spectrum(grid(30, 40), {80}).iterations, 30);
}

TEST(Spectrum, IsNotStalledByRoundingInLongRows) {
  EXPECT_LE(spectrum(clique(1500), {6}).iterations, 2);
}

TEST(Spectrum, MatchesADenseSolverWhereAllEigenvaluesCrowdTogether) {
  const Graph graph = reweighted(clique(140), Weights::kReal, 1);
  for (const Laplacian laplacian : {kNormalized, kCombinatorial})
    for (const int k : {2, 6})
      expect_spectrum(graph, laplacian, k, dense_oracle(graph, laplacian, k));
}

TEST(Spectrum, NoticesRoundingInsideALargeEigenspace) {
  Edges edges;
  for (NodeId u = 0; u < 60; ++u)
    for (NodeId v = 60; v < 260; ++v) edges.push_back({u, v});
  const Spectrum result = checked_spectrum(graph_of(260, edges), {19, kCombinatorial});
  EXPECT_NEAR(result.eigenvalues.back(), 60, 1e-6);
  EXPECT_LT(result.iterations, 60);
}

TEST(Spectrum, ReachesTheLeastToleranceOnAWheel) {
  Edges edges = edges_of(cycle(599));
  for (NodeId u = 0; u < 599; ++u) edges.push_back({u, 599});
  const Spectrum result = spectrum(graph_of(600, edges), {6, kCombinatorial, 1e-13});
  EXPECT_NEAR(result.eigenvalues[1], 3 - 2 * std::cos(2 * std::numbers::pi / 599), 1e-12);
}

TEST(Spectrum, FindsManyPairsBesideOutliersOfEveryDegree) {
  Edges edges = edges_of(grid(14, 15));
  for (NodeId i = 0; i < 12; ++i) edges.push_back({17 * i, 210 + i, std::pow(0.03, i + 1)});
  const Graph graph = graph_of(222, edges);
  expect_spectrum(graph, kCombinatorial, 20, dense_oracle(graph, kCombinatorial, 20));
}

TEST(Spectrum, AHeavyLoopDoesNotTightenTheTolerance) {
  for (const NodeId nodes : {30, 200}) {
    Edges edges = edges_of(path(nodes));
    edges.push_back({3, 3, 1e12});
    const Graph graph = graph_of(nodes, edges);
    expect_spectrum(graph, kNormalized, 4, dense_oracle(graph, kNormalized, 4));
  }
}

TEST(Spectrum, LoopsAddMassOnly) {
  EXPECT_DOUBLE_EQ(spectrum(graph_of(2, {{0, 1}, {0, 0, 1.5}})).eigenvalues[1], 1.25);
}

TEST(Spectrum, ScalesWithTheWeightsAndMeetsATightTolerance) {
  const Graph graph = reweighted(grid(30, 40), Weights::kReal, 1);
  const double value = checked_spectrum(graph, {2, kCombinatorial, 1e-11}).eigenvalues[1];
  for (const double scale : {1e-308, 1e-100, 1e100, 1e290}) {
    Edges edges = edges_of(graph);
    for (Edge& edge : edges) edge.weight *= scale;
    const Graph scaled = graph_of(graph.nodes(), edges);
    EXPECT_NEAR(spectrum(scaled, {2, kCombinatorial}).eigenvalues[1] / scale, value, 1e-6 * value);
  }
}

TEST(Spectrum, IsTheSameOnAnyThreadsAndVectorWidth) {
  for (const Graph& graph : {path(30), reweighted(grid(150, 140), Weights::kReal, 1),
                             scale_free(9000, 4, 2), drawn_out(grid(40, 45))}) {
    for (const SpectrumOptions& options : {SpectrumOptions{2}, {4, kNormalized, 1e-8}, {12}}) {
      const Spectrum first = spectrum(graph, options, {1, Vectors::kBaseline});
      for (const Execution& execution : {Execution{2, Vectors::kAvx2}, {7, Vectors::kAvx512}}) {
        const Spectrum other = spectrum(graph, options, execution);
        EXPECT_EQ(other.eigenvalues, first.eigenvalues);
        EXPECT_EQ(other.residuals, first.residuals);
        EXPECT_TRUE(other.vectors == first.vectors);
      }
    }
  }
}

TEST(Spectrum, RefusesBadOptions) {
  for (const SpectrumOptions& options : {SpectrumOptions{0}, {7}, {2, kNormalized, 0}})
    EXPECT_THROW((void)spectrum(two_triangles(), options), InvalidArgument);
}

}  // namespace
}  // namespace cutset::testing
