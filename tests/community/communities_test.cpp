#include "cutset/communities.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <set>

#include "base/random.hpp"
#include "community/fragments.hpp"
#include "community/local_moves.hpp"
#include "cutset/info.hpp"
#include "support/graphs.hpp"

namespace cutset::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

Graph ring_of_cliques(NodeId cliques, NodeId size) {
  Edges edges;
  for (NodeId first = 0; first < cliques * size; first += size) {
    for (NodeId u = first; u < first + size; ++u)
      for (NodeId v = first; v < u; ++v) edges.push_back({u, v});
    edges.push_back({first, (first + size + 1) % (cliques * size)});
  }
  return graph_of(cliques * size, edges);
}

// Random records, with loops and repeats among them.
Graph tangle(NodeId nodes, std::size_t records, bool directed, std::uint64_t seed) {
  Random random(seed);
  Edges edges(records);
  for (Edge& edge : edges) edge = {random.below(nodes), random.below(nodes), 1.0 + random.below(4)};
  return graph_of(nodes, edges, directed);
}

bool all_connected(const ScoredPartition& scored) {
  return std::all_of(scored.part_figures.begin(), scored.part_figures.end(),
                     [](const PartFigures& part) { return part.connected; });
}

// The highest modularity of connected parts: of any number, or of exactly `parts`.
double best_by_enumeration(const Graph& graph, double resolution, PartId parts = 0) {
  std::vector<PartId> labels(graph.nodes());
  double best = -HUGE_VAL;
  const std::function<void(NodeId, PartId)> extend = [&](NodeId u, PartId used) {
    if (u < graph.nodes()) {
      for (labels[u] = 0; labels[u] <= used; ++labels[u])
        extend(u + 1, std::max(used, labels[u] + 1));
    } else if (parts == 0 || used == parts) {
      const ScoredPartition scored = score(graph, labels, {resolution}, {.threads = 1});
      if (all_connected(scored)) best = std::max(best, scored.scores.modularity);
    }
  };
  extend(0, 0);
  return best;
}

void expect_valid(const Graph& graph, const Communities& found) {
  const ScoredPartition scored = score(graph, found.labels, {found.scored_resolution()});
  for (NodeId u = 0; u < graph.nodes(); ++u)
    ASSERT_EQ(found.number(scored.labels[u]), found.labels[u]);
  EXPECT_EQ(scored.parts, found.parts);
  EXPECT_EQ(scored.sizes, found.sizes);
  EXPECT_NEAR(scored.scores.modularity, found.scores.modularity, 1e-12);
  EXPECT_TRUE(all_connected(scored));
  EXPECT_TRUE(found.unchanged || std::is_sorted(found.sizes.rbegin(), found.sizes.rend()));
}

auto refused_with(const std::string& words) {
  return ThrowsMessage<InvalidArgument>(HasSubstr(words));
}

TEST(Communities, SplitsTwoTriangles) {
  const Communities found = communities(two_triangles());
  EXPECT_THAT(found.labels, ElementsAre(0, 0, 0, 1, 1, 1));
  EXPECT_DOUBLE_EQ(found.scores.modularity, 5.0 / 14);
  EXPECT_THAT(to_text(summarize(two_triangles(), found)), HasSubstr("2 communities of 3 nodes"));
}

TEST(Communities, MatchesExhaustiveSearch) {
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    const Graph graph = tangle(7, 13, seed % 2 == 0, seed);
    const double resolution = std::array{0.4, 1.0, 2.5}[seed % 3];
    EXPECT_NEAR(communities(graph, {.resolution = resolution}).scores.modularity,
                best_by_enumeration(graph, resolution), 1e-12)
        << seed;
  }
}

TEST(Communities, RecoversPlantedGroups) {
  const Graph graph = planted_groups(6000, 20, 50000, 0.25, 1);
  std::vector<PartId> truth(graph.nodes());
  for (NodeId u = 0; u < graph.nodes(); ++u) truth[u] = static_cast<PartId>(u % 20);
  for (const Effort effort : {Effort::kFast, Effort::kDefault})
    EXPECT_GT(agreement(communities(graph, {.effort = effort}).labels, truth).adjusted_rand_index,
              0.99);
}

