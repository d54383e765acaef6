#include "cutset/partition.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <complex>
#include <numbers>
#include <numeric>

#include "base/random.hpp"
#include "cutset/error.hpp"
#include "support/graphs.hpp"

namespace cutset::testing {
namespace {

using ::testing::AllOf;
using ::testing::Each;
using ::testing::Ge;
using ::testing::Gt;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;
using enum PartitionObjective;

auto refusal(const std::string& words) { return ThrowsMessage<InvalidArgument>(HasSubstr(words)); }

// Judged by `score`, which knows nothing of how the labels were made.
Partitioning checked(const Graph& graph, const PartitionOptions& options) {
  Partitioning result = partition(graph, options);
  const ScoredPartition scored = score(graph, result.labels);
  EXPECT_EQ(scored.parts, options.k);
  EXPECT_THAT(result.sizes, Each(Gt(0U)));
  EXPECT_EQ(result.labels[0], 0);
  if (const auto limit = result.options.imbalance) {
    EXPECT_LE(scored.scores.imbalance, *limit + 1e-11);
  }
  if (result.options.shortfall && graph.data().node_weights.empty() && !result.falls_short) {
    const NodeId share = graph.nodes() / options.k;
    EXPECT_THAT(result.sizes, Each(Ge(std::floor(share / (1 + *result.options.shortfall)))));
  }
  for (const PartFigures& part : scored.part_figures)
    EXPECT_TRUE(part.connected || !options.connected);
  return result;
}

Graph matching(NodeId pairs) {
  Edges edges;
  for (NodeId u = 0; u < pairs; ++u) edges.push_back({u, u + pairs});
  return graph_of(2 * pairs, edges);
}

std::vector<Graph> awkward_graphs() {
  return {path(23),
          star(30),
          clique(12),
          matching(13),
          graph_of(17, {}),
          side_by_side(grid(4, 5), graph_of(6, {{0, 0, 2}})),
          random_graph(31, 60, Weights::kReal, 1),
          random_graph(29, 25, Weights::kTwelveOrders, 2, false)};
}

// Cliques of six nodes, each tied to the next by one edge.
Graph ring_of_cliques(NodeId cliques) {
  Edges edges;
  for (NodeId u = 0; u < 6 * cliques; ++u) {
    for (NodeId v = u + 1; v % 6 != 0; ++v) edges.push_back({u, v});
    if (u % 6 == 5) edges.push_back({u, (u + 1) % (6 * cliques)});
  }
  return graph_of(6 * cliques, edges);
}

// Two interleaved half circles with noise, each point tied to its ten nearest. Odd nodes form one.
Graph moons(NodeId nodes) {
  Random random(1);
  const auto noise = [&] { return 0.2 * (random.unit() + random.unit() - 1); };
  std::vector<std::complex<double>> points;
  for (NodeId u = 0; u < nodes; ++u) {
    const std::complex<double> arc = std::polar(1.0, std::numbers::pi * random.unit());
    points.push_back((u % 2 ? std::complex(1.0, 0.5) - arc : arc) +
                     std::complex<double>{noise(), noise()});
  }
  Edges edges{{0, 1}};  // Keeps the graph connected.
  std::vector<std::pair<double, NodeId>> nearest(nodes);
  for (NodeId u = 0; u < nodes; ++u) {
    for (NodeId v = 0; v < nodes; ++v) nearest[v] = {std::norm(points[u] - points[v]), v};
    std::partial_sort(nearest.begin(), nearest.begin() + 11, nearest.end());
    for (int i = 1; i <= 10; ++i) edges.push_back({u, nearest[i].second});
  }
  return graph_of(nodes, edges);
}

Scores least_scores_in_three_parts(const Graph& graph) {
  Scores least{INFINITY, INFINITY, INFINITY};
  std::vector<PartId> labels(graph.nodes(), 0);
  for (int code = 0; code < std::pow(3, graph.nodes() - 1); ++code) {
    for (int u = 1, rest = code; u < static_cast<int>(graph.nodes()); ++u, rest /= 3)
      labels[u] = rest % 3;
    const ScoredPartition scored = score(graph, labels, {}, {.threads = 1});
    if (scored.parts < 3) continue;
    if (scored.scores.imbalance == 0) least.cut = std::min(least.cut, scored.scores.cut);
    least.ratio_cut = std::min(least.ratio_cut, scored.scores.ratio_cut);
    least.normalized_cut = std::min(least.normalized_cut, scored.scores.normalized_cut);
  }
  return least;
}

TEST(Partition, EveryKHasAPerfectlyBalancedAnswer) {
  for (const Graph& graph : awkward_graphs())
    for (PartId k = 1; k <= static_cast<PartId>(graph.nodes()); ++k)
      for (const PartitionObjective objective : {kCut, kNcut})
        EXPECT_EQ(checked(graph, {k, objective, 0.0}).scores.imbalance, 0);
}

TEST(Partition, EveryObjectiveMethodAndEffortGivesKParts) {
  for (const Graph& graph : awkward_graphs())
    for (const PartitionObjective objective : {kCut, kNcut, kRatio})
      for (const auto method : {PartitionMethod::kMultilevel, PartitionMethod::kSpectral})
        for (const Effort effort : {Effort::kFast, Effort::kBest})
          checked(graph, {.k = 5, .objective = objective, .method = method, .effort = effort});
}

TEST(Partition, LargeAwkwardGraphsAreBalanced) {
  for (const Graph& graph : {star(5000), matching(2500), scale_free(3000, 2, 1), clique(150)})
    for (const PartId k : {2, 7, 100}) checked(graph, {.k = k, .imbalance = 0.0});
}

TEST(Partition, MatchesExhaustiveSearch) {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    const Graph graph = random_graph(seed % 2 ? 8 : 9, 15, Weights::kReal, seed);
    const Scores least = least_scores_in_three_parts(graph);
    const auto best = [&](PartitionObjective objective) {
      return checked(graph, {.k = 3, .objective = objective, .effort = Effort::kBest}).scores;
    };
    EXPECT_NEAR(best(kCut).cut, least.cut, 1e-9);
    EXPECT_NEAR(best(kNcut).normalized_cut, least.normalized_cut, 1e-9);
    EXPECT_NEAR(best(kRatio).ratio_cut, least.ratio_cut, 1e-9);
  }
}

TEST(Partition, FindsKnownOptima) {
  EXPECT_EQ(checked(path(4000), {.k = 8}).scores.cut, 7);
  for (const PartId k : {16, 300})
    EXPECT_EQ(checked(path(60000), {.k = k, .imbalance = 0.0}).scores.cut, k - 1);
  EXPECT_EQ(checked(ring_of_cliques(64), {.k = 16, .effort = Effort::kBest}).scores.cut, 16);
  EXPECT_EQ(checked(matching(3000), {.k = 10}).scores.cut, 0);
  EXPECT_EQ(checked(hypercube(7), {.k = 2, .imbalance = 0.0, .effort = Effort::kBest}).scores.cut,
            64);
  EXPECT_EQ(checked(grid(30, 50), {.k = 2, .imbalance = 0.0, .effort = Effort::kBest}).scores.cut,
            30);
}

TEST(Partition, RecoversPlantedGroups) {
  const Graph graph = planted_groups(3000, 6, 24000, 0.2, 1);
  std::vector<PartId> truth(graph.nodes());
  for (NodeId u = 0; u < graph.nodes(); ++u) truth[u] = u % 6;
  for (const PartitionOptions& options :
       {PartitionOptions{6}, {6, kNcut}, {.k = 6, .method = PartitionMethod::kSpectral}})
    EXPECT_GT(agreement(checked(graph, options).labels, truth).adjusted_rand_index, 0.99);
}

TEST(Partition, NormalizedCutFindsSmallGroupsBesideALargeOne) {
  Edges edges = edges_of(side_by_side(scale_free(4000, 4, 1), side_by_side(clique(7), clique(9))));
  edges.insert(edges.end(), {{10, 4000}, {2000, 4007}});
  const double planted = 1.0 / 43 + 1.0 / 73 + 2.0 / (2 * edges.size() - 43 - 73);
  EXPECT_LE(checked(graph_of(4016, edges), {3, kNcut}).scores.normalized_cut, planted + 1e-12);
}

TEST(Partition, NormalizedCutTellsTwoMoonsApart) {
  const Graph graph = moons(1200);
  std::vector<PartId> truth(graph.nodes());
  for (NodeId u = 0; u < graph.nodes(); ++u) truth[u] = u % 2;
  EXPECT_GT(agreement(checked(graph, {2, kNcut}).labels, truth).adjusted_rand_index, 0.97);
}

TEST(Partition, ComponentsAreNotCutWithoutALimit) {
  const Graph graph = side_by_side(side_by_side(grid(9, 9), graph_of(3, {})), cycle(70));
  EXPECT_EQ(checked(graph, {2, kNcut}).sizes, (std::vector<NodeId>{81, 73}));
  EXPECT_EQ(checked(graph, {5, kRatio}).scores.cut, 0);
}

TEST(Partition, SpectralBoundIsTheSumOfEigenvalues) {
  const Partitioning result =
      checked(path(60), {.k = 3, .objective = kRatio, .method = PartitionMethod::kSpectral});
  const double sum = 4 - 2 * std::cos(std::numbers::pi / 60) - 2 * std::cos(std::numbers::pi / 30);
  const Bound bound = result.bound.value_or(Bound{});
  EXPECT_EQ(bound.score, "ratio_cut");
  EXPECT_NEAR(bound.value, sum, 2e-4 * sum);
  EXPECT_LE(bound.value, sum * (1 + 1e-12));
  EXPECT_EQ(result.scores.cut, 2);
}

TEST(Partition, BalancesSeveralNodeWeights) {
  GraphData data = grid(40, 40).release();
  Random random(1);
  data.node_weights.assign(3, Array<double>(1600));
  for (NodeId u = 0; u < 1600; ++u) {
    data.node_weights[0][u] = 1 + random.below(9);
    data.node_weights[1][u] = u < 500;
    data.node_weights[2][u] = u % 40 < 15 ? random.unit() : 0;
  }
  const Graph graph(std::move(data));
  for (const PartId k : {2, 5, 16}) EXPECT_LT(checked(graph, {k}).scores.cut, 200 * std::sqrt(k));
}

// A strip whose edges span three orders of magnitude, with light rungs at even steps.
TEST(Partition, SeveralNodeWeightsLeaveHeavyEdgesUncut) {
  constexpr NodeId kLength = 3200;
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    Random random(seed);
    Edges edges = edges_of(grid(kLength, 2));
    for (Edge& edge : edges) {
      const NodeId row = std::max(edge.source, edge.target) / 2;
      const bool planted = edge.source / 2 != edge.target / 2 && row % (kLength / 16) == 0;
      edge.weight = planted ? 1 : std::floor(std::pow(1000, random.unit()));
    }
    GraphData data = graph_of(2 * kLength, edges).release();
    data.node_weights.assign(2, Array<double>(2 * kLength, 1));
    for (NodeId u = 0; u < 2 * kLength; ++u) data.node_weights[1][u] = 1 + u % 5;
    const PartitionOptions options{.k = 16, .seed = seed, .shortfall = INFINITY};
    EXPECT_LE(checked(Graph(std::move(data)), options).scores.cut, 3 * 2 * 15) << seed;
  }
}

