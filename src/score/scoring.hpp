#pragma once

// The scores, for jobs that already have a context and labels from 0 to parts - 1.

#include <span>

#include "cutset/score.hpp"
#include "graph/union_find.hpp"

namespace cutset {

/// 0/0 is 0 in every score.
inline double ratio(double numerator, double denominator) {
  return numerator == 0 ? 0 : numerator / denominator;
}

/// What a perfectly balanced part weighs: ⌈W/k⌉ for whole node weights, otherwise W/k. With no
/// node weights, `constraint` is 0 and nodes are counted.
[[nodiscard]] double even_share(const Graph& graph, std::size_t constraint, PartId parts);

/// The labels with their sizes and scores.
[[nodiscard]] Partition make_partition(const Graph& graph, std::span<const NodeId> labels,
                                       NodeId parts, const Context& context, double resolution = 1);

[[nodiscard]] std::vector<PartFigures> part_figures(const Graph& graph,
                                                    std::span<const NodeId> labels, NodeId parts,
                                                    const Context& context, double resolution = 1);

[[nodiscard]] Array<double> conductances(const Graph& graph, std::span<const NodeId> labels,
                                         NodeId parts, const Context& context);

/// Any integers, numbered from 0 in ascending order.
[[nodiscard]] Clustering rank_labels(std::span<const PartId> labels, const Context& context);

[[nodiscard]] Agreement agreement(const Clustering& first, const Clustering& second,
                                  const Context& context);

/// Throws InvalidOption unless it is finite and not negative.
void require_resolution(double resolution);

}  // namespace cutset
