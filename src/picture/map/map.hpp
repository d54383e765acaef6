#pragma once

#include <optional>

#include "picture/layout/discs.hpp"
#include "picture/parts.hpp"

namespace cutset::picture {

constexpr double kMostMapHeight = 680;

/// The picture of a partition, and what is needed to explain it and to point into it.
struct Map {
  Canvas canvas;
  Discs discs;                      ///< In pixels: one for each node, or for each of `drawn_parts`.
  std::vector<NodeId> drawn_parts;  ///< Empty when the graph is drawn whole.
  bool has_shapes = false;  ///< Whether the markers' shapes are used, or only their colours.
  std::optional<Stroke> cut_stroke;
  std::string caption;

  [[nodiscard]] bool is_whole() const { return drawn_parts.empty(); }
  [[nodiscard]] std::string_view cut_name() const { return is_whole() ? "cut edge" : "weight cut"; }
  /// Every part in its own order if they are few, and otherwise the largest.
  [[nodiscard]] std::vector<NodeId> legend_parts(const Parts& parts) const;
  [[nodiscard]] Marker marker(const Parts& parts, NodeId part) const {
    return has_shapes ? parts.markers[part] : Marker{parts.markers[part].colour};
  }
};

/// Draws a small graph whole, and a large one as its parts.
[[nodiscard]] Map draw_map(const Graph& graph, const Parts& parts, const Context& context);

[[nodiscard]] Map draw_nodes(const Graph& graph, const Parts& parts, const Context& context);
[[nodiscard]] Map draw_parts(const Graph& graph, const Parts& parts, const Context& context);

/// The opacity of lines that cover `ink` square pixels in all. Beyond `full_ink` they fade, so that
/// they never hide the nodes.
[[nodiscard]] double faded(double opacity, double ink, double full_ink);

/// An empty map on which the discs, scaled to pixels, leave `margin` free at the sides. No disc of
/// radius 1 grows beyond `largest_scale` pixels.
[[nodiscard]] Map fit_map(Discs discs, double margin, double largest_scale);

}  // namespace cutset::picture