TEST(Partition, NoPartIsLeftIdle) {
  for (const Graph& graph : {grid(70, 90), scale_free(5000, 2, 1), ring_of_cliques(700)})
    for (const PartId k : {3, 64, 500})
      for (const Effort effort : {Effort::kFast, Effort::kDefault})
        EXPECT_FALSE(checked(graph, {.k = k, .effort = effort}).falls_short);
}

TEST(Partition, TheLowerLimitCanBeSetOrLifted) {
  const Graph graph = side_by_side(side_by_side(clique(30), clique(30)), path(3));
  const auto smallest = [&](PartitionOptions options) {
    options.k = 3;
    options.imbalance = 0.5;
    return std::ranges::min(checked(graph, options).sizes);
  };
  EXPECT_EQ(smallest({}), 14U);
  EXPECT_EQ(smallest({.shortfall = INFINITY}), 3U);
  EXPECT_EQ(smallest({.shortfall = 0.0}), 21U);
  EXPECT_EQ(smallest({.objective = kNcut}), 3U);
  EXPECT_GE(smallest({.objective = kNcut, .shortfall = 1.0}), 10U);
  EXPECT_EQ(checked(graph, {.k = 3, .objective = kRatio, .shortfall = 0.0}).scores.shortfall, 0);
}

// The heaviest that the lightest of three parts can be, or -1 if no packing keeps the upper limit.
double evenest_packing(const std::vector<double>& weights, double most) {
  double best = -1;
  for (int code = 0; code < std::pow(3, weights.size()); ++code) {
    std::array<double, 3> loads{};
    for (int u = 0, rest = code; u < std::ssize(weights); ++u, rest /= 3)
      loads[rest % 3] += weights[u];
    const auto [least, greatest] = std::ranges::minmax(loads);
    if (least > 0 && greatest <= most) best = std::max(best, least);
  }
  return best;
}

