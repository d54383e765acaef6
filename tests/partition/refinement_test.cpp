#include "partition/refine/refinement.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "flow/flow_network.hpp"
#include "graph/components.hpp"
#include "graph/grouping.hpp"
#include "graph/volumes.hpp"
#include "partition/repair/branch.hpp"
#include "partition/repair/packing.hpp"
#include "partition/repair/rebalance.hpp"
#include "partition/two_way.hpp"
#include "score/scoring.hpp"
#include "support/graphs.hpp"

namespace cutset::testing {
namespace {

using namespace partitioning;

Array<NodeId> stripes(NodeId nodes, NodeId parts) {
  return tabulate<NodeId>(Context(), nodes, [&](NodeId u) { return u * parts / nodes; });
}

double score_of(const Graph& graph, std::span<const NodeId> sides, BisectObjective objective) {
  const Scores scores = make_partition(graph, sides, 2, Context()).scores;
  return std::array{scores.normalized_cut, scores.ratio_cut,
                    scores.quotient_cut}[static_cast<std::size_t>(objective)];
}

// Negative supplies that stay on the source's side are cut, and so are positive ones that do not.
double capacity(const Edges& edges, const std::vector<double>& supplies, unsigned sink_side) {
  double sum = 0;
  for (const Edge& edge : edges)
    sum += edge.weight * ((sink_side >> edge.source ^ sink_side >> edge.target) & 1);
  for (NodeId u = 0; u < supplies.size(); ++u)
    sum += std::max(0.0, sink_side >> u & 1 ? supplies[u] : -supplies[u]);
  return sum;
}

TEST(FlowNetwork, CutsMatchExhaustiveSearchAsNodesArePinned) {
  constexpr NodeId kNodes = 9;
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    const Edges edges = edges_of(random_graph(kNodes, 16, Weights::kSmallIntegers, seed));
    std::vector<FlowNetwork::Edge> arcs;
    for (const Edge& edge : edges) arcs.push_back({edge.source, edge.target, edge.weight});
    Random random(seed);
    std::vector<double> supplies(kNodes);
    for (double& supply : supplies) supply = random.below(2) * (random.below(21) - 10);
    FlowNetwork network;
    network.assign(arcs, supplies);
    for (NodeId pinned = 0; pinned < 6; pinned += 2) {
      ASSERT_TRUE(network.solve(kUnlimited, Context()));
      double least = kUnlimited;
      for (unsigned side = 0; side < 1U << kNodes; ++side)
        least = std::min(least, capacity(edges, supplies, side));
      unsigned unreached = 0;
      for (NodeId u = 0; u < kNodes; ++u) unreached |= (network.side(u) != 0) << u;
      ASSERT_EQ(capacity(edges, supplies, unreached), least) << seed;
      for (const NodeId u : {pinned, pinned + 1}) {
        const int side = random.below(2);
        network.pin(u, side);
        supplies[u] = side == 0 ? kUnlimited : -kUnlimited;
      }
    }
  }
}

TEST(Refiners, ImproveAndKeepTheirTotalsTrue) {
  const Context context;
  const Intensity intensity{.rounds = 2, .patience = {0.5, 2}};
  const std::vector<std::function<void(Parts&)>> refiners{
      [&](Parts& parts) { anneal(parts, 6, 1, context); },
      [&](Parts& parts) { search_borders(parts, intensity, 1, context); },
      [&](Parts& parts) { flow_across_borders(parts, {3, 0.4, 1e6, 2}, context); }};
  const Graph graph = reweighted(grid(30, 30), Weights::kReal, 3);
  const Array<double> mass = volumes(graph, context);
  for (const auto& refine : refiners)
    for (const Objective objective : {Objective::kCut, Objective::kSumOfRatios}) {
      const Level level{graph.adjacency(), {}, mass};
      const Goal goal{
          objective, 7, std::vector<Limits>(7, {122, 135}), {900}, level.least_mass(context)};
      Parts parts(level, goal, stripes(900, 7), context);
      const double before = parts.quality().value;
      refine(parts);
      const Parts measured(level, goal, parts.labels, context);
      EXPECT_LT(measured.quality().value, before);
      EXPECT_EQ(measured.quality().excess, 0);
      EXPECT_NEAR(parts.quality().value, measured.quality().value, 1e-9 * before);
      EXPECT_EQ(parts.loads, measured.loads);
      for (NodeId u = 0; u < 900; ++u) ASSERT_GE(parts.near_cut[u], measured.near_cut[u]);
    }
}

// The borders are divided into patches, and annealing runs in waves.
TEST(Refiners, KeepTheirTotalsTrueOnLongBordersOnAnyThreads) {
  const Graph graph = reweighted(grid(6, 3000), Weights::kReal, 1);
  const Goal goal{Objective::kCut, 3, std::vector<Limits>(3, {5900, 6100}), {18000}};
  const Level level{graph.adjacency()};
  const auto refined = [&](int threads) {
    const Context context({.threads = threads});
    Parts parts(level, goal, stripes(18000, 3), context);
    for (int step = 0; step < 3; ++step) {
      const double before = parts.cut();
      if (step == 0) flow_across_borders(parts, {1, 0.6, 1e6}, context);
      if (step == 1) search_borders(parts, {.patience = {0.1}}, 1, context);
      if (step == 2) anneal(parts, 3, 1, context);
      const Parts measured(level, goal, parts.labels, context);
      EXPECT_LT(measured.cut(), before) << step;
      EXPECT_EQ(measured.quality().excess, 0);
      EXPECT_NEAR(parts.cut(), measured.cut(), 1e-9 * before);
      EXPECT_EQ(parts.loads, measured.loads);
      EXPECT_TRUE(std::equal(parts.near_cut.begin(), parts.near_cut.end(),
                             measured.near_cut.begin(), std::greater_equal()));
    }
    return parts.labels;
  };
  EXPECT_TRUE(refined(1) == refined(7));
}

// Weights over many orders wear the slack down in steps that are far too coarse or too fine.
TEST(Refiners, AnnealingKeepsItsTotalsTrueOnAnyThreads) {
  for (const Weights weights : {Weights::kUnit, Weights::kTwelveOrders}) {
    const Level level{random_graph(12000, 40000, weights, 1).adjacency()};
    const Goal goal{Objective::kCut, 5, std::vector<Limits>(5, {2350, 2450}), {12000}};
    const auto annealed = [&](int threads) {
      const Context context({.threads = threads});
      Parts parts(level, goal, stripes(12000, 5), context);
      const double before = parts.cut();
      anneal(parts, 4, 1, context);
      EXPECT_TRUE(parts.totals_are_true());
      EXPECT_LT(parts.cut(), 0.7 * before);
      EXPECT_EQ(parts.quality().excess, 0);
      return parts.labels;
    };
    EXPECT_TRUE(annealed(1) == annealed(7));
  }
}

// A third of the nodes must move, far more than the first that are picked out.
TEST(Rebalance, MeetsTheLimitsWhateverItIsToldOfTheLosses) {
  const Level level{grid(150, 200).adjacency()};
  const Goal goal{Objective::kCut, 3, std::vector<Limits>(3, {10000, 10000}), {30000}};
  for (const double told : {-kUnlimited, 1e9}) {
    const auto balanced = [&](int threads) {
      const Context context({.threads = threads});
      Parts parts(level, goal, stripes(30000, 2), context);
      fill_empty_parts(parts);
      rebalance(parts, [told](NodeId) { return told; }, context);
      EXPECT_TRUE(parts.totals_are_true());
      EXPECT_EQ(parts.loads, std::vector<double>(3, 10000));
      return parts.labels;
    };
    EXPECT_TRUE(balanced(1) == balanced(7));
  }
}

// Beside the heavy node, three parts share sixteen nodes of weight 10.
TEST(Packing, EasesLowerLimitsNoFurtherThanItMust) {
  const Graph graph = path(17);
  Level level{graph.adjacency(), Array<double>(17, 10)};
  level.weights[0] = 69;
  const Goal goal{Objective::kCut, 4, std::vector<Limits>(4, {56, 70}), {229}};
  Parts parts(level, goal, stripes(17, 4), Context());
  ASSERT_EQ(pack(parts, 1, Context()), Packing::kFound);
  std::ranges::sort(parts.loads);
  EXPECT_EQ(parts.loads, (std::vector<double>{50, 50, 60, 69}));
}

TEST(BranchFinder, LeavesTheRestConnected) {
  const Context context;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const Graph graph = random_graph(40, 46, Weights::kUnit, seed);
    const Goal goal{Objective::kCut, 1, {Limits{}}, {40}};
    const Level level{graph.adjacency()};
    const Parts parts(level, goal, Array<NodeId>(40, 0), context);
    BranchFinder finder(parts, 100);
    for (NodeId u = 0; u < 40; ++u)
      for (const std::size_t budget : {6, 1000}) {
        Array<NodeId> sides(40, 0);
        for (const NodeId v : finder.find(u, budget)) sides[v] = 1;
        if (budget == 6 && sides[u] == 0) continue;
        ASSERT_EQ(components_within(graph.adjacency(), sides, context).count, 2U) << seed;
      }
  }
}

