#include "flow/local_flow.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numeric>

#include "base/random.hpp"
#include "support/graphs.hpp"

namespace cutset::testing {
namespace {

// Dinic's method, on a plain list of arcs.
class PlainFlow {
 public:
  PlainFlow(NodeId nodes, const Edges& edges) : arcs_of_(nodes) {
    for (const auto& [u, v, weight] : edges)
      for (const auto& [from, to] : {std::pair(u, v), std::pair(v, u)}) {
        arcs_of_[from].push_back(arcs_.size());
        arcs_.emplace_back(to, weight);
      }
  }

  double most_flow(NodeId source, const std::vector<bool>& sinks) {
    double flow = 0;
    while (true) {
      depths_.assign(arcs_of_.size(), 0);
      next_.assign(arcs_of_.size(), 0);
      depths_[source] = 1;
      std::vector<NodeId> queue{source};
      for (std::size_t i = 0; i < queue.size(); ++i)
        for (const std::size_t arc : arcs_of_[queue[i]]) {
          const auto [to, room] = arcs_[arc];
          if (room <= 0 || depths_[to] > 0) continue;
          depths_[to] = depths_[queue[i]] + 1;
          if (!sinks[to]) queue.push_back(to);
        }
      const double first = push(source, INFINITY, sinks);
      if (first == 0) return flow;
      flow += first;
      while (const double sent = push(source, INFINITY, sinks)) flow += sent;
    }
  }

 private:
  // NOLINTNEXTLINE(misc-no-recursion): as deep as a path is long.
  double push(NodeId u, double most, const std::vector<bool>& sinks) {
    if (sinks[u]) return most;
    for (; next_[u] < arcs_of_[u].size(); ++next_[u]) {
      const std::size_t arc = arcs_of_[u][next_[u]];
      auto& [to, room] = arcs_[arc];
      if (room <= 0 || depths_[to] != depths_[u] + 1) continue;
      const double sent = push(to, std::min(most, room), sinks);
      room -= sent;
      arcs_[arc ^ 1].second += sent;
      if (sent > 0) return sent;
    }
    return 0;
  }

  std::vector<std::pair<NodeId, double>> arcs_;
  std::vector<std::vector<std::size_t>> arcs_of_;
  std::vector<NodeId> depths_;
  std::vector<std::size_t> next_;
};

// A row of random graphs, with the source in the first and the sinks in the last. The links between
// them meet in few nodes, so that paths must be undone.
Edges row_of_groups(NodeId groups, NodeId size, Random& random) {
  Edges edges;
  const auto in_group = [&](NodeId group, NodeId among) {
    return group * size + random.below(among);
  };
  const int degree = 1 + random.below(3);
  for (NodeId u = 0; u < groups * size; ++u)
    for (int i = 0; i < degree; ++i) edges.push_back({u, in_group(u / size, size)});
  const int links = 2 + random.below(40);
  for (NodeId group = 0; group < groups; ++group) {
    const NodeId ends = std::min<NodeId>(size, 3 + random.below(60));
    for (int i = 0; i < links; ++i)
      edges.push_back({group == 0 ? 0 : in_group(group - 1, ends), in_group(group, size)});
  }
  return edges;
}

void expect_most_flow(std::uint64_t seed, NodeId most_size) {
  SCOPED_TRACE(seed);
  Random random(seed);
  const NodeId groups = 1 + random.below(3);
  const NodeId size = most_size / 2 + random.below(most_size / 2);
  const Graph graph = reweighted(graph_of(groups * size, row_of_groups(groups, size, random)),
                                 static_cast<Weights>(seed % 4), seed);
  const Edges edges = edges_of(graph);
  cuts::Order order{Array<std::uint32_t>(graph.nodes()), seed % 3 == 0};
  for (std::uint32_t& key : order.keys) key = 2 + random.below(8);
  std::vector<bool> sinks(graph.nodes());
  for (int i = 1 + random.below(12); i > 0; --i) {
    const NodeId u = graph.nodes() - 1 - random.below(size - 1);
    order.keys[u] = 0;
    sinks[u] = true;
  }
  order.keys[0] = 1;
  const double most = PlainFlow(graph.nodes(), edges).most_flow(0, sinks);

  const auto lighter_than = [&](double demand, int threads) {
    const Context context({.threads = threads});
    cuts::Cut best{demand};
    with_view(graph.adjacency(), [&](const auto& view) {
      EXPECT_TRUE(cuts::LocalFlow(view, order, context).separate(0, best, INT64_MAX / 4));
    });
    return best;
  };
  const double step = graph.adjacency().weighted() ? 1e-6 * most : 1;
  EXPECT_TRUE(lighter_than(most - step, 1).side.empty());
  const double above = most == 0 ? 1 : most + step * (1 + seed % 5 * 1000);
  const cuts::Cut cut = lighter_than(above, 1);
  EXPECT_NEAR(cut.weight, most, 1e-11 * most);
  EXPECT_EQ(cut.side, lighter_than(above, 3).side);
  std::vector<bool> inside(graph.nodes());
  for (const NodeId u : cut.side) inside[u] = !sinks[u];
  double across = 0;
  for (const auto& [u, v, weight] : edges) across += weight * (inside[u] != inside[v]);
  EXPECT_TRUE(inside[0]);
  EXPECT_NEAR(across, most, 1e-11 * most);
}

TEST(LocalFlow, MatchesAPlainMaximumFlow) {
  for (std::uint64_t seed = 0; seed < 1000 && !HasFailure(); ++seed) expect_most_flow(seed, 80);
}

// These are large enough for wide phases.
TEST(LocalFlow, MatchesAPlainMaximumFlowWhereThreadsShareTheSearch) {
  for (std::uint64_t seed = 0; seed < 8 && !HasFailure(); ++seed) expect_most_flow(seed, 8000);
}

TEST(LocalFlow, NeedsFewPassesAlongALongBandOfUnevenWeights) {
  constexpr NodeId kNodes = 4000;
  Random random(1);
  Edges edges;
  for (NodeId u = 0; u < kNodes; ++u)
    for (const NodeId step : {1, 2}) edges.push_back({u, (u + step) % kNodes, 1 + random.unit()});
  const Graph band = graph_of(kNodes, edges);
  cuts::Order order{Array<std::uint32_t>(kNodes, 2)};
  std::fill_n(order.keys.begin(), 4, 0);
  order.keys[kNodes / 2] = 1;
  const Context context;
  cuts::LocalFlow flow(View<true>(band.adjacency()), order, context);
  cuts::Cut best{5};  // Close to what the band can carry, so the last paths are narrow.
  EXPECT_TRUE(flow.separate(kNodes / 2, best, 40 * band.adjacency().entries()));
  EXPECT_TRUE(best.side.empty());
}

}  // namespace
}  // namespace cutset::testing
