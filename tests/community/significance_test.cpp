#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <set>

#include "base/random.hpp"
#include "community/node_factors.hpp"
#include "community/rewiring.hpp"
#include "cutset/communities.hpp"
#include "graph/view.hpp"
#include "support/graphs.hpp"

namespace cutset::testing {
namespace {

using ::testing::HasSubstr;

// Weights with a logarithm of up to `of_nodes` from each end and up to `of_edge` of their own.
// A share `returned` of the edges becomes two arcs; if that is 0 the graph is undirected.
Graph dressed(const Graph& graph, double of_nodes, double of_edge, double returned,
              std::uint64_t seed) {
  Random random(seed);
  Edges edges;
  const auto add = [&](NodeId u, NodeId v) {
    const double ends = to_unit(hash(seed, u)) + to_unit(hash(seed, v));
    edges.push_back({u, v, std::exp(of_nodes * ends + of_edge * random.unit())});
  };
  for (Edge edge : edges_of(graph)) {
    if (random.unit() < 0.5) std::swap(edge.source, edge.target);
    add(edge.source, edge.target);
    if (random.unit() < returned) add(edge.target, edge.source);
  }
  return graph_of(graph.nodes(), edges, returned > 0);
}

Significance test_of(const Graph& graph, int threads = 0) {
  return *communities(graph, {.significance = true, .effort = Effort::kFast}, {.threads = threads})
              .significance;
}

// Whole weights, and a loop.
Graph tangle(NodeId nodes, std::size_t records, bool directed, std::uint64_t seed) {
  Edges edges =
      edges_of(dressed(random_graph(nodes, records, Weights::kUnit, seed), 0, 1, 0, seed));
  Random random(seed);
  for (Edge& edge : edges) {
    edge.weight = std::round(4 * edge.weight);
    if (random.unit() < 0.5) std::swap(edge.source, edge.target);
  }
  edges.push_back({0, 0, 3});
  return graph_of(nodes, edges, directed);
}

TEST(Significance, SeesGroupsInTheWeightsOfACompleteGraph) {
  Edges edges = edges_of(clique(40));
  for (Edge& edge : edges) edge.weight = edge.source / 10 == edge.target / 10 ? 100 : 1;
  const Significance test = test_of(graph_of(40, edges));
  EXPECT_TRUE(test.significant);
  EXPECT_TRUE(test.weights_evened);
}

TEST(Significance, SeesGroupsBesideUnevenStrengthsOnAnyThreads) {
  for (const double returned : {0.0, 0.6}) {
    const Graph graph = dressed(planted_groups(200, 4, 1200, 0.4, 1), 4, 0.5, returned, 1);
    const Significance test = test_of(graph, 1);
    EXPECT_TRUE(test.significant);
    EXPECT_EQ(test.z_score, test_of(graph, 3).z_score);
  }
}

TEST(Significance, SeesGroupsUnderWeightsOfManyOrders) {
  const Graph graph = planted_groups(200, 4, 1000, 0.1, 1);
  EXPECT_TRUE(test_of(reweighted(graph, Weights::kTwelveOrders, 1)).significant);
}

TEST(Significance, IsNotFooledByWeightsOrReturnedArcs) {
  std::uint64_t seed = 0;
  int below_five_percent = 0;
  for (const double returned : {0.0, 0.5, 1.0})
    for (const double of_nodes : {0.0, 3.0})
      for (const double of_edge : {0.0, 4.0}) {
        ++seed;
        const Graph bare = random_graph(150, 600, Weights::kUnit, seed, false);
        const Significance test = test_of(dressed(bare, of_nodes, of_edge, returned, seed));
        EXPECT_FALSE(test.significant) << seed;
        below_five_percent += test.p_value <= 0.05 ? 1 : 0;
      }
  EXPECT_LE(below_five_percent, 2);
}

TEST(NodeFactors, AreDividedOutWhereTheyExistAndOnlyThere) {
  const Graph bare = random_graph(500, 4000, Weights::kUnit, 1);
  const auto evened = [](const Graph& graph) {
    return community::without_node_factors(graph, Context()).graph;
  };
  for (const double returned : {0.0, 0.5}) {
    const Graph products = dressed(bare, 5, 0, returned, 1);
    const Graph flat = evened(products);
    const auto [least, most] =
        std::ranges::minmax((returned > 0 ? *flat.data().arcs : flat.adjacency()).weights);
    EXPECT_LT(most / least, 1.1);
    EXPECT_NEAR(flat.total_weight() / products.total_weight(), 1, 1e-12);
  }
  const Graph independent = dressed(bare, 0, 5, 0, 1);
  const Graph same = evened(independent);
  for (EdgeId edge = 0; edge < same.adjacency().entries(); ++edge)
    ASSERT_NEAR(std::log(same.adjacency().weights[edge] / independent.adjacency().weights[edge]), 0,
                0.4);
}

TEST(Rewiring, KeepsReturnedArcsReturned) {
  const Graph graph = dressed(random_graph(300, 1500, Weights::kUnit, 1), 0, 0, 0.5, 1);
  const Graph random = community::rewired(graph, 1, Context());
  EXPECT_EQ(random.data().arcs->offsets, graph.data().arcs->offsets);
  EXPECT_EQ(random.adjacency().offsets, graph.adjacency().offsets);
  EXPECT_NE(random.adjacency().targets, graph.adjacency().targets);
}

TEST(Significance, TellsStructureFromSparseness) {
  const Communities sparse =
      communities(random_graph(300, 450, Weights::kUnit, 1, false), {.significance = true});
  EXPECT_GT(sparse.scores.modularity, 0.5);
  EXPECT_FALSE(sparse.significance->significant);
  EXPECT_FALSE(communities(clique(6), {.significance = true}).significance->significant);
  const Graph graph = planted_groups(200, 4, 1200, 0.4, 1);
  EXPECT_THAT(to_text(summarize(graph, communities(graph, {.significance = true}))),
              HasSubstr("The structure beats chance"));
}

TEST(Rewiring, KeepsEveryDegreeAndFewEdges) {
  for (const bool directed : {false, true}) {
    const Graph graph = tangle(300, 2000, directed, 1);
    const Graph random = community::rewired(graph, 1, Context());
    const Adjacency& before = directed ? *graph.data().arcs : graph.adjacency();
    const Adjacency& after = directed ? *random.data().arcs : random.adjacency();
    EXPECT_EQ(before.offsets, after.offsets);
    EXPECT_EQ(std::multiset(before.targets.begin(), before.targets.end()),
              std::multiset(after.targets.begin(), after.targets.end()));
    EXPECT_EQ(graph.data().loops, random.data().loops);
    EXPECT_EQ(graph.total_weight(), random.total_weight());
    std::size_t kept = 0;
    for (EdgeId edge = 0; edge < before.entries(); ++edge)
      kept += before.targets[edge] == after.targets[edge] ? 1 : 0;
    EXPECT_LT(kept, before.entries() / 20);
  }
}

TEST(Rewiring, DrawsEachMatchingAlike) {
  constexpr int kMatchings = 15;
  constexpr int kEach = 200;
  const Graph graph = graph_of(6, {{0, 1}, {2, 3}, {4, 5}});
  std::map<Array<NodeId>, int> drawn;
  for (int seed = 0; seed < kMatchings * kEach; ++seed)
    ++drawn[community::rewired(graph, seed, Context()).adjacency().targets];
  EXPECT_EQ(drawn.size(), kMatchings);
  for (const auto& [matching, times] : drawn) EXPECT_NEAR(times, kEach, 4 * std::sqrt(kEach));
}

}  // namespace
}  // namespace cutset::testing
