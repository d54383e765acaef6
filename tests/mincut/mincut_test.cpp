#include "cutset/mincut.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/random.hpp"
#include "support/graphs.hpp"

namespace cutset::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

constexpr std::array kMethods{MincutMethod::kExact, MincutMethod::kKarger,
                              MincutMethod::kKargerStein};
constexpr std::array kWeights{Weights::kUnit, Weights::kSmallIntegers, Weights::kReal,
                              Weights::kTwelveOrders};
const Execution kOneThread{.threads = 1};

double weight_across(const Edges& edges, const std::vector<PartId>& labels) {
  double weight = 0;
  for (const Edge& edge : edges)
    if (labels[edge.source] != labels[edge.target]) weight += edge.weight;
  return weight;
}

double lightest_by_enumeration(const Graph& graph) {
  const Edges edges = edges_of(graph);
  double lightest = INFINITY;
  for_each_split(graph.nodes(), [&](const std::vector<PartId>& labels) {
    lightest = std::min(lightest, weight_across(edges, labels));
  });
  return lightest;
}

double lightest_by_stoer_wagner(const Graph& graph) {
  std::vector matrix(graph.nodes(), std::vector<double>(graph.nodes()));
  for (const auto& [u, v, weight] : edges_of(graph)) matrix[u][v] = matrix[v][u] = weight;
  std::vector<NodeId> alive(graph.nodes());
  std::iota(alive.begin(), alive.end(), 0);
  double lightest = INFINITY;
  for (; alive.size() > 1; alive.pop_back()) {
    std::vector<double> tie(graph.nodes());
    for (auto next = alive.begin(); next != alive.end(); ++next) {
      std::iter_swap(next, std::max_element(next, alive.end(),
                                            [&](NodeId a, NodeId b) { return tie[a] < tie[b]; }));
      for (auto later = next + 1; later != alive.end(); ++later)
        tie[*later] += matrix[*next][*later];
    }
    const NodeId last = alive.back();
    const NodeId kept = alive[alive.size() - 2];
    lightest = std::min(lightest, tie[last]);
    for (const NodeId u : alive) matrix[u][kept] = matrix[kept][u] += matrix[last][u];
  }
  return lightest;
}

void expect_cut(const Graph& graph, const MinimumCut& cut, double weight) {
  const double rounding = 1e-12 * weight;
  EXPECT_NEAR(cut.scores.cut, weight, rounding);
  EXPECT_NEAR(weight_across(edges_of(graph), cut.labels), weight, rounding);
  EXPECT_EQ(cut.labels[0], 0);
  EXPECT_GT(cut.sizes[1], 0);
  double listed = 0;
  for (const CutEdge& edge : cut.cut_edges) {
    listed += edge.weight;
    EXPECT_LT(cut.labels[edge.source], cut.labels[edge.target]);
  }
  EXPECT_NEAR(listed, weight, rounding);
}

/// Groups of nodes, each a union of random cycles, in a ring with `links` edges between neighbours.
/// Degrees are nearly equal, so that safe contractions leave the work to the flows.
Edges necklace(NodeId groups, NodeId size, int cycles, int links, Random& random) {
  std::vector<NodeId> nodes(groups * size);
  std::iota(nodes.begin(), nodes.end(), 0);
  random.shuffle(nodes);
  Edges edges;
  for (NodeId group = 0; group < groups; ++group) {
    const std::span members(&nodes[group * size], size);
    for (int cycle = 0; cycle < cycles; ++cycle) {
      random.shuffle(members);
      for (NodeId i = 0; i < size; ++i) edges.push_back({members[i], members[(i + 1) % size]});
    }
    for (int link = 0; link < links; ++link)
      edges.push_back(
          {members[random.below(size)], nodes[(group + 1) % groups * size + random.below(size)]});
  }
  return edges;
}

Edges torus(NodeId around, NodeId along, double weight = 1) {
  Edges edges;
  for (NodeId u = 0; u < around * along; ++u) {
    edges.push_back({u, u - u % around + (u + 1) % around, weight});
    edges.push_back({u, (u + around) % (around * along), weight});
  }
  return edges;
}