TEST(Partition, ComesAsNearToTheLowerLimitAsExhaustiveSearch) {
  int short_answers = 0;
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    Random random(seed);
    std::vector<double> weights(4 + seed % 6);
    for (double& weight : weights) weight = 1 + random.below(40);
    const double share = std::accumulate(weights.begin(), weights.end(), 0.0) / 3;
    const double wanted = std::floor(std::floor(share) / 1.125);
    const double possible = evenest_packing(weights, 1.125 * std::ceil(share));
    const Graph graph = with_node_weights(path(weights.size()), weights);
    PartitionOptions options{.k = 3, .imbalance = 0.125};
    if (possible < 0) {
      EXPECT_THAT([&] { return partition(graph, options); }, refusal("no partition exists"));
      continue;
    }
    const Partitioning result = checked(graph, options);
    std::array<double, 3> loads{};
    for (NodeId u = 0; u < graph.nodes(); ++u) loads[result.labels[u]] += weights[u];
    EXPECT_GE(std::ranges::min(loads), std::min(wanted, possible)) << seed;
    ASSERT_EQ(result.falls_short, possible < wanted) << seed;
    if (!result.falls_short) continue;
    ++short_answers;
    EXPECT_THAT(to_text(summarize(graph, result)), HasSubstr("came nearest"));
    options.shortfall = 0.125;
    EXPECT_THAT([&] { return partition(graph, options); }, refusal("within shortfall 0.125"));
  }
  EXPECT_GT(short_answers, 5);
}

