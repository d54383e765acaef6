#include <bit>
#include <cmath>

#include "base/require.hpp"
#include "graph/components.hpp"
#include "graph/radix_sort.hpp"
#include "score/scoring.hpp"

namespace cutset {
namespace {

// What both measures need of a division of the nodes into groups.
struct Spread {
  double pairs;  // Of nodes in one group.
  double entropy;
};

Spread spread_of(const Array<NodeId>& sizes, double nodes, const Context& context) {
  const auto pairs = [&](std::size_t i) { return sizes[i] * (sizes[i] - std::uint64_t{1}) / 2; };
  const auto entropy = [&](std::size_t i) {
    return sizes[i] == 0 ? 0 : -(sizes[i] / nodes) * std::log(sizes[i] / nodes);
  };
  return {static_cast<double>(sum_over<std::uint64_t>(context, sizes.size(), pairs)),
          sum_over<double>(context, sizes.size(), entropy)};
}

// The sizes of the groups of nodes that both labellings keep together.
Array<NodeId> overlaps(const Clustering& first, const Clustering& second, const Context& context) {
  const std::uint64_t width = second.count;
  auto cells = tabulate<std::uint64_t>(context, first.labels.size(), [&](std::size_t u) {
    return first.labels[u] * width + second.labels[u];
  });
  Array<std::uint64_t> spare;
  radix_sort(cells, spare, std::bit_width(first.count * width), std::identity(), context);
  Array<NodeId> starts = run_starts(cells, context);
  starts.push_back(cells.size());
  return tabulate<NodeId>(context, starts.size() - 1,
                          [&](NodeId i) { return starts[i + 1] - starts[i]; });
}

}  // namespace

Agreement agreement(const Clustering& first, const Clustering& second, const Context& context) {
  const auto nodes = static_cast<double>(first.labels.size());
  const Spread rows = spread_of(cluster_sizes(first, context), nodes, context);
  const Spread columns = spread_of(cluster_sizes(second, context), nodes, context);
  const Spread cells = spread_of(overlaps(first, second, context), nodes, context);

  // Equal groupings, which include every case where the formulas below divide 0 by 0.
  if (cells.pairs == rows.pairs && cells.pairs == columns.pairs) return {1, 1};
  const double by_chance = rows.pairs * columns.pairs / (nodes * (nodes - 1) / 2);
  const double shared = std::max(0.0, rows.entropy + columns.entropy - cells.entropy);
  return {(cells.pairs - by_chance) / ((rows.pairs + columns.pairs) / 2 - by_chance),
          2 * shared / (rows.entropy + columns.entropy)};
}

Agreement agreement(std::span<const PartId> first, std::span<const PartId> second,
                    const Execution& execution) {
  require(first.size() == second.size(), "one labelling has {} nodes and the other {}",
          first.size(), second.size());
  const Context context(execution);
  return agreement(rank_labels(first, context), rank_labels(second, context), context);
}

}  // namespace cutset