TEST(Communities, RecoverBlocksOfACompleteWeightedGraph) {
  Edges edges = edges_of(clique(450));
  for (Edge& edge : edges) edge.weight = edge.source % 3 == edge.target % 3 ? 1.2 : 1;
  const Communities found = communities(graph_of(450, edges), {.effort = Effort::kFast});
  ASSERT_EQ(found.parts, 3);
  for (NodeId u = 0; u < 450; ++u) ASSERT_EQ(found.labels[u], static_cast<PartId>(u % 3));
}

TEST(Communities, AreValidAndIgnoreTheThreads) {
  for (const Graph& graph :
       {scale_free(12000, 4, 1), grid(130, 130), tangle(9000, 40000, true, 2),
        tangle(30000, 12000, false, 3),
        reweighted(scale_free(9000, 4, 4), Weights::kTwelveOrders, 4), scale_free(150, 2, 5)}) {
    const Communities found = communities(graph, {}, {.threads = 1});
    expect_valid(graph, found);
    EXPECT_EQ(found.labels, communities(graph, {}, {.threads = 3}).labels);
  }
}

TEST(Communities, MoreEffortFindsMore) {
  const Graph graph = scale_free(120, 3, 1);
  const Communities best = communities(graph, {.effort = Effort::kBest}, {.threads = 3});
  expect_valid(graph, best);
  EXPECT_GE(best.scores.modularity, communities(graph).scores.modularity);
  EXPECT_GT(best.scores.modularity,
            communities(graph, {.effort = Effort::kFast}).scores.modularity);
  EXPECT_EQ(best.labels, communities(graph, {.effort = Effort::kBest}, {.threads = 1}).labels);
}

TEST(Communities, IgnoreTheScaleOfTheWeights) {
  for (const Graph& graph :
       {grid(9, 9), reweighted(scale_free(9000, 4, 1), Weights::kSmallIntegers, 1)})
    for (const double scale : {1e-12, 1e12, 1e-290, 1e290}) {
      Edges edges = edges_of(graph);
      for (Edge& edge : edges) edge.weight *= scale;
      EXPECT_EQ(communities(graph_of(graph.nodes(), edges)).labels, communities(graph).labels)
          << scale;
    }
}

TEST(Communities, HandleAwkwardShapes) {
  EXPECT_EQ(communities(Graph()).parts, 0);
  EXPECT_THAT(communities(graph_of(3, {})).labels, ElementsAre(0, 1, 2));
  EXPECT_THAT(communities(graph_of(3, {{1, 2}, {0, 0}})).labels, ElementsAre(1, 0, 0));
  EXPECT_EQ(communities(star(40000)).parts, 1);
  EXPECT_EQ(communities(clique(300)).parts, 1);
  EXPECT_NEAR(communities(path(40000)).scores.modularity, 1 - 2 / std::sqrt(40000), 3e-4);
  Edges pairs;
  for (NodeId u = 0; u < 40000; u += 2) pairs.push_back({u, u + 1});
  EXPECT_EQ(communities(graph_of(40000, pairs)).parts, 20000);
}

TEST(Communities, FollowTheResolution) {
  const Graph graph = side_by_side(scale_free(3000, 3, 1), grid(20, 20));
  EXPECT_EQ(communities(graph, {.resolution = 0}).parts, 2);
  EXPECT_LT(communities(graph).parts, communities(graph, {.resolution = 4}).parts);
  for (const Effort effort : {Effort::kFast, Effort::kDefault, Effort::kBest})
    EXPECT_EQ(communities(grid(5, 5), {.resolution = 1e308, .effort = effort}).parts, 25);
}

