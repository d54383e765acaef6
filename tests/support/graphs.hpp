#pragma once

// Small and medium graphs for tests, and exhaustive search over their cuts.

#include <cstdint>
#include <functional>
#include <vector>

#include "cutset/graph.hpp"

namespace cutset::testing {

struct Edge {
  NodeId source;
  NodeId target;
  double weight = 1;
};
using Edges = std::vector<Edge>;

/// Repeated pairs add up.
Graph graph_of(NodeId nodes, const Edges& edges, bool directed = false);
/// Each edge of an undirected graph once, without loops.
Edges edges_of(const Graph& graph);
Graph with_node_weights(Graph graph, const std::vector<double>& weights);

/// Nodes 0-2 and 3-5, joined by the edge 2-3.
Graph two_triangles();
Graph path(NodeId nodes);
Graph cycle(NodeId nodes);
Graph star(NodeId nodes);
Graph clique(NodeId nodes);
Graph grid(NodeId rows, NodeId columns);
Graph hypercube(int dimensions);
Graph side_by_side(const Graph& first, const Graph& second);

enum class Weights { kUnit, kSmallIntegers, kReal, kTwelveOrders };
Graph reweighted(const Graph& graph, Weights weights, std::uint64_t seed);
/// About `edges` random pairs; a random spanning tree comes first if `connected`.
Graph random_graph(NodeId nodes, std::size_t edges, Weights weights, std::uint64_t seed,
                   bool connected = true);
/// Node u is in group u % groups, and a share `mixing` of the edges ignore the groups.
Graph planted_groups(NodeId nodes, NodeId groups, std::size_t edges, double mixing,
                     std::uint64_t seed);
/// Preferential attachment: hubs and many nodes of low degree.
Graph scale_free(NodeId nodes, int edges_per_node, std::uint64_t seed);

/// Visits each split into two non-empty sides once.
void for_each_split(NodeId nodes, const std::function<void(const std::vector<PartId>&)>& visit);

}  // namespace cutset::testing
