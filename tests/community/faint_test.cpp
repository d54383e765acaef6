#include <gtest/gtest.h>

#include <cmath>
#include <numeric>

#include "base/random.hpp"
#include "community/invariants.hpp"
#include "community/soft_moves.hpp"
#include "cutset/communities.hpp"
#include "support/graphs.hpp"

namespace cutset::testing {
namespace {

struct Planted {
  Graph graph;
  std::vector<PartId> truth;
};

Planted block_model(NodeId nodes, NodeId blocks, NodeId degree, double mixing) {
  Planted planted{planted_groups(nodes, blocks, nodes * degree / 2, mixing, 1)};
  for (NodeId u = 0; u < nodes; ++u) planted.truth.push_back(static_cast<PartId>(u % blocks));
  return planted;
}

// As in the LFR benchmark, degrees and the groups' sizes follow power laws.
Planted power_laws(NodeId nodes, double mixing) {
  Random random(1);
  std::vector<PartId> truth;
  std::vector<NodeId> ends;
  std::vector<std::size_t> first_ends{0};
  for (PartId group = 0; truth.size() < nodes; ++group) {
    const auto size = static_cast<NodeId>(30 * std::pow(10, random.unit()));
    for (NodeId i = 0; i < size; ++i) {
      ends.insert(ends.end(), static_cast<std::size_t>(4 / (0.1 + random.unit())), truth.size());
      truth.push_back(group);
    }
    first_ends.push_back(ends.size());
  }
  Edges edges;
  for (const NodeId u : ends) {
    const std::size_t first = first_ends[truth[u]];
    const NodeId v = random.unit() < mixing
                         ? ends[random.below(ends.size())]
                         : ends[first + random.below(first_ends[truth[u] + 1] - first)];
    if (u != v) edges.push_back({u, v});
  }
  return {graph_of(truth.size(), edges), truth};
}

void expect_found(const Planted& planted, double least_agreement) {
  const Communities found = communities(planted.graph);
  EXPECT_GT(found.scores.modularity, score(planted.graph, planted.truth).scores.modularity - 0.003);
  EXPECT_GT(agreement(found.labels, planted.truth).adjusted_rand_index, least_agreement);
}

TEST(Faint, BlocksAreFound) {
  expect_found(block_model(5000, 10, 20, 0.65), 0.8);
  expect_found(block_model(1500, 30, 50, 0.65), 0.9);
  expect_found(block_model(4000, 2, 30, 0.5), 0.9);
  expect_found(block_model(6000, 40, 8, 0.35), 0.85);
  expect_found(block_model(600, 4, 150, 0.8), 0.9);
}

TEST(Faint, GroupsOfManySizesAreFound) {
  for (const double mixing : {0.3, 0.5, 0.6}) expect_found(power_laws(4000, mixing), 0.65);
}

TEST(Faint, BlocksAreFoundUnderWeightsAndDirections) {
  Planted planted = block_model(3000, 10, 24, 0.55);
  Edges edges = edges_of(reweighted(planted.graph, Weights::kSmallIntegers, 1));
  Random random(1);
  for (Edge& edge : edges)
    if (random.unit() < 0.5) std::swap(edge.source, edge.target);
  for (const bool directed : {false, true}) {
    planted.graph = graph_of(3000, edges, directed);
    expect_found(planted, 0.8);
  }
}

// Two iterations of igraph's Leiden reach about 0.94 over the root of the degree.
TEST(Faint, ARandomGraphGetsWhatChanceOffers) {
  for (const NodeId degree : {6, 10, 20})
    EXPECT_GT(communities(block_model(5000, 1, degree, 1).graph).scores.modularity,
              0.95 / std::sqrt(degree));
}

// Each node is in two small groups. Either grouping is better than a mixture of both.
TEST(Faint, OneOfTwoOverlappingGroupingsWins) {
  constexpr NodeId kNodes = 6000;
  constexpr NodeId kGroups = 150;
  for (const double mixing : {0.05, 0.3}) {
    const Planted first = block_model(kNodes, kGroups, 18, mixing);
    std::vector<NodeId> other(kNodes);
    std::iota(other.begin(), other.end(), 0);
    Random(2).shuffle(other);
    Edges edges = edges_of(first.graph);
    for (const Edge& edge : edges_of(first.graph))
      edges.push_back({other[edge.source], other[edge.target], edge.weight});
    const Graph graph = graph_of(kNodes, edges);
    EXPECT_GT(communities(graph).scores.modularity,
              score(graph, first.truth).scores.modularity - 0.005)
        << mixing;
  }
}

TEST(Faint, DefaultEffortIsNotBehindFastAtALowResolution) {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    const Graph graph = random_graph(1500, 4000 + 400 * seed, Weights::kReal, seed);
    EXPECT_GE(
        communities(graph, {.resolution = 0.5}).scores.modularity,
        communities(graph, {.resolution = 0.5, .effort = Effort::kFast}).scores.modularity - 0.003)
        << seed;
  }
}

TEST(Faint, BestEffortFindsNoLess) {
  const Graph graph = block_model(250, 1, 10, 1).graph;
  EXPECT_GE(communities(graph, {.effort = Effort::kBest}).scores.modularity,
            communities(graph).scores.modularity);
}

TEST(Faint, SoftGroupsIgnoreTheThreadsAndTheVectors) {
  const Graph plain = block_model(12000, 10, 12, 0.6).graph;
  for (const Graph& graph : {plain, reweighted(plain, Weights::kReal, 1)}) {
    const auto labels = [&](const Execution& execution) {
      const Context context(execution);
      return community::soft_groups(community::network_of(graph, 1, context), 0, context)
          .value()
          .labels;
    };
    EXPECT_EQ(labels({.threads = 1, .vectors = Vectors::kBaseline}), labels({.threads = 3}));
  }
}

TEST(Faint, SoftGroupsLeavePlainStructureToOthers) {
  const Graph graph = block_model(4000, 20, 10, 0.1).graph;
  const Context context;
  EXPECT_FALSE(community::soft_groups(community::network_of(graph, 1, context), 0, context));
}

TEST(Invariants, NoticeWhatBreaksThem) {
  using namespace community;
  const Context context;
  const Graph graph = path(4);
  const Network network = network_of(graph, 1, context);
  const Clustering halves{{0, 0, 1, 1}, 2};
  const Clustering ends{{0, 1, 1, 0}, 2};
  EXPECT_TRUE(nests(singletons(4, context), halves));
  EXPECT_FALSE(nests(ends, halves));
  EXPECT_TRUE(all_connected(network, halves, context));
  EXPECT_FALSE(all_connected(network, ends, context));
  EXPECT_FALSE(all_connected(network, {ends.labels, 3}, context));
  const Clustering first_pair{{0, 0, 1, 2}, 3};
  Network coarse = contract(network, first_pair, context);
  EXPECT_TRUE(contracts(network, first_pair, coarse, context));
  coarse.volumes[0] += 1;
  EXPECT_FALSE(contracts(network, first_pair, coarse, context));
  const Graph longer = path(6);
  const Network fine = network_of(longer, 1, context);
  EXPECT_FALSE(contracts(fine, {{0, 0, 1, 2, 3, 4}, 5},
                         contract(fine, {{0, 1, 2, 2, 3, 4}, 5}, context), context));
}

}  // namespace
}  // namespace cutset::testing