TEST(Communities, AreTheComponentsAtResolutionZeroHoweverFaintAnEdge) {
  const Graph graph = graph_of(6, {{0, 1}, {1, 2, 1e-12}, {2, 3}, {4, 5, 1e-300}});
  for (const Effort effort : {Effort::kFast, Effort::kDefault, Effort::kBest})
    EXPECT_THAT(communities(graph, {.resolution = 0, .effort = effort}).labels,
                ElementsAre(0, 0, 0, 0, 1, 1));
}

// At resolution 1 a node that is alone always gains by joining one of its neighbours.
TEST(Communities, StrandNoNode) {
  for (std::uint64_t seed = 0; seed < 3; ++seed) {
    Edges edges = edges_of(scale_free(6000, 6, seed));
    Random random(seed);
    for (NodeId leaf = 6000; leaf < 12000; ++leaf) edges.push_back({leaf, random.below(leaf)});
    const Graph graph = graph_of(12000, edges);
    for (const Effort effort : {Effort::kFast, Effort::kDefault}) {
      const Communities found = communities(graph, {.effort = effort, .seed = seed});
      expect_valid(graph, found);
      EXPECT_GT(found.sizes.back(), 2U);
    }
  }
}

TEST(Fragments, JoinANeighbourWhereThatGains) {
  Edges edges = edges_of(ring_of_cliques(2, 150));
  edges.insert(edges.end(), {{0, 300}, {0, 301}, {0, 302}, {301, 302}, {0, 303}, {303, 303, 1000}});
  const Graph graph = graph_of(304, edges);
  const Context context;
  const Clustering found{tabulate<NodeId>(context, 304, [](int u) { return u >= 150; }), 2};
  const Clustering mended =
      community::without_fragments(community::network_of(graph, 1, context), found, context);
  EXPECT_THAT(std::span(mended.labels).last(5), ElementsAre(1, 0, 0, 0, 2));
}

// Each node prefers the next, which leaves as soon as it is joined.
TEST(Communities, ShrinkAPathWithGradedWeights) {
  constexpr NodeId kNodes = 40000;
  for (const auto weight_at : {+[](double at) { return 1 + at; }, +[](double at) { return 2 - at; },
                               +[](double at) { return 2 + std::sin(30 * at); }}) {
    Edges edges = edges_of(path(kNodes));
    for (Edge& edge : edges) edge.weight = weight_at(1.0 * edge.source / kNodes);
    const Graph graph = graph_of(kNodes, edges);
    const Context context;
    const community::Network network = community::network_of(graph, 1, context);
    for (const int sweeps : {1, 12})
      EXPECT_TRUE(community::shrinks(community::gather(network, 1, {sweeps}, 0, context)));
    for (const Effort effort : {Effort::kFast, Effort::kDefault})
      EXPECT_NEAR(communities(graph, {.effort = effort}).scores.modularity,
                  1 - 2 / std::sqrt(kNodes), 1e-3);
  }
}

TEST(Communities, RefuseWhatCannotBeDone) {
  const Graph graph = side_by_side(path(3), path(3));
  const auto with = [&](const CommunityOptions& options) {
    return [&graph, options] { return communities(graph, options); };
  };
  const std::vector<PartId> short_of_nodes{0, 1};
  EXPECT_THAT(with({.resolution = -1}), refused_with("0 or more"));
  EXPECT_THAT(with({.k = 0}), refused_with("1 or more"));
  EXPECT_THAT(with({.k = 1}), refused_with("2 components"));
  EXPECT_THAT(with({.k = 7}), refused_with("only 6 nodes"));
  EXPECT_THAT(with({.k = 2, .scan = true}), refused_with("only one of"));
  EXPECT_THAT(with({.k = 2, .max_size = 2}), refused_with("more than k"));
  EXPECT_THAT(with({.max_size = 0}), refused_with("1 or more"));
  EXPECT_THAT(with({.initial = short_of_nodes}), refused_with("2 labels for 6 nodes"));
}

TEST(Communities, CanBeCancelled) {
  EXPECT_THROW((void)communities(grid(200, 200), {}, {.cancelled = [] { return true; }}),
               Cancelled);
}