TEST(Partition, ConnectedPartsComeNearTheLowerLimit) {
  const Partitioning result =
      checked(side_by_side(grid(20, 20), path(5)), {.k = 11, .imbalance = 0.1, .connected = true});
  EXPECT_TRUE(result.falls_short);
  EXPECT_EQ(std::ranges::count_if(result.sizes, [](NodeId size) { return size < 32; }), 1);
  EXPECT_FALSE(checked(grid(40, 50), {.k = 37, .connected = true}).falls_short);
}

// Flat tiles under noise, with weights that fall exponentially with the step between two pixels.
TEST(Partition, NormalizedCutFollowsTheEdgesInAnImage) {
  constexpr NodeId kSide = 72;
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    Random random(seed);
    std::vector<PartId> tiles(kSide * kSide, 0);
    for (PartId spot = 1; spot < 12; ++spot) {
      const NodeId corner = (spot / 4 * 24 + 2) * kSide + spot % 4 * 18 + 2;
      const NodeId side = 3 + random.below(10);
      for (NodeId i = 0; i < side * side; ++i) tiles[corner + i / side * kSide + i % side] = spot;
    }
    std::vector<double> shades(tiles.size());
    for (NodeId u = 0; u < tiles.size(); ++u) shades[u] = (tiles[u] > 0) * 20 + 4 * random.unit();
    Edges edges = edges_of(grid(kSide, kSide));
    for (Edge& edge : edges)
      edge.weight = std::exp(-std::abs(shades[edge.source] - shades[edge.target]));
    const Graph graph = graph_of(kSide * kSide, edges);
    for (const auto method : {PartitionMethod::kMultilevel, PartitionMethod::kSpectral})
      EXPECT_LE(
          checked(graph, {.k = 12, .objective = kNcut, .method = method}).scores.normalized_cut,
          score(graph, tiles).scores.normalized_cut * (1 + 1e-9))
          << seed;
  }
}

TEST(Partition, PacksUnevenNodeWeights) {
  checked(with_node_weights(path(7), {5, 5, 4, 4, 3, 3, 3}), {.k = 3, .imbalance = 0.0});
  checked(with_node_weights(path(6), {0, 0, 0, 0, 0, 0}), {.k = 3, .imbalance = 0.0});
  checked(with_node_weights(path(30), std::vector(30, 0.1)), {.k = 3, .imbalance = 0.0});
  std::vector<double> weights(900);
  Random random(2);
  for (double& weight : weights) weight = 20 + random.below(30);
  checked(with_node_weights(grid(30, 30), weights), {.k = 12, .imbalance = 0.0});
}

// Only a five with three twos fills a part, and no exchange of two single nodes gets there.
TEST(Partition, FindsPackingsThatNeedSeveralNodesExchanged) {
  for (const PartId k : {16, 40})
    for (std::uint64_t seed = 0; seed < 3; ++seed) {
      std::vector<double> weights(4 * k, 2);
      std::fill_n(weights.begin(), k, 5);
      const Graph graph = with_node_weights(grid(4, k), weights);
      EXPECT_EQ(checked(graph, {.k = k, .seed = seed}).scores.imbalance, 0);
    }
}

