#include <gtest/gtest.h>

#include <map>
#include <thread>

#include "base/random.hpp"
#include "graph/accumulator.hpp"
#include "graph/components.hpp"
#include "graph/contraction.hpp"
#include "graph/view.hpp"
#include "support/graphs.hpp"

namespace cutset::testing {
namespace {

Array<NodeId> random_labels(NodeId nodes, NodeId groups) {
  return tabulate<NodeId>(Context(), nodes, [&](NodeId u) { return hash(groups, u) % groups; });
}

// Labels components in order of their first node, by depth-first search.
Array<NodeId> search_components(const Graph& graph, const Array<NodeId>& groups) {
  const View<false> view(graph.adjacency());
  Array<NodeId> labels(graph.nodes(), kNoNode);
  NodeId count = 0;
  for (NodeId start = 0; start < graph.nodes(); ++start) {
    if (labels[start] != kNoNode) continue;
    for (std::vector<NodeId> stack{start}; !stack.empty();) {
      const NodeId u = stack.back();
      stack.pop_back();
      if (std::exchange(labels[u], count) == count) continue;
      for (const auto neighbor : view.neighbors(u))
        if (groups[neighbor.node] == groups[u]) stack.push_back(neighbor.node);
    }
    ++count;
  }
  return labels;
}

TEST(Components, MatchDepthFirstSearch) {
  const Context context({.threads = 7});
  for (const NodeId nodes : {1, 30, 40000}) {
    for (const double density : {0.4, 1.0, 4.0}) {
      const Graph graph = random_graph(nodes, nodes * density, Weights::kUnit, nodes, false);
      EXPECT_EQ(components(graph.adjacency(), context).labels,
                search_components(graph, random_labels(nodes, 1)));
      const Array<NodeId> groups = random_labels(nodes, 3);
      EXPECT_EQ(components_within(graph.adjacency(), groups, context).labels,
                search_components(graph, groups));
    }
  }
}

TEST(Grouping, SortsStablyAndSumsOnAnyThreads) {
  constexpr NodeId kNodes = 100'000;
  for (const NodeId groups : {1, 900, 30'000, 250'000}) {
    Array<NodeId> labels = random_labels(kNodes, groups);
    std::fill_n(labels.begin() + 500, kNodes / 2, groups / 2);
    auto sorted = tabulate<NodeId>(Context(), kNodes, std::identity());
    std::ranges::stable_sort(sorted, {}, [&](NodeId u) { return labels[u]; });
    Array<EdgeId> sums(groups, 0);
    for (NodeId u = 0; u < kNodes; ++u) sums[labels[u]] += u;
    for (const int threads : {1, 2, 7}) {
      const Context context({.threads = threads});
      const Grouping grouping = group_by(labels, groups, context);
      EXPECT_TRUE(grouping.members == sorted);
      EXPECT_TRUE(sum_by_group<EdgeId>(grouping, context, std::identity()) == sums);
      EXPECT_TRUE(sum_by_label<EdgeId>(labels, groups, context, std::identity()) == sums);
    }
  }
}

TEST(LabelAccumulator, SumsLabelsThatShareSlots) {
  LabelAccumulator<double> sums(kMaxNodes);
  for (const NodeId count : {5, 40'000, 300}) {
    std::map<NodeId, double> expected;
    for (NodeId i = 0; i < 3 * count; ++i) {
      const NodeId label = hash(count, i) % count * 8192;
      sums.add(label, i + 0.5);
      expected[label] += i + 0.5;
    }
    std::map<NodeId, double> found;
    sums.drain([&](NodeId label, double sum) { EXPECT_TRUE(found.emplace(label, sum).second); });
    EXPECT_TRUE(found == expected);
  }
}

TEST(Contraction, SumsTheEdgesBetweenGroups) {
  using Sums = std::map<std::pair<NodeId, NodeId>, double>;
  for (const Weights weights : {Weights::kUnit, Weights::kSmallIntegers}) {
    const Graph graph = random_graph(40000, 110000, weights, 1);  // Two rounds on one thread.
    for (const NodeId groups : {1, 5, 30000}) {
      const Array<NodeId> labels = random_labels(graph.nodes(), groups);
      Sums expected;
      for (const Edge& edge : edges_of(graph)) {
        if (labels[edge.source] == labels[edge.target]) continue;
        expected[{labels[edge.source], labels[edge.target]}] += edge.weight;
        expected[{labels[edge.target], labels[edge.source]}] += edge.weight;
      }
      for (const int threads : {1, 7}) {
        const Context context({.threads = threads});
        const Adjacency coarse =
            contract(graph.adjacency(), labels, group_by(labels, groups, context), context);
        Sums found;
        for (NodeId u = 0; u < groups; ++u)
          for (const auto [v, weight] : View<true>(coarse).neighbors(u)) found[{u, v}] = weight;
        EXPECT_EQ(coarse.entries(), expected.size());
        EXPECT_TRUE(found == expected);
      }
    }
  }
}

TEST(LargestComponent, KeepsNamesLoopsAndDirection) {
  const Graph graph = graph_of(6, {{0, 2}, {1, 3, 2}, {5, 3}, {5, 5, 4}}, true);
  const Subgraph kept = largest_component(graph);
  EXPECT_EQ(kept.graph.names()[2], "5");
  EXPECT_EQ(kept.graph.edges(), 3);
  EXPECT_EQ(kept.graph.total_weight(), 7);
  EXPECT_TRUE(kept.graph.directed());
  const std::vector<PartId> parts{0, 0, 1};
  EXPECT_EQ(kept.spread<PartId>(parts, -1), (std::vector<PartId>{-1, 0, -1, 0, -1, 1}));
}

TEST(Context, StopsWhenCancelled) {
  static constexpr std::chrono::milliseconds kTask{10};
  const Context context({.threads = 2, .cancelled = [] { return true; }});
  EXPECT_THROW(context.run(1000, [&](std::size_t, int) { std::this_thread::sleep_for(kTask); }),
               Cancelled);
}

}  // namespace
}  // namespace cutset::testing