TEST(FixedCount, GivesEveryPossibleCount) {
  for (const Graph& graph : {star(12), clique(9), tangle(20, 25, true, 1),
                             reweighted(grid(4, 4), Weights::kTwelveOrders, 1)})
    for (auto k = static_cast<PartId>(info(graph).components); k <= PartId(graph.nodes()); ++k) {
      const Communities found = communities(graph, {.k = k, .effort = Effort::kFast});
      EXPECT_EQ(found.parts, k);
      expect_valid(graph, found);
    }
}

TEST(FixedCount, ComesCloseToExhaustiveSearch) {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    const Graph graph = random_graph(8, 13, Weights::kReal, seed);
    const auto k = static_cast<PartId>(2 + seed % 4);
    EXPECT_NEAR(communities(graph, {.k = k}).scores.modularity, best_by_enumeration(graph, 1, k),
                0.01)
        << seed;
  }
}

TEST(FixedCount, MergesWholeCliquesOfALargeGraphOnAnyThreads) {
  constexpr NodeId kSize = 12;
  const Graph graph = ring_of_cliques(1200, kSize);
  const Communities found = communities(graph, {.k = 4}, {.threads = 1});
  expect_valid(graph, found);
  EXPECT_EQ(found.parts, 4);
  EXPECT_EQ(found.scores.cut, 4);
  EXPECT_GT(found.scores.modularity, 0.745);
  EXPECT_EQ(found.labels, communities(graph, {.k = 4}, {.threads = 3}).labels);
}

TEST(Scan, IgnoresThreadsBeyondItsSeeds) {
  const Graph graph = scale_free(8000, 4, 1);
  const CommunityOptions options{.scan = true, .effort = Effort::kFast};
  const Communities one = communities(graph, options, {.threads = 1});
  const Communities many = communities(graph, options, {.threads = 8});
  for (std::size_t row = 0; row < one.scan.size(); ++row)
    EXPECT_EQ(one.scan[row].agreement, many.scan[row].agreement);
}

TEST(Scan, MarksTheRangeOfTheCliques) {
  const Communities found =
      communities(ring_of_cliques(12, 6), {.scan = true, .effort = Effort::kFast});
  EXPECT_EQ(found.parts, 12);
  EXPECT_EQ(found.resolution, 1);
  for (const ScanRow& row : found.scan)
    if (row.resolution >= 0.5) {
      EXPECT_EQ(std::tuple(row.parts, row.agreement, row.stable_range >= 0),
                std::tuple(12, 1.0, true));
    }
}

// A random core with a few cliques hanging on it: at low resolutions only they come off.
TEST(Scan, DoesNotAnswerWithOneGiant) {
  Edges edges = edges_of(side_by_side(random_graph(300, 1200, Weights::kUnit, 1), clique(8)));
  edges.push_back({0, 300});
  const Communities found = communities(graph_of(308, edges), {.scan = true});
  EXPECT_EQ(found.scan[0].parts, 2);
  EXPECT_EQ(found.scan[0].agreement, 1);
  EXPECT_LT(found.sizes[0], 150U);
}

TEST(Scan, ScoresItsAnswerAtResolutionOne) {
  const Graph graph = ring_of_cliques(60, 4);
  const Communities found = communities(graph, {.scan = true, .effort = Effort::kFast});
  EXPECT_GT(found.resolution, 1);
  EXPECT_EQ(found.parts, 60);
  EXPECT_NEAR(found.scores.modularity, 6.0 / 7 - 1.0 / 60, 1e-12);
}

TEST(Scan, FindsNothingStableInARandomGraph) {
  const Communities found = communities(random_graph(300, 1500, Weights::kUnit, 1),
                                        {.scan = true, .effort = Effort::kFast});
  ASSERT_FALSE(found.scan.empty());
  for (const ScanRow& row : found.scan) EXPECT_EQ(row.stable_range, -1);
}

