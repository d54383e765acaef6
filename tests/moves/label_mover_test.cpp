#include "moves/label_mover.hpp"

#include <gtest/gtest.h>

#include <numeric>

#include "support/graphs.hpp"

namespace cutset::testing {
namespace {

// Label propagation in which no label may hold more than `most` nodes.
struct SizeLimit {
  using Load = int;
  int most;

  [[nodiscard]] static LoadLimit limit() { return LoadLimit::kUpper; }
  [[nodiscard]] static Load load(NodeId /*u*/) { return 1; }
  [[nodiscard]] static double tolerance(NodeId /*u*/) { return 0; }
  [[nodiscard]] auto appraiser(NodeId /*u*/) const {
    return [most = most](NodeId, double tie, Load size) { return size < most ? tie : kForbidden; };
  }
};

std::vector<NodeId> propagate(const Graph& graph, int limit, int threads) {
  const Context context({.threads = threads});
  std::vector<NodeId> labels(graph.nodes());
  std::iota(labels.begin(), labels.end(), 0);
  std::vector<int> sizes(graph.nodes(), 1);
  LabelMover mover(View<false>(graph.adjacency()), SizeLimit{limit}, labels, sizes, context);
  EXPECT_GT(mover.sweep_without_waking(0).moves, 0U);
  for (int round = 1; round < 5; ++round) mover.sweep(round);

  std::vector<int> counted(graph.nodes(), 0);
  for (const NodeId label : labels) ++counted[label];
  EXPECT_EQ(sizes, counted);
  EXPECT_EQ(*std::max_element(sizes.begin(), sizes.end()), limit);
  return labels;
}

TEST(LabelMover, KeepsALimitExactlyAndIgnoresTheThreads) {
  for (const Graph& graph : {star(40000), scale_free(20000, 4, 1), clique(30)})
    EXPECT_EQ(propagate(graph, 7, 1), propagate(graph, 7, 3));
}

// Label propagation in which no label may be left without a node.
struct KeepLabels {
  using Load = int;

  [[nodiscard]] static LoadLimit limit() { return LoadLimit::kLower; }
  [[nodiscard]] static Load load(NodeId /*u*/) { return 1; }
  [[nodiscard]] static double tolerance(NodeId /*u*/) { return 0; }
  [[nodiscard]] static bool stays(NodeId /*u*/, Load others) { return others == 0; }
  [[nodiscard]] static auto appraiser(NodeId /*u*/) {
    return [](NodeId, double tie, Load) { return tie; };
  }
};

TEST(LabelMover, EmptiesNoLabelOnManyThreads) {
  constexpr NodeId kLabels = 10'000;
  const Graph graph = scale_free(3 * kLabels, 4, 2);
  const Context context({.threads = 7});
  auto labels = tabulate<NodeId>(context, graph.nodes(), [](NodeId u) { return u % kLabels; });
  std::vector<int> sizes(kLabels, 3);
  LabelMover mover(View<false>(graph.adjacency()), KeepLabels{}, labels, sizes, context);
  for (int round = 0; round < 3; ++round) EXPECT_GT(mover.sweep(round).moves, 0U);
  std::vector<int> counted(kLabels, 0);
  for (const NodeId label : labels) ++counted[label];
  EXPECT_EQ(sizes, counted);
  EXPECT_EQ(std::ranges::min(counted), 1);
}

TEST(LabelMover, GivesAHubItsExactGain) {
  constexpr NodeId kNodes = 8 * kMostLabelsAround + 1;
  const Graph graph = star(kNodes);
  const Context context;
  // One leaf in 64 has label 2, and the others are alone.
  auto labels = tabulate<NodeId>(context, kNodes, [](NodeId u) { return u % 64 == 2 ? 2 : u; });
  std::vector<int> sizes(graph.nodes(), 0);
  for (const NodeId label : labels) ++sizes[label];
  LabelMover mover(View<false>(graph.adjacency()), SizeLimit{1000}, labels, sizes, context);
  mover.wake_where([](NodeId u) { return u == 0; });
  EXPECT_EQ(mover.sweep(0).gain, kNodes / 64);
  EXPECT_EQ(labels[0], 2U);
}

TEST(WaveSchedule, CoversEachItemOnce) {
  for (const std::size_t items : {1, 5, 1000, 77777}) {
    const WaveSchedule schedule(items, items * 30000 / (items / 100 + 1), items);
    std::vector<int> visits(items, 0);
    for (std::size_t wave = 0; wave < schedule.waves(); ++wave)
      for (std::size_t index = 0; index < schedule.blocks(wave); ++index)
        for (auto [i, end] = schedule.block(wave, index); i < end; ++i) ++visits[i];
    EXPECT_EQ(visits, std::vector<int>(items, 1));
  }
}

}  // namespace
}  // namespace cutset::testing
