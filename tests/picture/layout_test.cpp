#include "picture/layout/layout.hpp"

#include <gtest/gtest.h>

#include "base/random.hpp"
#include "picture/layout/repulsion.hpp"
#include "support/graphs.hpp"

namespace cutset::picture {
namespace {

using namespace cutset::testing;

Points centres_of(const Graph& graph, std::vector<NodeId> parts = {}) {
  parts.resize(graph.nodes());
  return lay_out(graph.adjacency(), parts, std::vector(graph.nodes(), 1.0), Context()).centres;
}

bool segments_cross(Point a, Point b, Point c, Point d) {
  return cross(b - a, c - a) * cross(b - a, d - a) < 0 &&
         cross(d - c, a - c) * cross(d - c, b - c) < 0;
}

TEST(Repulsion, IsCloseToTheSumOverAllPairs) {
  Random random(1);
  Points points(800);
  std::vector<double> masses;
  for (Point& point : points) {
    point = {random.unit(), random.unit() * random.unit()};
    masses.push_back(1 + 4 * random.unit());
  }
  std::fill_n(points.begin() + 1, 40, points[0]);
  for (const auto& [range, power] : {std::pair(Range::kLong, 2), {Range::kShort, 3}}) {
    const Points pushes = Repulsion(masses, range).at(points, Context());
    for (std::size_t own = 0; own < 100; ++own) {
      Point exact;
      double magnitudes = 0;
      for (std::size_t i = 0; i < points.size(); ++i) {
        const Point away = points[own] - points[i];
        if (length(away) == 0) continue;
        exact += masses[i] / std::pow(length(away), power) * away;
        magnitudes += masses[i] / std::pow(length(away), power - 1);
      }
      EXPECT_LT(length(pushes[own] - exact), 0.1 * magnitudes);
    }
  }
}

TEST(Layout, UnfoldsPathsCyclesAndGrids) {
  for (const Graph& graph : {path(60), cycle(50), grid(6, 6), grid(8, 30), grid(20, 20)}) {
    const Points at = centres_of(graph);
    const Edges edges = edges_of(graph);
    int crossings = 0;
    for (const Edge& a : edges)
      for (const Edge& b : edges)
        crossings += segments_cross(at[a.source], at[a.target], at[b.source], at[b.target]);
    EXPECT_EQ(crossings, 0) << graph.nodes();
  }
}

TEST(Layout, NoTwoNodesOverlap) {
  for (const Graph& graph : {star(80), clique(30), scale_free(200, 2, 1), graph_of(40, {}),
                             side_by_side(clique(9), path(30)),
                             random_graph(120, 90, Weights::kTwelveOrders, 2, false)}) {
    const Points at = centres_of(graph);
    for (NodeId u = 0; u < graph.nodes(); ++u)
      for (NodeId v = 0; v < u; ++v) ASSERT_GT(length(at[u] - at[v]), 1.99) << graph.nodes();
  }
}

TEST(Layout, KeepsPartsTogetherEvenWhereTheEdgesDoNot) {
  constexpr NodeId kNodes = 240;
  constexpr NodeId kParts = 5;
  std::vector<NodeId> parts;
  for (NodeId u = 0; u < kNodes; ++u) parts.push_back(u % kParts);
  for (const double mixing : {0.05, 0.5, 1.0}) {
    const Points at = centres_of(planted_groups(kNodes, kParts, 1500, mixing, 3), parts);
    Points means(kParts);
    for (NodeId u = 0; u < kNodes; ++u) means[parts[u]] += 1.0 * kParts / kNodes * at[u];
    NodeId strays = 0;
    for (NodeId u = 0; u < kNodes; ++u)
      strays += std::any_of(means.begin(), means.end(), [&](Point mean) {
        return length(at[u] - mean) < length(at[u] - means[parts[u]]);
      });
    EXPECT_LE(strays, kNodes / 25) << mixing;
  }
}

TEST(Layout, KeepsAPartOfSeveralComponentsTogether) {
  constexpr NodeId kNodes = 60;
  Edges edges;
  std::vector<NodeId> parts;
  for (NodeId u = 0; u < kNodes; ++u) {
    if (u < kNodes / 2 && u % 2 == 1) edges.push_back({u - 1, u});
    parts.push_back(u / 2 % 2);
  }
  const Points at = centres_of(graph_of(kNodes, edges), parts);
  std::array<Box, 2> sides;
  for (NodeId u = 0; u < kNodes; ++u) sides[parts[u]].include(at[u]);
  EXPECT_FALSE(sides[0].overlaps(sides[1]));
}

TEST(Layout, PackedBoxesDoNotOverlapAndWasteLittle) {
  Random random(4);
  std::vector<Box> boxes;
  double area = 0;
  for (int i = 1; i <= 200; ++i) {
    const double half = 1 + 20.0 / i;
    area += boxes.emplace_back(Box::around({random.unit(), 5}, half * (0.5 + random.unit()), half))
                .area();
  }
  const Points shifts = pack(boxes);
  Box all;
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    boxes[i].move(shifts[i]);
    all.include(boxes[i]);
    for (std::size_t j = 0; j < i; ++j) ASSERT_FALSE(boxes[i].grown(-1e-9).overlaps(boxes[j]));
  }
  EXPECT_LT(all.area(), 1.5 * area);
}

}  // namespace
}  // namespace cutset::picture