TEST(MaxSize, SplitsWithinTheUnlimitedAnswer) {
  for (const Graph& graph : {scale_free(3000, 3, 1), tangle(2500, 9000, true, 1), star(100)}) {
    const Communities whole = communities(graph);
    const Communities found = communities(graph, {.max_size = 20});
    expect_valid(graph, found);
    EXPECT_LE(found.sizes[0], 20U);
    EXPECT_EQ(std::set(found.chains.begin(), found.chains.end()).size(), found.sizes.size());
    for (NodeId u = 0; u < graph.nodes(); ++u) {
      const std::vector<PartId>& chain = found.chains[found.labels[u]];
      ASSERT_EQ(chain[0], whole.labels[u]);
      ASSERT_EQ(chain.size() > 1, whole.sizes[chain[0]] > 20);
    }
  }
}

TEST(MaxSize, CutsACliqueEvenly) {
  EXPECT_THAT(communities(clique(30), {.max_size = 12}).sizes, ElementsAre(10, 10, 10));
}

TEST(Initial, KeepsTheNumbersAndPlacesNewNodes) {
  const Graph graph = ring_of_cliques(5, 6);
  std::vector<PartId> earlier(graph.nodes());
  for (NodeId u = 0; u < graph.nodes(); ++u) earlier[u] = static_cast<PartId>((u / 6 * 2 + 3) % 5);
  std::vector<PartId> initial = earlier;
  initial[3] = initial[20] = -1;
  initial[8] = earlier[0];
  const Communities found = communities(graph, {.initial = initial});
  EXPECT_EQ(found.labels, earlier);
  EXPECT_EQ(found.unchanged, graph.nodes() - 3);
}

// The numbers that three cliques get.
std::vector<PartId> numbers_after(std::array<PartId, 3> earlier, PartId highest = -1) {
  const Graph graph = ring_of_cliques(3, 5);
  std::vector<PartId> initial(graph.nodes());
  for (NodeId u = 0; u < graph.nodes(); ++u) initial[u] = earlier[u / 5];
  const Communities found = communities(graph, {.initial = initial, .highest_initial = highest});
  expect_valid(graph, found);
  return {found.labels[0], found.labels[5], found.labels[10]};
}

TEST(Initial, GivesNoOldNumberToStrangers) {
  constexpr PartId kLast = std::numeric_limits<PartId>::max();
  EXPECT_THAT(numbers_after({0, -1, 2}), ElementsAre(0, 3, 2));
  EXPECT_THAT(numbers_after({0, -1, 1}, 6), ElementsAre(0, 7, 1));
  EXPECT_THAT(numbers_after({900000, 4, 4}), ElementsAre(900000, 4, 900001));
  EXPECT_THAT(numbers_after({kLast, -1, 0}), ElementsAre(kLast, 1, 0));
  EXPECT_THAT(numbers_after({-1, -1, -1}), ElementsAre(0, 1, 2));
}

TEST(Initial, IsSummarizedUnderItsNumbers) {
  const Graph graph = side_by_side(clique(4), clique(3));
  const std::vector<PartId> initial{70, 70, 70, 70, 5, 5, 5};
  const Communities found = communities(graph, {.max_size = 4, .initial = initial});
  EXPECT_THAT(found.numbers, ElementsAre(5, 70));
  EXPECT_THAT(found.sizes, ElementsAre(3, 4));
  EXPECT_THAT(found.chains[found.place(70)], ElementsAre(0));
  const Summary summary = summarize(graph, found);
  EXPECT_EQ(summary.headline, "2 communities of 3 and 4 nodes.");
  const auto& rows = summary.tables[0].rows;
  EXPECT_EQ((std::array{rows[0][0], rows[0][1], rows[1][0]}),
            (std::array<std::string, 3>{"70", "4", "5"}));
}

TEST(Initial, RecoversFromAPoorStart) {
  const Graph graph = planted_groups(3000, 30, 25000, 0.1, 1);
  for (const PartId label : {-1, 0, 1000000}) {
    const std::vector<PartId> initial(graph.nodes(), label);
    const Communities found = communities(graph, {.initial = initial});
    expect_valid(graph, found);
    EXPECT_EQ(found.parts, 30);
  }
}

}  // namespace
}  // namespace cutset::testing
