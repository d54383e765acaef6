// What must hold for every job, on seeded small graphs of every kind.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/random.hpp"
#include "cutset/cutset.hpp"
#include "support/graphs.hpp"

namespace cutset::testing {
namespace {

constexpr int kGraphs = 150;

struct Sample {
  NodeId nodes;
  Edges edges;
  bool directed;

  [[nodiscard]] Graph graph() const { return graph_of(nodes, edges, directed); }
};

// Connected or not, weighted or not, directed or not, and some with a loop.
Sample sample(int seed) {
  const NodeId nodes = 3 + seed % 6;
  const auto weights = static_cast<Weights>(seed / 6 % 3);
  Edges edges = edges_of(random_graph(nodes, nodes + seed % 11, weights, seed, seed % 5 != 0));
  if (seed % 7 == 0) edges.push_back({1, 1, 2});
  return {nodes, edges, seed % 4 == 0};
}

std::vector<Partition> all_answers(const Graph& graph) {
  std::vector<Partition> answers{communities(graph), mincut(graph),
                                 mincut(graph, {MincutMethod::kKarger}),
                                 mincut(graph, {MincutMethod::kKargerStein})};
  for (int objective = 0; objective < 3; ++objective) {
    answers.push_back(bisect(graph, {static_cast<BisectObjective>(objective)}));
    for (const auto method : {PartitionMethod::kMultilevel, PartitionMethod::kSpectral})
      for (const PartId k : {2, 3})
        answers.push_back(
            partition(graph, {k, static_cast<PartitionObjective>(objective), {}, method}));
  }
  return answers;
}

std::array<double, 7> values_of(const Scores& scores) {
  return {scores.cut,        scores.ratio_cut, scores.normalized_cut, scores.quotient_cut,
          scores.modularity, scores.imbalance, scores.shortfall};
}

// The least value of each score over all partitions into exactly `parts` parts.
std::array<double, 7> least_scores(const Graph& graph, PartId parts) {
  std::array<double, 7> least{};
  least.fill(INFINITY);
  std::vector<PartId> labels(graph.nodes());
  const auto extend = [&](const auto& self, NodeId u, PartId used) -> void {
    if (u < graph.nodes()) {
      for (labels[u] = 0; labels[u] < std::min(used + 1, parts); ++labels[u])
        self(self, u + 1, std::max(used, labels[u] + 1));
    } else if (used == parts) {
      const auto values = values_of(score(graph, labels).scores);
      for (std::size_t i = 0; i < least.size(); ++i) least[i] = std::min(least[i], values[i]);
    }
  };
  extend(extend, 0, 0);
  return least;
}

TEST(EveryJob, ReportsTheScoresOfItsLabelsAndABoundThatHolds) {
  constexpr auto kNames = words("cut", "ratio_cut", "normalized_cut", "quotient_cut");
  for (int seed = 0; seed < kGraphs; ++seed) {
    SCOPED_TRACE(seed);
    const Graph graph = sample(seed).graph();
    const std::array least{least_scores(graph, 2), least_scores(graph, 3)};
    for (const Partition& answer : all_answers(graph)) {
      const ScoredPartition again = score(graph, answer.labels);
      EXPECT_EQ(values_of(answer.scores), values_of(again.scores));
      EXPECT_EQ(answer.sizes, again.sizes);
      if (!answer.bound) continue;
      const auto index =
          std::find(kNames.begin(), kNames.end(), answer.bound->score) - kNames.begin();
      EXPECT_LE(answer.bound->value, least.at(answer.parts - 2).at(index) * (1 + 1e-14));
    }
  }
}

TEST(EveryJob, ScalingTheWeightsScalesTheCuts) {
  for (int seed = 0; seed < kGraphs; ++seed) {
    SCOPED_TRACE(seed);
    Sample scaled = sample(seed);
    const std::vector<Partition> before = all_answers(scaled.graph());
    const double factor = seed % 2 == 0 ? 0x1p40 : 0x1p-40;
    for (Edge& edge : scaled.edges) edge.weight *= factor;
    const std::vector<Partition> after = all_answers(scaled.graph());
    for (std::size_t job = 0; job < before.size(); ++job) {
      EXPECT_DOUBLE_EQ(after[job].scores.cut / factor, before[job].scores.cut) << job;
    }
  }
}

TEST(EveryJob, ReorderingTheNodesLeavesExactAnswers) {
  for (int seed = 0; seed < kGraphs; ++seed) {
    SCOPED_TRACE(seed);
    Sample moved = sample(seed);
    const Graph before = moved.graph();
    std::vector<NodeId> place(moved.nodes);
    std::iota(place.begin(), place.end(), 0);
    Random(seed).shuffle(place);
    for (Edge& edge : moved.edges) edge = {place[edge.source], place[edge.target], edge.weight};
    const Graph after = moved.graph();

    EXPECT_NEAR(mincut(after).scores.cut, mincut(before).scores.cut, 1e-12);
    const std::vector<double> values = spectrum(before).eigenvalues;
    const std::vector<double> moved_values = spectrum(after).eigenvalues;
    for (std::size_t j = 0; j < values.size(); ++j) EXPECT_NEAR(moved_values[j], values[j], 1e-12);
    const Communities found = communities(before);
    std::vector<PartId> labels(moved.nodes);
    for (NodeId u = 0; u < moved.nodes; ++u) labels[place[u]] = found.labels[u];
    const auto scores = values_of(score(after, labels).scores);
    for (std::size_t i = 0; i < scores.size(); ++i)
      EXPECT_NEAR(scores[i], values_of(found.scores)[i], 1e-12);
  }
}

}  // namespace
}  // namespace cutset::testing