// A node that is alone adds 1 to the normalized cut, however faint it is.
TEST(Partition, RoundingDoesNotPassForACutOfZero) {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    Random random(seed);
    Edges edges = edges_of(grid(6, 7));
    for (Edge& edge : edges) edge.weight = std::pow(10, -40 * random.unit());
    for (const auto method : {PartitionMethod::kMultilevel, PartitionMethod::kSpectral}) {
      const PartitionOptions options{.k = 3,
                                     .objective = kNcut,
                                     .method = method,
                                     .effort = seed % 2 ? Effort::kBest : Effort::kDefault};
      EXPECT_LT(checked(graph_of(42, edges), options).scores.normalized_cut, 1e-6) << seed;
    }
  }
}

TEST(Partition, PartsAreConnectedOnRequest) {
  for (const PartId k : {2, 9, 40}) {
    checked(grid(30, 40), {.k = k, .imbalance = 0.0, .connected = true});
    checked(random_graph(800, 2000, Weights::kReal, k), {.k = k, .connected = true});
    checked(scale_free(600, 1, k), {.k = k, .objective = kNcut, .connected = true});
  }
  checked(side_by_side(grid(10, 30), cycle(200)), {.k = 5, .connected = true});
}

TEST(Partition, TellsImpossibleFromNotFound) {
  const auto attempt = [](Graph graph, PartitionOptions options) {
    return [graph = std::move(graph), options] { return partition(graph, options); };
  };
  EXPECT_THAT(attempt(path(7), {9}), refusal("9 non-empty parts cannot be made of 7 nodes"));
  EXPECT_THAT(attempt(with_node_weights(path(3), {2, 90, 3}), {2}),
              AllOf(refusal("weighs 90"), refusal("at most 49")));
  EXPECT_THAT(attempt(with_node_weights(path(3), {10, 10, 10}), {2}), refusal("cannot be packed"));
  EXPECT_THAT(attempt(matching(4), {.k = 3, .connected = true}), refusal("4 components need"));
  EXPECT_THAT(attempt(star(12), {.k = 2, .connected = true}), refusal("its leaves"));
  EXPECT_EQ(partition(star(4), {.k = 3, .connected = true}).scores.cut, 2);
  const Graph spider = graph_of(7, {{0, 1}, {1, 2}, {0, 3}, {3, 4}, {0, 5}, {5, 6}});
  EXPECT_THAT(attempt(spider, {.k = 2, .connected = true}),
              refusal("connected parts exists within"));
  Edges legs;
  for (NodeId u = 1; u <= 60; ++u) legs.push_back({u > 3 ? u - 3 : 0, u});
  EXPECT_THAT(attempt(graph_of(61, legs), {.k = 2, .connected = true}), refusal("was found"));
  EXPECT_THAT(attempt(path(7), {0}), refusal("at least 1"));
  EXPECT_THAT(attempt(path(7), {.k = 2, .imbalance = -0.1}), refusal("imbalance"));
  for (const double shortfall : {-0.1, double{NAN}})
    EXPECT_THAT(attempt(path(7), {.k = 2, .shortfall = shortfall}), refusal("shortfall"));
}

TEST(Partition, SameAnswerOnAnyNumberOfThreads) {
  for (const Graph& graph :
       {reweighted(grid(140, 140), Weights::kReal, 1), scale_free(14000, 4, 1)})
    for (const PartitionOptions& options :
         {PartitionOptions{12}, {5, kNcut}, {300}, {.k = 4, .imbalance = 0.2, .connected = true}}) {
      const std::vector<PartId> labels = partition(graph, options, {.threads = 1}).labels;
      for (const int threads : {2, 7})
        EXPECT_EQ(partition(graph, options, {.threads = threads}).labels, labels);
    }
  const PartitionOptions best{.k = 6, .effort = Effort::kBest};
  EXPECT_EQ(partition(grid(20, 25), best, {.threads = 1}).labels,
            partition(grid(20, 25), best, {.threads = 7}).labels);
}

TEST(Partition, CanBeCancelled) {
  EXPECT_THROW((void)partition(grid(50, 50), {8}, {.cancelled = [] { return true; }}), Cancelled);
}

}  // namespace
}  // namespace cutset::testing
