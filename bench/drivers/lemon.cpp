// LEMON's Nagamochi-Ibaraki minimum cut, behind a C function for ctypes.

#include <lemon/nagamochi_ibaraki.h>
#include <lemon/smart_graph.h>

#include <chrono>
#include <cstdint>

// Writes each node's side, and returns the seconds of the solve alone.
extern "C" double lemon_mincut(int nodes, int edges, const int* sources, const int* targets,
                               const std::int64_t* weights, int* sides) {
  using Graph = lemon::SmartGraph;
  Graph graph;
  Graph::EdgeMap<std::int64_t> capacities(graph);
  for (int u = 0; u < nodes; ++u) graph.addNode();
  for (int i = 0; i < edges; ++i) {
    const auto edge = graph.addEdge(Graph::nodeFromId(sources[i]), Graph::nodeFromId(targets[i]));
    capacities[edge] = weights[i];
  }

  const auto start = std::chrono::steady_clock::now();
  lemon::NagamochiIbaraki<Graph, Graph::EdgeMap<std::int64_t>> solver(graph, capacities);
  solver.run();
  const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;

  Graph::NodeMap<bool> side(graph);
  solver.minCutMap(side);
  for (int u = 0; u < nodes; ++u) sides[u] = side[Graph::nodeFromId(u)];
  return seconds.count();
}