TEST(Mincut, EveryMethodMatchesExhaustiveSearch) {
  for (std::uint64_t seed = 0; seed < 3000 && !HasFailure(); ++seed) {
    Random random(seed);
    const NodeId nodes = 2 + random.below(8);
    const Graph graph =
        random_graph(nodes, random.below(5 * nodes), kWeights[seed % 4], seed, seed % 5 > 0);
    const double lightest = lightest_by_enumeration(graph);
    for (const MincutMethod method : kMethods) {
      SCOPED_TRACE(std::string(name_of(method)) + ", seed " + std::to_string(seed));
      expect_cut(graph, mincut(graph, {.method = method, .seed = seed}, kOneThread), lightest);
    }
  }
}

TEST(Mincut, MatchesStoerWagnerWhereDegreesAreEven) {
  int below_every_degree = 0;
  for (std::uint64_t seed = 0; seed < 600 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const NodeId groups = 1 + random.below(6);
    const NodeId size = 6 + random.below(14);
    const int cycles = 2 + random.below(4);
    Edges edges = necklace(groups, size, cycles, 1 + random.below(cycles + 1), random);
    for (Edge& edge : edges) {
      const std::array weights{1.0, 0.1, 1 + random.unit(), std::pow(random.unit(), 4)};
      edge.weight = weights[seed % 4];
    }
    Graph graph = graph_of(groups * size, edges);
    if (seed % 8 == 0) graph = reweighted(graph, Weights::kUnit, seed);
    const double lightest = lightest_by_stoer_wagner(graph);
    const MinimumCut cut = mincut(graph, {}, kOneThread);
    expect_cut(graph, cut, lightest);
    below_every_degree += std::min(cut.sizes[0], cut.sizes[1]) > 1;
    if (seed % 25 == 0)
      expect_cut(graph, mincut(graph, {.method = MincutMethod::kKargerStein}), lightest);
  }
  EXPECT_GT(below_every_degree, 200);
}

TEST(Mincut, KnowsTheClosedForms) {
  const std::vector<std::pair<Graph, double>> cases{{path(5000), 1},
                                                    {cycle(5000), 2},
                                                    {star(5000), 1},
                                                    {clique(120), 119},
                                                    {grid(60, 70), 2},
                                                    {hypercube(10), 10},
                                                    {graph_of(3600, torus(60, 60)), 4},
                                                    {graph_of(9000, torus(3, 3000)), 4},
                                                    {graph_of(9000, torus(3, 3000, 0.1)), 0.4}};
  for (const auto& [graph, weight] : cases) expect_cut(graph, mincut(graph), weight);
}

// Every node of a thin ring needs a path all the way round, which only the random order affords.
TEST(Mincut, FindsTheTwoWeakPlacesOfALongRing) {
  constexpr NodeId kLayers = 1500;
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    Random random(seed);
    const NodeId first = random.below(kLayers / 2);
    const NodeId second = first + 1 + random.below(kLayers / 2);
    Edges edges = torus(3, kLayers);
    for (Edge& edge : edges) {
      const NodeId layer = edge.source / 3;
      if (layer != edge.target / 3 && (layer == first || layer == second)) edge.weight = 0.6;
    }
    const Graph graph = graph_of(3 * kLayers, edges);
    expect_cut(graph, mincut(graph), 3.6);
  }
}

// Wide, dense and ring-like graphs send flow through many phases, scans and the random order.
TEST(Mincut, MatchesStoerWagnerOnKernelsAndRings) {
  for (std::uint64_t seed = 0; seed < 40 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    constexpr NodeId kPoints = 90;
    std::vector<double> angles(kPoints);
    for (NodeId u = 0; u < kPoints; ++u) angles[u] = (u + 2 * random.unit()) / kPoints;
    random.shuffle(angles);
    Edges kernel;
    for (NodeId u = 0; u < kPoints; ++u) {
      for (NodeId v = 0; v < u; ++v) {
        const double distance = std::remainder(angles[u] - angles[v], 1);
        kernel.push_back({u, v, std::exp(-distance * distance * 60 * (seed + 1))});
      }
    }
    for (const Graph& graph :
         {graph_of(kPoints, kernel), graph_of(240, necklace(40, 6, 3, 1 + seed % 3, random))})
      expect_cut(graph, mincut(graph, {}, kOneThread), lightest_by_stoer_wagner(graph));
  }
}

