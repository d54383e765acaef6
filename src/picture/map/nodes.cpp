// A small graph, drawn whole.

#include <numeric>

#include "base/wording.hpp"
#include "graph/view.hpp"
#include "graph/volumes.hpp"
#include "picture/layout/layout.hpp"
#include "picture/map/edges.hpp"
#include "picture/svg/labels.hpp"
#include "picture/svg/text.hpp"
#include "score/leaders.hpp"

namespace cutset::picture {
namespace {

/// Up to this many nodes each has a shape, and a name where there is room; more are mere dots.
constexpr NodeId kNamedNodes = 500;
/// Of more nodes than this, only a few get a name beside them, or names would hide the parts.
constexpr NodeId kAllNamedNodes = 200;
constexpr NodeId kFewNames = 40;
constexpr double kLargestScale = 38;
constexpr double kLeastMargin = 16;

double widest_name(const Graph& graph, double font_size) {
  double widest = 0;
  for (NodeId u = 0; u < graph.nodes(); ++u)
    widest = std::max(widest, text_width(graph.label(u), font_size));
  return widest;
}

void resize_discs(Map& map, double radius) { map.discs.radii.assign(map.discs.size(), radius); }

void paint_with_markers(Map& map, const Graph& graph, const Parts& parts) {
  map.has_shapes = true;
  paint_edges(map, graph, parts, true);
  for (NodeId u = 0; u < graph.nodes(); ++u) {
    const NodeId part = parts.labels[u];
    map.canvas.marker(map.discs.centres[u], map.discs.radii[u], parts.markers[part],
                      fmt::format("{} (part {})", graph.label(u), parts.name(part)));
  }
}

// For short names, such as numbers.
std::optional<Map> draw_with_names_inside(const Graph& graph, const Parts& parts,
                                          const Discs& layout) {
  constexpr double kLargestRadius = 15;
  constexpr double kSmallestFont = 7;
  Map map = fit_map(layout, kLeastMargin, kLargestScale);
  const double radius = std::min(map.discs.radii[0], kLargestRadius);
  const double font_size = std::min({12.0, 1.1 * radius, 1.8 * radius / widest_name(graph, 1)});
  if (font_size < std::max(kSmallestFont, 0.75 * radius)) return std::nullopt;
  resize_discs(map, radius);
  paint_with_markers(map, graph, parts);
  for (NodeId u = 0; u < graph.nodes(); ++u)
    map.canvas.text(map.discs.centres[u], graph.label(u),
                    {font_size, ink_on(parts.markers[parts.labels[u]].colour), "middle"});
  return map;
}

Points away_from_neighbors(const Graph& graph, const Points& centres) {
  Points ways(graph.nodes());
  for (NodeId u = 0; u < graph.nodes(); ++u)
    for (const auto edge : View<false>(graph.adjacency()).neighbors(u))
      ways[u] += unit(centres[u] - centres[edge.node]);
  return ways;
}

// Names nodes by falling degree where there is room, and returns how many. A hub is usually hemmed
// in, so its name may cover other nodes.
NodeId write_names(Canvas& canvas, const Discs& discs, const Graph& graph, const Parts& parts,
                   const Points& ways, const Font& font) {
  std::vector<NodeId> nodes(graph.nodes());
  std::iota(nodes.begin(), nodes.end(), 0);
  const Array<double> degrees = volumes(graph, Context({.threads = 1}));
  std::vector<bool> has_name(parts.count());
  Labeller labeller(canvas, discs);
  NodeId named = 0;
  const NodeId wanted = graph.nodes() <= kAllNamedNodes ? graph.nodes() : kFewNames;
  for (const NodeId u : highest(nodes, wanted, [&](NodeId v) { return degrees[v]; })) {
    const Point centre = discs.centres[u];
    const Point above = centre - Point{0, discs.radii[u] + font.size / 1.5};
    named += labeller.beside(centre, discs.radii[u], ways[u], graph.label(u), font) ||
             ((wanted < graph.nodes() || !has_name[parts.labels[u]]) &&
              labeller.over(above, graph.label(u), font));
    has_name[parts.labels[u]] = true;
  }
  return named;
}

// Moves the nodes apart until each has room for its name above it, unless they would fill the map.
bool spread_for_names(Map& map, const Graph& graph, const Font& font, const Context& context) {
  constexpr double kMostCover = 0.5;
  constexpr double kClearance = 2;
  const Box sheet{{0, 0}, {map.canvas.width(), kMostMapHeight}};
  const double radius = map.discs.radii[0];
  const Point lowered{0, (sheet.height() - map.canvas.height()) / 2};
  std::vector<Box> boxes;
  double area = 0;
  for (NodeId u = 0; u < graph.nodes(); ++u) {
    Box box =
        Labeller::box_beside(map.discs.centres[u] + lowered, radius, kUp, graph.label(u), font);
    box.include(map.discs.centres[u] + lowered, radius);
    area += boxes.emplace_back(box.grown(kClearance)).area();
  }
  if (area > kMostCover * sheet.area()) return false;

  separate(boxes, sheet, context);
  Box used;
  for (const Box& box : boxes) used.include(box);
  for (NodeId u = 0; u < graph.nodes(); ++u)
    map.discs.centres[u] = {boxes[u].centre().x,
                            boxes[u].high.y - kClearance - radius - used.low.y + kLeastMargin};
  map.canvas.set_height(std::ceil(used.height() + 2 * kLeastMargin));
  return true;
}

Map draw_with_names_beside(const Graph& graph, const Parts& parts, const Discs& layout,
                           const Context& context) {
  const Font font{.size = graph.nodes() <= 50    ? 13.0
                          : graph.nodes() <= 120 ? 11.0
                                                 : 10.0,
                  .halo = true};
  const double margin = std::clamp(0.7 * widest_name(graph, font.size), kLeastMargin, 60.0);
  Map map = fit_map(layout, margin, kLargestScale);
  resize_discs(map, std::clamp(0.7 * map.discs.radii[0], 2.5, 10.0));

  Points ways = away_from_neighbors(graph, map.discs.centres);
  Canvas trial = map.canvas;
  if (graph.nodes() <= kAllNamedNodes &&
      write_names(trial, map.discs, graph, parts, ways, font) < graph.nodes() &&
      spread_for_names(map, graph, font, context))
    ways.assign(graph.nodes(), kUp);
  paint_with_markers(map, graph, parts);
  const NodeId named = write_names(map.canvas, map.discs, graph, parts, ways, font);
  if (named < graph.nodes())
    map.caption += fmt::format("{} of the {} are named, those of high degree first.", named,
                               counted(graph.nodes(), "node"));
  return map;
}

// The member nearest to their mean, which itself may lie outside a bent part.
Point middle_of(std::span<const NodeId> members, const Points& centres) {
  Point mean;
  for (const NodeId u : members) mean += 1.0 / members.size() * centres[u];
  return centres[std::ranges::min(members, {},
                                  [&](NodeId u) { return length(centres[u] - mean); })];
}

void name_parts(Map& map, const Parts& parts) {
  constexpr std::size_t kMostNamed = 64;
  /// A name would hide a part with fewer nodes than this, or with a smaller share of them.
  constexpr double kLeastNodes = 20;
  constexpr double kLeastShare = 0.003;
  constexpr double kRingRadius = 9;
  const Font font{.size = parts.count() <= 16 ? 15.0 : 11.0, .bold = true, .halo = true};
  Labeller labeller(map.canvas, {});
  for (const NodeId part : parts.largest(kMostNamed)) {
    if (parts.size(part) == 0) break;
    const Point middle = middle_of(parts.members[part], map.discs.centres);
    if (parts.size(part) >= std::max(kLeastNodes, kLeastShare * parts.labels.size())) {
      labeller.badge(middle, parts.name(part), font);
    } else if (parts.count() <= kPalette.size()) {
      // A minimum cut often splits off a speck, which has to be pointed out.
      map.canvas.ring(middle, kRingRadius, {parts.markers[part].colour, 2.5});
      labeller.beside(middle, kRingRadius + 2, {1, 0}, "part " + parts.name(part), font);
    }
  }
}

Map draw_with_dots(const Graph& graph, const Parts& parts, const Discs& layout) {
  Map map = fit_map(layout, kLeastMargin, kLargestScale);
  const double visible = 100 / std::sqrt(graph.nodes() + 1000.0);
  const double radius = std::clamp(0.9 * map.discs.radii[0], std::min(visible, 1.5), 4.0);
  resize_discs(map, radius);
  paint_edges(map, graph, parts, false);
  for (const NodeId part : parts.largest(parts.count())) {
    Points centres;
    for (const NodeId u : parts.members[part]) centres.push_back(map.discs.centres[u]);
    map.canvas.dots(centres, radius, parts.markers[part].colour);
  }
  name_parts(map, parts);
  return map;
}

}  // namespace

Map draw_nodes(const Graph& graph, const Parts& parts, const Context& context) {
  const std::vector<double> radii(graph.nodes(), 1.0);
  const Discs layout = lay_out(graph.adjacency(), parts.labels, radii, context);
  if (graph.nodes() == 0) return fit_map(layout, kLeastMargin, kLargestScale);
  if (graph.nodes() > kNamedNodes) return draw_with_dots(graph, parts, layout);
  if (std::optional<Map> map = draw_with_names_inside(graph, parts, layout)) return *std::move(map);
  return draw_with_names_beside(graph, parts, layout, context);
}

}  // namespace cutset::picture
