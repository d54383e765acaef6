#include "cutset/build.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "base/random.hpp"

namespace cutset {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;
using Entries = std::map<std::pair<NodeId, NodeId>, double>;

struct List {
  NodeId nodes;
  std::vector<NodeId> sources;
  std::vector<NodeId> targets;
  std::vector<double> weights;

  void add(NodeId u, NodeId v, double weight) {
    sources.push_back(u);
    targets.push_back(v);
    weights.push_back(weight);
  }
  [[nodiscard]] Graph build(const BuildOptions& options = {}, int threads = 1) const {
    return make_graph(EdgeList{nodes, sources, targets, weights}, options, {.threads = threads});
  }
};

Entries entries_of(const Adjacency& rows) {
  Entries entries;
  for (NodeId u = 0; u < rows.nodes(); ++u) {
    EXPECT_TRUE(std::is_sorted(rows.targets.data() + rows.offsets[u],
                               rows.targets.data() + rows.offsets[u + 1]));
    for (EdgeId i = rows.offsets[u]; i < rows.offsets[u + 1]; ++i)
      entries[{u, rows.targets[i]}] = rows.weighted() ? rows.weights[i] : 1;
  }
  EXPECT_EQ(entries.size(), rows.entries());
  return entries;
}

TEST(MakeGraph, AgreesWithAMapOfPairs) {
  for (std::uint64_t seed = 0; seed < 64; ++seed) {
    Random random(seed);
    const bool directed = seed % 2 == 1;
    const Repeats repeats = seed / 2 % 2 == 1 ? Repeats::kMax : Repeats::kSum;
    List list{1 + random.below(40U)};
    Entries pairs;
    for (int count = seed < 4 ? 100000 : random.below(60); count > 0; --count) {
      const NodeId u = random.below(list.nodes);
      const NodeId v = random.below(list.nodes);
      const double weight = seed / 4 % 2 == 1 ? 1 : random.below(4);
      list.add(u, v, weight);
      double& merged = directed || u < v ? pairs[{u, v}] : pairs[{v, u}];
      merged = repeats == Repeats::kMax ? std::max(merged, weight) : merged + weight;
    }
    const Graph graph = list.build({directed, repeats}, 3);
    Entries expected;
    for (const auto& [pair, weight] : pairs) {
      const auto [u, v] = pair;
      if (u != v && weight > 0) expected[{v, u}] = expected[{u, v}] += weight;
      EXPECT_TRUE(u != v || graph.loop(u) == weight);
    }
    EXPECT_EQ(entries_of(graph.adjacency()), expected) << seed;
    EXPECT_EQ(graph.edges(), pairs.size()) << seed;
  }
}

// Enough nodes and edges for many buckets of rows, and a hub that fills more than one.
TEST(MakeGraph, LargeListsAgreeWithAMapOnAnyThreads) {
  for (const NodeId nodes : {3'000U, 200'000U}) {
    for (const bool directed : {false, true}) {
      Random random(nodes);
      List list{nodes};
      Entries expected;
      for (int edge = 0; edge < 60'000; ++edge) {
        const NodeId u = edge % 3 == 0 ? nodes / 2 : random.below(nodes);
        const NodeId v = random.below(nodes);
        const double weight = edge < 40'000 || directed ? 1 : 1 + random.below(4);
        list.add(u, v, weight);
        if (u != v) expected[{v, u}] = expected[{u, v}] += weight;
      }
      for (const int threads : {1, 7})
        EXPECT_TRUE(entries_of(list.build({directed}, threads).adjacency()) == expected) << nodes;
    }
  }
}

TEST(MakeGraph, NamesTheFirstEdgeWithoutAMirrorOnAnyThreads) {
  List list{50'000};
  for (NodeId u = 1; u < list.nodes; ++u) list.add(u, u - 1, 1 + u % 5);
  for (NodeId u = 1; u < list.nodes; ++u) list.add(u - 1, u, 1 + u % 5);
  list.add(8, 7, 4);  // Now twice one way, and once the other.
  list.add(7, 30'000, 1);
  for (const int threads : {1, 7})
    EXPECT_THAT([&] { return list.build({}, threads); },
                ThrowsMessage<InvalidArgument>(HasSubstr("edge 99998: over 99%")));
}

TEST(MakeGraph, MirrorsCountOnceAndNearMirrorsAreRefused) {
  List list{3000};
  for (NodeId u = 1; u < list.nodes; ++u) {
    list.add(u, u - 1, 2);
    list.add(u - 1, u, 2);
  }
  list.add(5, 5, 3);
  EXPECT_EQ(list.build().total_weight(), 2 * 2999 + 3);
  EXPECT_EQ(list.build({.repeats = Repeats::kSum}).total_weight(), 4 * 2999 + 3);
  // 60 of 6,059 rows are under 1%, and 61 of 6,060 are not.
  for (NodeId u = 0; u < 60; ++u) list.add(u, u + 2, 1);
  EXPECT_THAT([&] { return list.build(); },
              ThrowsMessage<InvalidArgument>(HasSubstr("edge 5999: over 99%")));
  list.add(60, 62, 1);
  EXPECT_EQ(list.build().total_weight(), 4 * 2999 + 3 + 61);
  EXPECT_EQ((List{2, {0, 1}, {1, 0}, {1, 2}}.build().total_weight()), 3);
}

TEST(MakeGraph, AMatrixIsDirectedUnlessSymmetric) {
  const std::vector<std::int32_t> offsets = {0, 3, 4, 5};
  const std::vector<std::int32_t> columns = {2, 0, 1, 0, 0};
  const auto build = [&](const std::vector<double>& values, const BuildOptions& options = {}) {
    const Graph graph = make_graph(MatrixView<std::int32_t>{offsets, columns, values}, options);
    return std::pair(graph.directed(), graph.total_weight());
  };
  EXPECT_EQ(build({3, 1, 2, 2, 3}), std::pair(false, 6.0));
  EXPECT_EQ(build({3, 1, 2, 2, 3}, {.repeats = Repeats::kSum}), std::pair(false, 6.0));
  EXPECT_EQ(build({3, 1, 2, 2, 3}, {.directed = true}), std::pair(true, 11.0));
  EXPECT_EQ(build({3, 1, 2, 2, 4}), std::pair(true, 12.0));
  EXPECT_EQ(build({3, 1, 2, 2, 4}, {.directed = false}), std::pair(false, 12.0));
  EXPECT_EQ(build({3, 1, 2, 2, -3}, {.abs_weights = true}), std::pair(false, 6.0));
  EXPECT_EQ(build({3, 1, 2, 2, -4}, {.unweighted = true}), std::pair(false, 3.0));
  EXPECT_THAT([&] { build({3, 1, 2, 2, -4}); },
              ThrowsMessage<InvalidArgument>(HasSubstr("entry 4")));
}

struct Matrix {
  std::vector<std::int64_t> offsets;
  std::vector<std::int32_t> columns;
  std::vector<double> values;

  [[nodiscard]] MatrixView<std::int32_t, std::int64_t> view() const {
    return {offsets, columns, values};
  }
  bool operator==(const Matrix&) const = default;
};
const Matrix kStar{{0, 2, 3, 4}, {1, 2, 0, 0}, {2, 3, 2, 3}};

TEST(BorrowGraph, UsesTheCallersArrays) {
  const Graph graph = borrow_graph(kStar.view());
  const Adjacency& rows = graph.adjacency();
  EXPECT_EQ(static_cast<const void*>(rows.offsets.data()), kStar.offsets.data());
  EXPECT_EQ(static_cast<const void*>(rows.targets.data()), kStar.columns.data());
  EXPECT_EQ(rows.weights.data(), kStar.values.data());
  EXPECT_EQ(graph.total_weight(), 5);
}

TEST(BorrowGraph, CopiesAndMakeGraphOwnTheirData) {
  Matrix matrix = kStar;
  const std::vector<std::int32_t> offsets(matrix.offsets.begin(), matrix.offsets.end());
  const MatrixView<std::int32_t> view{offsets, matrix.columns, matrix.values};
  Graph borrowing = borrow_graph(view);
  const Entries expected = entries_of(borrowing.adjacency());
  const std::array owners{borrowing, make_graph(view), make_graph(view, {.directed = true})};
  const Graph other = List{2, {0}, {1}, {9}}.build();
  borrowing = other;
  EXPECT_EQ(matrix, kStar);
  std::ranges::fill(matrix.columns, 0);
  std::ranges::fill(matrix.values, 0);
  for (const Graph& graph : owners)
    EXPECT_EQ(entries_of(graph.directed() ? *graph.data().arcs : graph.adjacency()), expected);
}

TEST(BorrowGraph, CopiesWhatItMustChange) {
  const Entries expected = entries_of(borrow_graph(kStar.view()).adjacency());
  const auto check = [&](const Matrix& given, const BuildOptions& options = {}) {
    Matrix matrix = given;  // NOLINT(performance-unnecessary-copy-initialization): may be spoilt.
    EXPECT_EQ(entries_of(borrow_graph(matrix.view(), options).adjacency()), expected);
    EXPECT_EQ(matrix, given);
  };
  check({{0, 2, 3, 4}, {2, 1, 0, 0}, {3, 2, 2, 3}});
  check({{0, 3, 4, 5}, {1, 1, 2, 0, 0}, {1.5, 0.5, 3, 2, 3}});
  check({{0, 3, 4, 5}, {0, 1, 2, 0, 0}, {7, 2, 3, 2, 3}});
  check({{0, 2, 4, 5}, {1, 2, 0, 2, 0}, {2, 3, 2, 0, 3}});
  check({{0, 2, 2, 2}, {1, 2}, {2, 3}});
  check({{0, 2, 3, 4}, {1, 2, 0, 0}, {-2, 3, -2, 3}}, {.abs_weights = true});
  check({{0, 2, 4, 6}, {1, 2, 0, 2, 0, 1}, {2, 3, 2, -1, 3, -1}}, {.positive = true});
}

TEST(BorrowGraph, RefusesWhatIsNoGraph) {
  for (const Matrix& matrix : {Matrix{{0, 1}, {1}}, Matrix{{0, 1}, {-1}}, Matrix{{0, 2, 1}, {0}},
                               Matrix{{0, 1}, {0}, {-1}}, Matrix{}})
    EXPECT_THROW((void)borrow_graph(matrix.view()), InvalidArgument);
}

TEST(MakeGraph, RefusesWhatIsNoGraph) {
  EXPECT_THROW((void)(List{2, {0}, {2}, {1}}.build()), InvalidArgument);
  EXPECT_THROW((void)(List{2, {0}, {1}, {std::nan("")}}.build()), InvalidArgument);
  EXPECT_THROW((void)(List{2, {0, 1}, {1}, {}}.build()), InvalidArgument);
  const std::vector<std::int64_t> offsets = {0, 1};
  const std::vector<std::int64_t> columns = {-1};
  EXPECT_THROW((void)make_graph(MatrixView<std::int64_t>{offsets, columns}), InvalidArgument);
}

TEST(MakeGraph, AnUndirectedEdgeIsTwoArcs) {
  const std::vector<NodeId> sources = {0, 1};
  const std::vector<NodeId> targets = {1, 2};
  const std::array<bool, 2> undirected = {false, true};
  const Graph graph = make_graph({3, sources, targets, {}, undirected}, {.directed = true});
  EXPECT_EQ(graph.data().arcs->offsets, (Array<EdgeId>{0, 1, 2, 3}));
  EXPECT_EQ(graph.data().arcs->targets, (Array<NodeId>{1, 2, 1}));
}

}  // namespace
}  // namespace cutset
