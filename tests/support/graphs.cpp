#include "support/graphs.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/random.hpp"
#include "cutset/build.hpp"
#include "graph/view.hpp"

namespace cutset::testing {
namespace {

Graph simple_graph(NodeId nodes, const Edges& edges) {
  std::set<std::pair<NodeId, NodeId>> seen;
  Edges kept;
  for (const Edge& edge : edges)
    if (edge.source != edge.target && seen.insert(std::minmax(edge.source, edge.target)).second)
      kept.push_back(edge);
  return graph_of(nodes, kept);
}

}  // namespace

Graph graph_of(NodeId nodes, const Edges& edges, bool directed) {
  std::vector<NodeId> sources;
  std::vector<NodeId> targets;
  std::vector<double> weights;
  for (const Edge& edge : edges) {
    sources.push_back(edge.source);
    targets.push_back(edge.target);
    weights.push_back(edge.weight);
  }
  return make_graph({nodes, sources, targets, weights},
                    {.directed = directed, .repeats = Repeats::kSum});
}

Edges edges_of(const Graph& graph) {
  Edges edges;
  with_view(graph.adjacency(), [&](const auto& view) {
    for (NodeId u = 0; u < view.nodes(); ++u)
      for (const auto [v, weight] : view.neighbors(u))
        if (u < v) edges.push_back({u, v, static_cast<double>(weight)});
  });
  return edges;
}

Graph with_node_weights(Graph graph, const std::vector<double>& weights) {
  GraphData data = std::move(graph).release();
  data.node_weights.emplace_back(weights.begin(), weights.end());
  return Graph(std::move(data));
}

Graph two_triangles() {
  return graph_of(6, {{0, 1}, {0, 2}, {1, 2}, {2, 3}, {3, 4}, {3, 5}, {4, 5}});
}

Graph path(NodeId nodes) { return grid(1, nodes); }

Graph cycle(NodeId nodes) {
  Edges edges;
  for (NodeId u = 0; u < nodes; ++u) edges.push_back({u, (u + 1) % nodes});
  return graph_of(nodes, edges);
}

Graph star(NodeId nodes) {
  Edges edges;
  for (NodeId u = 1; u < nodes; ++u) edges.push_back({0, u});
  return graph_of(nodes, edges);
}

Graph clique(NodeId nodes) {
  Edges edges;
  for (NodeId u = 0; u < nodes; ++u)
    for (NodeId v = 0; v < u; ++v) edges.push_back({u, v});
  return graph_of(nodes, edges);
}

Graph grid(NodeId rows, NodeId columns) {
  Edges edges;
  for (NodeId u = 0; u < rows * columns; ++u) {
    if (u % columns > 0) edges.push_back({u - 1, u});
    if (u >= columns) edges.push_back({u - columns, u});
  }
  return graph_of(rows * columns, edges);
}

Graph hypercube(int dimensions) {
  const NodeId nodes = 1U << dimensions;
  Edges edges;
  for (NodeId u = 0; u < nodes; ++u)
    for (NodeId bit = 1; bit < nodes; bit *= 2)
      if ((u & bit) != 0) edges.push_back({u, u ^ bit});
  return graph_of(nodes, edges);
}

Graph side_by_side(const Graph& first, const Graph& second) {
  Edges edges = edges_of(first);
  for (const Edge& edge : edges_of(second))
    edges.push_back({edge.source + first.nodes(), edge.target + first.nodes(), edge.weight});
  return graph_of(first.nodes() + second.nodes(), edges);
}

Graph reweighted(const Graph& graph, Weights weights, std::uint64_t seed) {
  Random random(hash(seed, 1));
  Edges edges = edges_of(graph);
  for (Edge& edge : edges) {
    edge.weight = 1;
    if (weights == Weights::kSmallIntegers) edge.weight += random.below(9);
    if (weights == Weights::kReal) edge.weight = 0.01 + random.unit();
    if (weights == Weights::kTwelveOrders) edge.weight = std::pow(10.0, 12 * random.unit() - 6);
  }
  return graph_of(graph.nodes(), edges);
}

Graph random_graph(NodeId nodes, std::size_t edges, Weights weights, std::uint64_t seed,
                   bool connected) {
  Random random(seed);
  Edges drawn;
  for (NodeId u = 1; connected && u < nodes; ++u) drawn.push_back({random.below(u), u});
  while (drawn.size() < edges) drawn.push_back({random.below(nodes), random.below(nodes)});
  return reweighted(simple_graph(nodes, drawn), weights, seed);
}

Graph planted_groups(NodeId nodes, NodeId groups, std::size_t edges, double mixing,
                     std::uint64_t seed) {
  Random random(seed);
  Edges drawn;
  while (drawn.size() < edges) {
    const NodeId u = drawn.size() % nodes;
    NodeId v = random.below(nodes);
    if (random.unit() >= mixing) v = v - v % groups + u % groups;
    if (v < nodes) drawn.push_back({u, v});
  }
  return simple_graph(nodes, drawn);
}

Graph scale_free(NodeId nodes, int edges_per_node, std::uint64_t seed) {
  Random random(seed);
  Edges drawn{{0, 1}};
  for (NodeId u = 2; u < nodes; ++u) {
    const std::size_t earlier = drawn.size();
    for (int i = random.below(2 * edges_per_node - 1); i >= 0; --i) {
      const Edge picked = drawn[random.below(earlier)];
      drawn.push_back({u, random.below(2) == 0 ? picked.source : picked.target});
    }
  }
  return simple_graph(nodes, drawn);
}

void for_each_split(NodeId nodes, const std::function<void(const std::vector<PartId>&)>& visit) {
  std::vector<PartId> sides(nodes, 0);
  for (std::uint32_t mask = 1; mask < 1U << (nodes - 1); ++mask) {
    for (NodeId u = 1; u < nodes; ++u) sides[u] = static_cast<PartId>(mask >> (u - 1) & 1);
    visit(sides);
  }
}

}  // namespace cutset::testing
