#include "cutset/build.hpp"

#include <algorithm>
#include <tuple>

namespace cutset {
namespace {

using Entry = std::tuple<NodeId, NodeId, double>;

Adjacency rows_of(NodeId nodes, std::vector<Entry> entries) {
  std::sort(entries.begin(), entries.end());
  Adjacency rows;
  rows.offsets.assign(nodes + 1, 0);
  for (const auto& [u, v, weight] : entries) {
    if (rows.offsets[u + 1] > 0 && rows.targets.back() == v) {
      rows.weights.back() += weight;
    } else {
      ++rows.offsets[u + 1];
      rows.targets.push_back(v);
      rows.weights.push_back(weight);
    }
  }
  for (NodeId u = 0; u < nodes; ++u) rows.offsets[u + 1] += rows.offsets[u];
  if (std::all_of(rows.weights.begin(), rows.weights.end(), [](double w) { return w == 1; }))
    rows.weights = {};
  return rows;
}

}  // namespace

Graph make_graph(const EdgeList& edges, const BuildOptions& options, const Execution& /*unused*/) {
  GraphData data;
  std::vector<Entry> arcs;
  std::vector<Entry> both;
  for (std::size_t i = 0; i < edges.sources.size(); ++i) {
    const NodeId u = edges.sources[i];
    const NodeId v = edges.targets[i];
    const double weight = edges.weights.empty() ? 1 : edges.weights[i];
    if (weight == 0) continue;
    if (u == v) {
      data.loops.resize(edges.nodes, 0);
      data.loops[u] += weight;
      continue;
    }
    arcs.emplace_back(u, v, weight);
    both.emplace_back(u, v, weight);
    both.emplace_back(v, u, weight);
  }
  data.adjacency = rows_of(edges.nodes, both);
  if (options.directed) data.arcs = rows_of(edges.nodes, arcs);
  return Graph(std::move(data));
}

}  // namespace cutset
