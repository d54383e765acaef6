#include <cmath>

#include "base/require.hpp"
#include "graph/accumulator.hpp"
#include "graph/components.hpp"
#include "graph/grouping.hpp"
#include "score/scoring.hpp"

namespace cutset {
namespace {

// What both measures need of a division of the nodes into groups.
struct Spread {
  double nodes;
  double pairs = 0;  // Of nodes in one group.
  double entropy = 0;

  void add(double size) {
    pairs += size * (size - 1) / 2;
    if (size > 0) entropy -= size / nodes * std::log(size / nodes);
  }
};

}  // namespace

Agreement agreement(const Clustering& first, const Clustering& second, const Context& context) {
  const auto nodes = static_cast<double>(first.labels.size());
  Spread rows{nodes};
  Spread columns{nodes};
  Spread cells{nodes};
  for (const NodeId size : cluster_sizes(second, context)) columns.add(size);
  const Grouping groups = group_by(first.labels, first.count, context);
  LabelAccumulator<NodeId> overlap(second.count);
  for (NodeId group = 0; group < first.count; ++group) {
    rows.add(groups[group].size());
    for (const NodeId u : groups[group]) overlap.add(second.labels[u], 1);
    overlap.drain([&](NodeId, NodeId size) { cells.add(size); });
  }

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