TEST(TwoWay, RefinementIsNeverWorseAndKeepsTheShare) {
  const Context context;
  for (std::uint64_t seed = 0; seed < 90; ++seed) {
    const auto objective = static_cast<BisectObjective>(seed % 3);
    const Graph graph =
        random_graph(40, 70, seed % 2 ? Weights::kTwelveOrders : Weights::kUnit, seed);
    const Array<double> mass = objective == BisectObjective::kRatio ? node_weights(graph, context)
                                                                    : volumes(graph, context);
    const double share = seed % 5 * 0.1;
    Array<NodeId> sides = stripes(40, 2);
    const double before = score_of(graph, sides, objective);
    sides = best_two_way(graph.adjacency(), {objective, mass, {}, share, Effort::kDefault, seed},
                         sides, false, context);
    EXPECT_LE(score_of(graph, sides, objective), before);
    const auto ones = std::count(sides.begin(), sides.end(), 1);
    EXPECT_GE(std::min(ones, 40 - ones), std::max(1L, std::lround(40 * share)));
  }
}

TEST(TwoWay, MultilevelMatchesExhaustiveSearch) {
  const Context context;
  for (std::uint64_t seed = 0; seed < 18; ++seed) {
    const auto objective = static_cast<BisectObjective>(seed % 3);
    const Graph graph = random_graph(10, 18, Weights::kReal, seed);
    const Array<double> mass = objective == BisectObjective::kRatio ? node_weights(graph, context)
                                                                    : volumes(graph, context);
    double least = kUnlimited;
    for_each_split(10, [&](const std::vector<PartId>& sides) {
      least = std::min(least, score_of(graph, as_groups(sides), objective));
    });
    const Array<NodeId> sides =
        best_two_way(graph.adjacency(), {objective, mass, {}, 0, Effort::kBest}, {}, true, context);
    EXPECT_NEAR(score_of(graph, sides, objective), least, 1e-12) << seed;
  }
}

}  // namespace
}  // namespace cutset::testing
