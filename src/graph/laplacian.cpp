#include "cutset/laplacian.hpp"

#include <cmath>

#include "base/parallel.hpp"
#include "graph/view.hpp"
#include "graph/volumes.hpp"

namespace cutset {

SparseMatrix laplacian(const Graph& graph, Laplacian kind, const Execution& execution) {
  const Context context(execution);
  const NodeId nodes = graph.nodes();
  const Array<double> divisors =
      kind == Laplacian::kNormalized ? volumes(graph, context) : filled(context, nodes, 1.0);
  const auto roots = tabulate<double>(context, nodes, [&](NodeId u) { return sqrt(divisors[u]); });

  SparseMatrix matrix;
  matrix.offsets = tabulate<EdgeId>(context, nodes + 1,
                                    [&](NodeId u) { return graph.adjacency().offsets[u] + u; });
  matrix.columns.resize(matrix.offsets.back());
  matrix.values.resize(matrix.offsets.back());
  with_view(graph.adjacency(), [&](const auto& view) {
    const auto fill_row = [&](NodeId u) {
      EdgeId next = matrix.offsets[u];
      EdgeId diagonal = next;
      for (const auto [v, weight] : view.neighbors(u)) {
        const EdgeId place = next++ + (v > u ? 1 : 0);
        diagonal += v < u ? 1 : 0;
        matrix.columns[place] = v;
        matrix.values[place] = -(weight / (roots[u] * roots[v]));
      }
      matrix.columns[diagonal] = u;
      matrix.values[diagonal] = divisors[u] > 0 ? view.degree(u) / divisors[u] : 0;
    };
    for_each_index(context, nodes, fill_row, kNodeGrain);
  });
  return matrix;
}

}  // namespace cutset
