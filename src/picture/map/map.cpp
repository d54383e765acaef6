#include "picture/map/map.hpp"

namespace cutset::picture {

std::vector<NodeId> Map::legend_parts(const Parts& parts) const {
  constexpr std::size_t kMostRows = 24;
  const std::span<const NodeId> largest =
      parts.largest(is_whole() ? kMostRows : std::min(kMostRows, drawn_parts.size()));
  std::vector<NodeId> listed(largest.begin(), largest.end());
  if (listed.size() == parts.count()) std::sort(listed.begin(), listed.end());
  return listed;
}

Map draw_map(const Graph& graph, const Parts& parts, const Context& context) {
  // Beyond these, nodes are smaller than a pixel or edges hide them.
  constexpr NodeId kMostNodes = 20'000;
  constexpr EdgeId kMostEdges = 60'000;
  const bool whole = graph.nodes() <= kMostNodes && graph.adjacency().entries() <= 2 * kMostEdges;
  return whole ? draw_nodes(graph, parts, context) : draw_parts(graph, parts, context);
}

double faded(double opacity, double ink, double full_ink) {
  constexpr double kFaintest = 0.04;
  return ink <= full_ink ? opacity : std::max(kFaintest, opacity * std::pow(full_ink / ink, 0.7));
}

Map fit_map(Discs discs, double margin, double largest_scale) {
  constexpr double kWidth = 740;
  constexpr double kLeastHeight = 200;
  constexpr double kTopMargin = 24;
  if (discs.size() == 0) return {Canvas(kWidth, kLeastHeight)};
  const Box box = discs.bounds();
  const double scale = std::min({(kWidth - 2 * margin) / box.width(),
                                 (kMostMapHeight - 2 * kTopMargin) / box.height(), largest_scale});
  const Canvas canvas(kWidth,
                      std::ceil(std::max(kLeastHeight, scale * box.height() + 2 * kTopMargin)));
  for (Point& centre : discs.centres)
    centre = canvas.bounds().centre() + scale * (centre - box.centre());
  for (double& radius : discs.radii) radius *= scale;
  return {canvas, std::move(discs)};
}

}  // namespace cutset::picture