// Each half is far better connected than by the links, and large enough for wide phases.
TEST(Mincut, CutsOffALargeSideOnAnyNumberOfThreads) {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    Random random(seed);
    Edges edges = necklace(2, 10000, 6, 1 + seed / 2, random);
    if (seed % 2 == 1)
      for (Edge& edge : edges) edge.weight = 1 + random.unit() / 2;
    const std::size_t links = 1 + seed / 2;
    double planted = 0;
    for (const std::size_t end : {edges.size() / 2, edges.size()})
      for (std::size_t i = end - links; i < end; ++i) planted += edges[i].weight;
    const Graph graph = graph_of(20000, edges);
    const MinimumCut alone = mincut(graph, {}, kOneThread);
    expect_cut(graph, alone, planted);
    EXPECT_EQ(alone.labels, mincut(graph, {}, {.threads = 7}).labels);
  }
}

TEST(Mincut, IsTheSameOnAnyNumberOfThreads) {
  Random random(1);
  const Graph tied = graph_of(18000, necklace(40, 450, 4, 2, random));
  for (const Graph& graph : {tied, reweighted(tied, Weights::kReal, 1)}) {
    for (const MincutMethod method : kMethods) {
      MincutOptions options{.method = method};
      if (method != MincutMethod::kExact) options.trials = 3;
      const MinimumCut alone = mincut(graph, options, kOneThread);
      const MinimumCut shared = mincut(graph, options, {.threads = 3});
      EXPECT_EQ(alone.labels, shared.labels);
      EXPECT_EQ(alone.hits, shared.hits);
    }
  }
  expect_cut(tied, mincut(tied), 4);
}

TEST(Mincut, FindsATinyCutAmongHugeWeights) {
  Edges edges = edges_of(side_by_side(clique(7), clique(7)));
  for (Edge& edge : edges) edge.weight = 1e12;
  for (NodeId u = 0; u < 3; ++u) edges.push_back({u, u + 7, 1e-12});
  const Graph graph = graph_of(14, edges);
  for (const MincutMethod method : kMethods)
    expect_cut(graph, mincut(graph, {.method = method}), 3e-12);
}

TEST(Mincut, IsZeroWithoutAnEdgeOfPositiveWeightAcross) {
  const Graph bridged = graph_of(5, {{0, 1}, {1, 2, 0}, {2, 3}, {3, 4}});
  for (const MincutMethod method : kMethods) {
    const MinimumCut cut = mincut(bridged, {.method = method});
    EXPECT_THAT(cut.labels, ElementsAre(0, 0, 1, 1, 1));
    EXPECT_EQ(cut.scores.cut, 0);
    EXPECT_EQ(cut.bound->kind, Bound::Kind::kExact);
  }
  EXPECT_THAT(mincut(graph_of(100000, {})).sizes, ElementsAre(1, 99999));
}

TEST(Mincut, AddsArcsBothWaysAndIgnoresLoops) {
  const Graph graph = graph_of(3, {{0, 1, 2}, {1, 0, 2}, {1, 2, 3}, {2, 2, 9}}, true);
  EXPECT_EQ(mincut(graph).scores.cut, 3);
}

// The chance that random contraction ends in a cut of the given weight, over every course it takes.
double chance_of_weight(const Edges& edges, const std::vector<PartId>& labels, NodeId groups,
                        double weight) {
  const double across = weight_across(edges, labels);
  if (groups == 2) return across == weight;
  double chance = 0;
  for (const Edge& edge : edges) {
    if (labels[edge.source] == labels[edge.target]) continue;
    std::vector<PartId> merged = labels;
    std::replace(merged.begin(), merged.end(), labels[edge.source], labels[edge.target]);
    chance += edge.weight / across * chance_of_weight(edges, merged, groups - 1, weight);
  }
  return chance;
}

