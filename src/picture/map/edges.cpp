#include "picture/map/edges.hpp"

#include <map>

#include "graph/view.hpp"

namespace cutset::picture {
namespace {

constexpr int kWeightClasses = 4;
constexpr double kWidthPerClass = 0.7;
constexpr double kInsideOpacity = 0.55;
constexpr double kCutOpacity = 0.85;
/// In square pixels. A cut that takes much ink goes under the other edges.
constexpr double kInsideInk = 60'000;
constexpr double kCutInk = 3000;
constexpr double kMostInkOnTop = 25'000;

/// The ends of the edges of each class of weight.
using Bundle = std::array<Points, kWeightClasses>;

struct Bundles {
  std::map<std::string_view, Bundle> inside;  ///< By colour.
  Bundle cut;
  bool weights_differ = false;
};

void add_arrowhead(Points& ends, Point from, Point to, double radius) {
  constexpr double kHalfAngle = 0.4;
  constexpr double kLongest = 7;
  const Point back = unit(from - to);
  const Point tip = to + (radius + 1) * back;
  for (const double angle : {-kHalfAngle, kHalfAngle})
    ends.insert(ends.end(),
                {tip, tip + std::min(radius, kLongest) * rotated(back, direction(angle))});
}

Bundles bundle_edges(const Graph& graph, const Parts& parts, const Discs& discs, bool detail) {
  const std::optional<Adjacency>& arcs = graph.data().arcs;
  const Adjacency& edges = arcs ? *arcs : graph.adjacency();
  const auto extremes = std::minmax_element(edges.weights.begin(), edges.weights.end());
  Bundles bundles{.weights_differ = edges.weighted() && *extremes.first < *extremes.second};
  const auto class_of = [&](double weight) -> std::size_t {
    if (!bundles.weights_differ) return 0;
    const double share = (weight - *extremes.first) / (*extremes.second - *extremes.first);
    return std::lround(std::sqrt(share) * (kWeightClasses - 1));
  };
  with_view(edges, [&](const auto& view) {
    for (NodeId u = 0; u < view.nodes(); ++u) {
      const NodeId part = parts.labels[u];
      for (const auto [v, weight] : view.neighbors(u)) {
        if (v < u && !arcs) continue;
        Bundle& bundle =
            part == parts.labels[v] ? bundles.inside[parts.markers[part].colour] : bundles.cut;
        Points& ends = bundle[class_of(weight)];
        ends.insert(ends.end(), {discs.centres[u], discs.centres[v]});
        if (arcs && detail) add_arrowhead(ends, discs.centres[u], discs.centres[v], discs.radii[v]);
      }
    }
  });
  return bundles;
}

double ink_of(const Bundle& bundle, double width) {
  double ink = 0;
  for (int weight_class = 0; weight_class < kWeightClasses; ++weight_class)
    for (std::size_t i = 0; i < bundle[weight_class].size(); i += 2)
      ink += length(bundle[weight_class][i] - bundle[weight_class][i + 1]) * width *
             (1 + kWidthPerClass * weight_class);
  return ink;
}

void paint(Canvas& canvas, const Bundle& bundle, Stroke stroke) {
  const double step = kWidthPerClass * stroke.width;
  for (const Points& ends : bundle) {
    canvas.segments(ends, stroke);
    stroke.width += step;
  }
}

}  // namespace

void paint_edges(Map& map, const Graph& graph, const Parts& parts, bool detail) {
  const Bundles bundles = bundle_edges(graph, parts, map.discs, detail);
  const double width = std::clamp(24 / std::sqrt(graph.edges() + 1.0), 0.5, 1.3);
  const double ink = ink_of(bundles.cut, width);
  double inside_ink = 0;
  for (const auto& [colour, bundle] : bundles.inside) inside_ink += ink_of(bundle, width);
  const bool on_top = ink <= kMostInkOnTop;
  // A short cut through a fine mesh is drawn more boldly than the mesh.
  const Stroke cut{kInk, ink < kCutInk / 3 ? std::max(width, 1.2) : width,
                   faded(kCutOpacity, ink, kCutInk), detail && on_top};

  if (!on_top) paint(map.canvas, bundles.cut, cut);
  for (const auto& [colour, bundle] : bundles.inside)
    paint(map.canvas, bundle, {colour, width, faded(kInsideOpacity, inside_ink, kInsideInk)});
  if (on_top) paint(map.canvas, bundles.cut, cut);

  if (ink > 0) map.cut_stroke = cut;
  if (bundles.weights_differ) map.caption += "Thicker edges weigh more. ";
}

}  // namespace cutset::picture
