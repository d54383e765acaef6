#include "cutset/bisect.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

#include "base/random.hpp"
#include "bisect/halving.hpp"
#include "bisect/order.hpp"
#include "support/graphs.hpp"

namespace cutset::testing {
namespace {

using Labels = std::vector<PartId>;
constexpr std::array kObjectives{BisectObjective::kNcut, BisectObjective::kRatio,
                                 BisectObjective::kQuotient};

double objective_of(const Scores& scores, BisectObjective objective) {
  return std::array{scores.normalized_cut, scores.ratio_cut,
                    scores.quotient_cut}[static_cast<std::size_t>(objective)];
}

NodeId smaller_side(const Partition& result) { return std::min(result.sizes[0], result.sizes[1]); }

TEST(Bisect, GivesTheWorkedValues) {
  const Bisection result = bisect(two_triangles());
  EXPECT_EQ(result.labels, (Labels{0, 0, 0, 1, 1, 1}));
  EXPECT_DOUBLE_EQ(result.scores.normalized_cut, 2.0 / 7);
  ASSERT_TRUE(result.bound.has_value());
  EXPECT_EQ(result.bound->score, "normalized_cut");
  EXPECT_NEAR(result.bound->value, 0.205, 5e-4);
}

TEST(Bisect, LiesBetweenItsBoundAndTheBestThreshold) {
  for (int seed = 0; seed < 240; ++seed) {
    SCOPED_TRACE(seed);
    const NodeId nodes = 2 + seed % 9;
    Graph graph = random_graph(nodes, 2 * nodes, static_cast<Weights>(seed / 3 % 4), seed);
    if (seed % 5 == 0) {
      std::vector<double> weights(nodes, 1);
      for (NodeId u = 2; u < nodes; ++u) weights[u] = hash(seed, u) % 4;
      graph = with_node_weights(std::move(graph), weights);
    }
    const BisectObjective objective = kObjectives[seed % 3];
    const auto value_of = [&](const Labels& sides) {
      return objective_of(score(graph, sides).scores, objective);
    };
    const Bisection result = bisect(graph, {objective});
    const double found = objective_of(result.scores, objective);
    EXPECT_EQ(found, value_of(result.labels));

    for_each_split(nodes, [&](const Labels& sides) {
      const ScoredPartition other = score(graph, sides);
      EXPECT_LE(result.bound->value, objective_of(other.scores, objective));
      if (result.even_cut_bound && smaller_side(other) == nodes / 2) {
        EXPECT_LE(*result.even_cut_bound, other.scores.cut);
      }
    });
    for (const double threshold : result.fiedler) {
      Labels sides;
      for (const double value : result.fiedler) sides.push_back(value < threshold);
      const auto below = std::count(sides.begin(), sides.end(), 1);
      if (below == 0) continue;
      const double expected = value_of(sides);
      EXPECT_LE(found, expected * (1 + 1e-12));
      if (std::isfinite(expected)) {
        EXPECT_NEAR(result.sweep[below - 1], expected, 1e-9 * expected);
      }
    }
  }
}

TEST(Bisect, BoundsAreTightOnAClique) {
  const Bisection result = bisect(clique(7), {BisectObjective::kRatio});
  EXPECT_NEAR(result.bound->value, 7, 1e-9);
  EXPECT_NEAR(result.even_cut_bound.value_or(0), 12, 1e-9);
}

TEST(Bisect, SplitsBySignAndAtTheMedian) {
  const Graph graph = scale_free(2001, 2, 3);
  const Bisection by_sign = bisect(graph, {.split = Split::kSign, .refine = false});
  for (NodeId u = 0; u < graph.nodes(); ++u)
    ASSERT_EQ(by_sign.labels[u], (by_sign.fiedler[u] < 0) != (by_sign.fiedler[0] < 0));
  for (const bool refine : {false, true}) {
    const Bisection halves = bisect(graph, {.split = Split::kMedian, .refine = refine});
    EXPECT_EQ(smaller_side(halves), 1000);
    EXPECT_LE(halves.scores.normalized_cut, halves.split_score * (1 + 1e-12));
  }
}

TEST(Bisect, MinShareKeepsAnAppendageFromWinning) {
  Edges edges = edges_of(side_by_side(planted_groups(600, 2, 4000, 0.2, 1), clique(6)));
  edges.push_back({0, 600});
  const Graph graph = graph_of(606, edges);
  const Bisection tiny = bisect(graph);
  EXPECT_EQ(smaller_side(tiny), 6);
  EXPECT_NE(to_text(summarize(graph, tiny)).find("--min-share"), std::string::npos);
  for (const Split split : {Split::kSweep, Split::kSign})
    EXPECT_GE(smaller_side(bisect(graph, {.split = split, .min_share = 0.2})), 122);
}

TEST(Bisect, HalfOfAnOddWholeWeightIsTheSmallerHalf) {
  for (const Graph& graph : {cycle(5), with_node_weights(cycle(5), {1, 1, 1, 1, 1})})
    EXPECT_EQ(smaller_side(bisect(graph, {.min_share = 0.5})), 2);
}

TEST(Bisect, GroupsComponentsAsEvenlyAsPossible) {
  Graph graph = path(3);
  for (const NodeId nodes : {3, 2, 2, 2}) graph = side_by_side(graph, path(nodes));
  const Bisection result = bisect(graph);
  EXPECT_EQ(result.scores.cut, 0);
  EXPECT_EQ(smaller_side(result), 6);
  EXPECT_NE(to_text(summarize(graph, result)).find("not connected"), std::string::npos);
  EXPECT_EQ(smaller_side(bisect(graph_of(5, {}))), 2);
}

TEST(Bisect, CutsTheLargestComponentWhenMinShareNeedsIt) {
  const Bisection result = bisect(side_by_side(path(2), grid(4, 20)), {.min_share = 0.3});
  EXPECT_EQ(result.scores.cut, 4);
  EXPECT_GE(smaller_side(result), 25);
}

// The least score of the splits that keep the share, if there are any.
std::optional<double> best_by_enumeration(const Graph& graph, const BisectOptions& options) {
  const Edges edges = edges_of(graph);
  const bool by_volume = options.objective != BisectObjective::kRatio;
  std::optional<double> least;
  for_each_split(graph.nodes(), [&](const Labels& sides) {
    std::array<double, 2> weight{};
    std::array<double, 2> volume{};
    double cut = 0;
    for (NodeId u = 0; u < graph.nodes(); ++u) weight[sides[u]] += graph.node_weight(u);
    const double total = weight[0] + weight[1];
    if (std::min(weight[0], weight[1]) <
        std::min(options.min_share * total, std::floor(total / 2)) - 1e-9)
      return;
    for (const auto& [u, v, tie] : edges) {
      volume[sides[u]] += tie;
      volume[sides[v]] += tie;
      cut += sides[u] != sides[v] ? tie : 0;
    }
    const auto& mass = by_volume ? volume : weight;
    const double score = cut == 0 ? 0
                         : options.objective == BisectObjective::kQuotient
                             ? cut / std::min(mass[0], mass[1])
                             : cut / mass[0] + cut / mass[1];
    least = std::min(least.value_or(score), score);
  });
  return least;
}

Graph with_random_node_weights(Graph graph, NodeId most, std::uint64_t seed) {
  std::vector<double> weights(graph.nodes());
  for (NodeId u = 0; u < graph.nodes(); ++u) weights[u] = 1 + hash(seed, u) % most;
  return with_node_weights(std::move(graph), weights);
}

TEST(Bisect, UnderAShareMatchesExhaustiveSearch) {
  for (int seed = 0; seed < 1500; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const NodeId nodes = 2 + random.below(10);
    Graph graph = random_graph(nodes, 1 + random.below(2 * nodes),
                               static_cast<Weights>(random.below(4)), seed, seed % 2 == 0);
    if (seed % 4 < 2) graph = with_random_node_weights(graph, seed % 5 == 0 ? 100 : 9, seed);
    const BisectOptions options{.objective = kObjectives[seed % 3],
                                .min_share = std::array{0.5, 0.5, 0.45, 0.2}[random.below(4)]};
    if (const std::optional<double> least = best_by_enumeration(graph, options)) {
      EXPECT_NEAR(objective_of(bisect(graph, options).scores, options.objective), *least,
                  1e-9 * *least);
    } else {
      EXPECT_THROW((void)bisect(graph, options), InvalidArgument);
    }
  }
}

TEST(Bisect, FindsExactHalvesOfLargeWeights) {
  for (int seed = 0; seed < 12; ++seed) {
    const Graph graph = with_random_node_weights(grid(10, 30), 100'000, seed);
    const Bisection halves =
        bisect(graph, {.split = static_cast<Split>(seed % 3), .min_share = 0.5});
    EXPECT_EQ(halves.scores.imbalance, 0) << seed;
    EXPECT_LE(halves.scores.cut, 25) << seed;  // A straight cut has 10 edges, a random one 280.
  }
}

TEST(Bisect, UsesWholeComponentsToEvenOutAFaintCut) {
  // 150 + 30 + 20 nodes against 110 + 70 + 11 + 9, which no even grouping of the small ones gives.
  Edges edges = edges_of(side_by_side(scale_free(150, 3, 1), scale_free(110, 3, 2)));
  edges.push_back({0, 150, 1e-3});
  Graph graph = graph_of(260, edges);
  for (const NodeId nodes : {70, 30, 20, 11, 9}) graph = side_by_side(graph, clique(nodes));
  for (const bool refine : {false, true})
    EXPECT_EQ(bisect(graph, {.min_share = 0.5, .refine = refine}).scores.cut, 1e-3);
}

TEST(Bisect, CutsASmallerComponentWhereThatIsCheaper) {
  const Graph graph = side_by_side(side_by_side(clique(50), clique(45)), path(35));
  EXPECT_EQ(bisect(graph, {.min_share = 0.5, .refine = false}).scores.cut, 1);
}

TEST(Bisect, AnswersBesideWeightsOfEveryOrder) {
  for (int seed = 0; seed < 90; ++seed) {
    SCOPED_TRACE(seed);
    const NodeId nodes = seed % 2 == 0 ? 12 : 200;
    Edges edges = edges_of(random_graph(nodes, nodes, Weights::kUnit, seed, seed % 5 > 0));
    const auto faintness = [&](NodeId u) {
      return hash(seed, u) % 4 == 0 ? hash(u, seed) % 160 : 0;
    };
    for (auto& [u, v, weight] : edges) weight = std::pow(0.1, faintness(u) + faintness(v));
    const Graph graph = graph_of(nodes, edges);
    const BisectObjective objective = kObjectives[seed % 3];
    const Bisection result = bisect(graph, {objective});
    const double found = objective_of(result.scores, objective);
    EXPECT_LE(result.bound->value, found);
    EXPECT_LE(result.eigenvalues[1], objective == BisectObjective::kQuotient ? 2 * found : found);
    EXPECT_LE(found, result.split_score * (1 + 1e-9) + 1e-25);
  }
}

TEST(Bisect, DoesNotTakeAFaintLeafForAGoodCut) {
  for (const NodeId at : {0, 5}) {
    Edges edges = edges_of(reweighted(two_triangles(), Weights::kReal, 3));
    edges.push_back({at, 6, 1e-310});
    const Bisection result = bisect(graph_of(7, edges), {.refine = false});
    EXPECT_EQ(smaller_side(result), 3);
  }
}

TEST(AscendingOrder, MatchesAStableSort) {
  for (const NodeId distinct : {1, 3, 1000, 1 << 30}) {
    Random random(distinct);
    std::vector<double> values(40000);
    for (double& value : values) value = std::pow(random.below(distinct) - distinct / 2.0, 9);
    Array<NodeId> expected(values.size());
    std::iota(expected.begin(), expected.end(), 0);
    std::stable_sort(expected.begin(), expected.end(),
                     [&](NodeId u, NodeId v) { return values[u] < values[v]; });
    EXPECT_TRUE(ascending_order(values, Context()) == expected) << distinct;
  }
}

TEST(Halve, MatchesExhaustiveSearch) {
  for (int seed = 0; seed < 300; ++seed) {
    Random random(seed);
    std::vector<double> weights(2 + seed % 10);
    for (double& weight : weights)
      weight = random.below(seed % 3 == 0 ? 5 : 200) / (1.0 + seed % 2);
    const auto difference = [&](const auto& groups) {
      double lead = 0;
      for (std::size_t i = 0; i < weights.size(); ++i) lead += groups[i] ? weights[i] : -weights[i];
      return std::abs(lead);
    };
    double least = 1e9;
    for_each_split(weights.size(),
                   [&](const Labels& groups) { least = std::min(least, difference(groups)); });
    EXPECT_EQ(difference(halve(weights, Context())), least) << seed;
  }
}

TEST(Bisect, IsTheSameOnAnyThreadsAndVectorWidth) {
  const Graph graph = reweighted(grid(160, 130), Weights::kReal, 5);
  const Bisection first = bisect(graph, {}, {1, Vectors::kBaseline});
  for (const Execution& execution : {Execution{2, Vectors::kAvx2}, {7, Vectors::kAvx512}}) {
    const Bisection other = bisect(graph, {}, execution);
    EXPECT_TRUE(other.labels == first.labels);
    EXPECT_TRUE(other.sweep == first.sweep);
  }
}

TEST(Bisect, RefusesWhatHasNoAnswer) {
  EXPECT_THROW((void)bisect(path(1)), InvalidArgument);
  EXPECT_THROW((void)bisect(path(4), {.min_share = 0.6}), InvalidArgument);
  EXPECT_THROW((void)bisect(with_node_weights(path(3), {1, 90, 1}), {.min_share = 0.3}),
               InvalidArgument);
}

}  // namespace
}  // namespace cutset::testing
