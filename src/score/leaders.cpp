#include "score/leaders.hpp"

#include "graph/view.hpp"

namespace cutset {

std::vector<NodeId> best_connected(const Graph& graph, std::span<const NodeId> members,
                                   std::span<const NodeId> labels, std::size_t most) {
  return with_view(graph.adjacency(), [&](const auto& view) {
    return highest(members, most, [&](NodeId u) {
      double inside = 0;
      for (const auto [v, weight] : view.neighbors(u)) inside += weight * (labels[v] == labels[u]);
      return inside;
    });
  });
}

}  // namespace cutset
