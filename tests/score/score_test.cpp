#include "cutset/score.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <map>

#include "base/random.hpp"
#include "support/graphs.hpp"

namespace cutset::testing {
namespace {

using Labels = std::vector<PartId>;
const Labels kHalves{0, 0, 0, 1, 1, 1};

TEST(Score, GivesTheWorkedValues) {
  const Scores scores = score(two_triangles(), kHalves).scores;
  EXPECT_DOUBLE_EQ(scores.modularity, 5.0 / 14);
  EXPECT_DOUBLE_EQ(scores.cut, 1);
  EXPECT_DOUBLE_EQ(scores.ratio_cut, 2.0 / 3);
  EXPECT_DOUBLE_EQ(scores.normalized_cut, 2.0 / 7);
  EXPECT_DOUBLE_EQ(scores.quotient_cut, 1.0 / 7);
  EXPECT_EQ(scores.imbalance, 0);
  const Graph ladder = graph_of(6, {{0, 1}, {1, 2}, {3, 4}, {4, 5}, {1, 3}, {2, 5}});
  EXPECT_DOUBLE_EQ(score(ladder, kHalves).scores.modularity, 1.0 / 6);
}

TEST(Score, ModularityMatchesTheSumOverPairs) {
  constexpr NodeId kNodes = 9;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    Random random(seed);
    const bool directed = seed % 2 == 0;
    Edges edges;
    std::array<std::array<double, kNodes>, kNodes> matrix{};
    std::array<double, kNodes> out{};
    std::array<double, kNodes> in{};
    double total = 0;
    const auto add = [&](NodeId u, NodeId v, double weight) {
      for (double* sum : {&matrix[u][v], &out[u], &in[v], &total}) *sum += weight;
    };
    while (edges.size() < 20) {
      const Edge edge{random.below(kNodes), random.below(kNodes), random.unit()};
      edges.push_back(edge);
      add(edge.source, edge.target, edge.weight);
      if (!directed) add(edge.target, edge.source, edge.weight);
    }
    Labels labels;
    while (labels.size() < kNodes) labels.push_back(100 * random.below(3) - 1);
    const double resolution = 3 * random.unit();
    double expected = 0;
    for (NodeId u = 0; u < kNodes; ++u)
      for (NodeId v = 0; v < kNodes; ++v)
        if (labels[u] == labels[v]) expected += matrix[u][v] - resolution * out[u] * in[v] / total;
    const Graph graph = graph_of(kNodes, edges, directed);
    EXPECT_NEAR(score(graph, labels, {resolution}).scores.modularity, expected / total, 1e-14);
  }
}

TEST(Score, DescribesEachPart) {
  const ScoredPartition result = score(path(5), Labels{7, -1, -1, 7, 7});
  ASSERT_EQ(result.parts, 2);
  EXPECT_EQ(result.part_figures[0].name, "-1");
  EXPECT_TRUE(result.part_figures[0].connected);
  EXPECT_FALSE(result.part_figures[1].connected);
  EXPECT_EQ(result.part_figures[1].volume, 4);
  EXPECT_EQ(result.part_figures[1].conductance, 0.5);
}

TEST(Score, PartsOfAnySizeMatchPlainSumsOnAnyThreads) {
  constexpr NodeId kNodes = 40'000;
  const Graph graph = path(kNodes);
  for (const PartId parts : {2, 37, 30'000}) {
    for (const PartId spacing : {1, -50'000}) {
      Random random(parts);
      Labels labels;
      while (labels.size() < kNodes) labels.push_back(spacing * random.below(parts));
      std::map<PartId, PartFigures> expected;
      for (NodeId u = 0; u < kNodes; ++u) {
        PartFigures& part = expected[labels[u]];
        part.connected &= part.size++ == 0 || labels[u - 1] == labels[u];
        for (const NodeId v : {u - 1, u + 1}) {
          part.volume += v < kNodes;
          part.cut += v < kNodes && labels[v] != labels[u];
        }
      }
      const ScoredPartition result = score(graph, labels, {.truth = labels}, {.threads = 7});
      ASSERT_EQ(result.part_figures.size(), expected.size());
      for (auto found = result.part_figures.begin(); const auto& [label, part] : expected) {
        ASSERT_EQ(std::tie(found->size, found->volume, found->cut, found->connected),
                  std::tie(part.size, part.volume, part.cut, part.connected));
        ASSERT_EQ(found++->name, std::to_string(label));
      }
      EXPECT_EQ(result.truth.value_or(Agreement{}).adjusted_rand_index, 1);
      EXPECT_EQ(result.scores.modularity,
                score(graph, labels, {}, {.threads = 1}).scores.modularity);
    }
  }
}

TEST(Score, NodeWeightsReplaceCounts) {
  const Graph graph = with_node_weights(two_triangles(), {1, 1, 2, 3, 3, 3});
  const Scores scores = score(graph, kHalves).scores;
  EXPECT_DOUBLE_EQ(scores.ratio_cut, 1.0 / 4 + 1.0 / 9);
  EXPECT_DOUBLE_EQ(scores.imbalance, 2.0 / 7);
}

TEST(Score, ShortfallComparesAnEvenShareWithTheLightestPart) {
  const auto shortfall = [](const Graph& graph, const Labels& labels) {
    return score(graph, labels).scores.shortfall;
  };
  const auto of_halves = [&](const std::vector<double>& weights) {
    return shortfall(with_node_weights(two_triangles(), weights), kHalves);
  };
  EXPECT_EQ(shortfall(path(5), {0, 0, 1, 1, 1}), 0);
  EXPECT_EQ(shortfall(path(7), {0, 1, 1, 1, 1, 1, 1}), 2);
  EXPECT_DOUBLE_EQ(of_halves({1, 1, 2, 3, 3, 3}), 6.0 / 4 - 1);
  EXPECT_DOUBLE_EQ(of_halves({1, 1.5, 1.5, 3, 3, 3}), 6.5 / 4 - 1);
  EXPECT_EQ(of_halves({0, 0, 0, 1, 1, 1}), INFINITY);
  EXPECT_EQ(of_halves({0, 0, 0, 0, 0, 1}), 0);
  EXPECT_EQ(of_halves({0, 0, 0, 0, 0, 0}), 0);

  GraphData two_weights = two_triangles().release();
  two_weights.node_weights = {{1, 1, 1, 1, 1, 1}, {3, 3, 3, 1, 1, 1}};
  EXPECT_EQ(shortfall(Graph(std::move(two_weights)), kHalves), 1);
}

TEST(Score, KeepsALightSideBesideAHeavyOne) {
  const Graph graph = graph_of(4, {{0, 1, 1e12}, {1, 2, 1e-12}, {2, 3, 1e-12}});
  EXPECT_DOUBLE_EQ(score(graph, Labels{0, 0, 1, 1}).scores.quotient_cut, 1.0 / 3);
}

TEST(Score, EdgelessGraphScoresZero) {
  const Scores scores = score(graph_of(2, {}), Labels{0, 1}).scores;
  EXPECT_EQ(scores.modularity + scores.normalized_cut + scores.quotient_cut, 0);
}

TEST(Score, RefusesBadArguments) {
  EXPECT_THROW((void)score(path(5), kHalves), InvalidArgument);
  EXPECT_THROW((void)score(path(6), kHalves, {.resolution = -1}), InvalidArgument);
}

TEST(Agreement, MatchesClosedForms) {
  const Agreement finer = agreement(Labels{0, 0, 1, 1}, Labels{0, 0, 1, 2});
  EXPECT_DOUBLE_EQ(finer.adjusted_rand_index, 4.0 / 7);
  EXPECT_DOUBLE_EQ(finer.normalized_mutual_information, 0.8);
  const Agreement crossed = agreement(Labels{0, 0, 1, 1}, Labels{0, 1, 0, 1});
  EXPECT_DOUBLE_EQ(crossed.adjusted_rand_index, -0.5);
  EXPECT_NEAR(crossed.normalized_mutual_information, 0, 1e-15);
  EXPECT_EQ(agreement(Labels{4, 4}, Labels{9, 9}).adjusted_rand_index, 1);
}

}  // namespace
}  // namespace cutset::testing
