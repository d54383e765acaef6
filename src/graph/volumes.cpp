#include "graph/volumes.hpp"

#include "base/parallel.hpp"
#include "graph/view.hpp"

namespace cutset {

Array<double> degrees(const Adjacency& adjacency, const Context& context) {
  return with_view(adjacency, [&](const auto& view) {
    return tabulate<double>(context, view.nodes(), [&](NodeId u) { return view.degree(u); });
  });
}

Array<double> volumes(const Graph& graph, const Context& context) {
  Array<double> volume = degrees(graph.adjacency(), context);
  for_each_index(context, graph.data().loops.size(),
                 [&](std::size_t u) { volume[u] += 2 * graph.data().loops[u]; });
  return volume;
}

Array<double> node_weights(const Graph& graph, const Context& context) {
  return tabulate<double>(context, graph.nodes(), [&](NodeId u) { return graph.node_weight(u); });
}

}  // namespace cutset