TEST(Karger, OneTrialSucceedsAsOftenAsTheorySays) {
  constexpr std::int64_t kTrials = 100000;
  for (const Graph& graph :
       {two_triangles(), clique(6), reweighted(clique(6), Weights::kSmallIntegers, 3),
        reweighted(grid(2, 3), Weights::kSmallIntegers, 4)}) {
    const double chance =
        chance_of_weight(edges_of(graph), {0, 1, 2, 3, 4, 5}, 6, lightest_by_enumeration(graph));
    const MinimumCut cut = mincut(graph, {.method = MincutMethod::kKarger, .trials = kTrials});
    EXPECT_GE(chance, 2.0 / (6 * 5));
    EXPECT_NEAR(cut.hits, chance * kTrials, 4 * std::sqrt(kTrials * chance * (1 - chance)));
  }
}

TEST(Karger, RunsJustEnoughTrials) {
  const MinimumCut usual = mincut(two_triangles(), {.method = MincutMethod::kKarger});
  EXPECT_EQ(usual.trials, 201);  // (14/15)^200 is just above one in a million.
  EXPECT_EQ(usual.bound->kind, Bound::Kind::kProbabilistic);
  EXPECT_NEAR(usual.bound->failure, std::pow(14.0 / 15, 201), 1e-15);
  EXPECT_EQ(mincut(two_triangles(), {.method = MincutMethod::kKarger, .failure = 0.5}).trials, 11);
  EXPECT_EQ(mincut(path(2), {.method = MincutMethod::kKarger}).bound->failure, 0);
}

TEST(KargerStein, SucceedsAtLeastAsOftenAsItsBoundSays) {
  Random random(2);
  const Graph graph = graph_of(40, necklace(2, 20, 6, 5, random));
  const MinimumCut one = mincut(graph, {.method = MincutMethod::kKargerStein, .trials = 1});
  const MinimumCut many = mincut(graph, {.method = MincutMethod::kKargerStein, .trials = 300});
  EXPECT_EQ(many.scores.cut, 10);
  EXPECT_GT(many.hits, 300 * (1 - one.bound->failure));
  EXPECT_LT(many.hits, 300);
}

// These nodes are too many to contract in turn.
TEST(KargerStein, KeepsTheCutOfALargeGraph) {
  Random random(3);
  const Graph graph = graph_of(17000, necklace(2, 8500, 4, 1, random));
  const MinimumCut cut = mincut(graph, {.method = MincutMethod::kKargerStein, .trials = 8});
  expect_cut(graph, cut, 2);
}

TEST(Mincut, RefusesWhatHasNoAnswer) {
  const auto expect_refusal = [](const Graph& graph, MincutOptions options, const char* cause) {
    EXPECT_THAT([&] { return mincut(graph, options); },
                ThrowsMessage<InvalidArgument>(HasSubstr(cause)));
  };
  constexpr MincutMethod kKarger = MincutMethod::kKarger;
  expect_refusal(graph_of(0, {}), {}, "two nodes");
  expect_refusal(graph_of(1, {{0, 0}}), {}, "two nodes");
  expect_refusal(path(3), {.trials = 5}, "not to exact");
  expect_refusal(path(3), {.method = kKarger, .trials = 0}, "1 or more");
  expect_refusal(path(3), {.method = kKarger, .failure = NAN}, "probability");
  expect_refusal(path(3), {.method = kKarger, .trials = 5, .failure = 0.1}, "not both");
  expect_refusal(path(3), {.method = kKarger, .trials = INT64_MAX}, "hours");
  expect_refusal(cycle(20000), {.method = kKarger}, "exact method");
}

TEST(Mincut, CanBeCancelled) {
  const Execution cancelled{.cancelled = [] { return true; }};
  for (const MincutMethod method : kMethods)
    EXPECT_THROW((void)mincut(hypercube(8), {.method = method}, cancelled), Cancelled);
}

TEST(Mincut, SummaryNamesTheEdgesAndAStrayNode) {
  const Summary even = summarize(two_triangles(), mincut(two_triangles()));
  EXPECT_THAT(to_json(even.facts), HasSubstr(R"("source":"2","target":"3")"));
  EXPECT_THAT(to_text(even), ::testing::Not(HasSubstr("bisect")));
  EXPECT_THAT(to_text(summarize(star(5), mincut(star(5)))), HasSubstr("one node, 1,"));
}

}  // namespace
}  // namespace cutset::testing
