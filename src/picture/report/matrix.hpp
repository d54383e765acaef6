#pragma once

#include "picture/parts.hpp"

namespace cutset::picture {

/// The weight in each cell of the adjacency matrix, with the nodes ordered by part, largest first.
struct Densities {
  std::size_t side = 0;         ///< Cells in a row; a cell spans several nodes in a large graph.
  std::vector<double> inside;   ///< Of the edges within parts, row by row.
  std::vector<double> between;  ///< Of the cut edges.
};

[[nodiscard]] Densities densities(const Graph& graph, const Parts& parts, const Context& context);

/// The densities as an image, with the parts marked along its sides. Needs a node.
[[nodiscard]] Canvas draw_matrix(const Graph& graph, const Parts& parts, const Context& context);

}  // namespace cutset::picture
