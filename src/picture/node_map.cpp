// A small graph, drawn whole.

#include <map>
#include <numeric>

#include "base/wording.hpp"
#include "graph/view.hpp"
#include "picture/layout/layout.hpp"
#include "picture/map.hpp"
#include "picture/svg/labels.hpp"
#include "picture/svg/text.hpp"

namespace cutset::picture {
namespace {

/// Up to this many nodes each has a shape, and a name where there is room.
constexpr NodeId kNamedNodes = 500;
/// A cut of up to this many edges is drawn boldly, above the other edges.
constexpr std::size_t kBoldCutEdges = 60;
constexpr int kWeightClasses = 4;

class NodePainter {
 public:
  NodePainter(const Graph& graph, const Parts& parts, const Discs& layout)
      : graph_(graph), parts_(parts), map_(fit_map(layout, side_margin(), kLargestScale)) {
    map_.has_shapes = is_named();
    if (graph.nodes() == 0) return;
    const double room = map_.discs.radii[0];
    inner_font_ = std::min(12.0, 1.1 * room);
    names_inside_ = is_named() && inner_font_ >= 7.5 && widest_name(inner_font_) <= 2 * room;
    radius_ = names_inside_ ? std::min(room, 15.0)
              : is_named()  ? std::clamp(0.75 * room, 2.0, 10.0)
                            : std::clamp(0.9 * room, 0.7, 4.0);
    map_.discs.radii.assign(graph.nodes(), radius_);
  }

  Map paint() && {
    paint_edges();
    paint_nodes();
    if (is_named())
      name_nodes();
    else
      name_parts();
    return std::move(map_);
  }

 private:
  static constexpr double kLargestScale = 26;
  /// Edges of one look: their part (or none, for the cut) and their class of weight.
  using Bundles = std::map<std::pair<NodeId, int>, Points>;

  [[nodiscard]] bool is_named() const { return graph_.nodes() <= kNamedNodes; }
  [[nodiscard]] Point at(NodeId u) const { return map_.discs.centres[u]; }

  [[nodiscard]] double widest_name(double font_size) const {
    double widest = 0;
    for (NodeId u = 0; u < graph_.nodes(); ++u)
      widest = std::max(widest, text_width(graph_.label(u), font_size));
    return widest;
  }

  [[nodiscard]] double side_margin() const {
    return is_named() ? std::clamp(widest_name(8), 16.0, 60.0) : 16;
  }

  void add_arrowhead(Points& ends, NodeId from, NodeId to) const {
    const Point back = unit(at(from) - at(to));
    const Point tip = at(to) + (radius_ + 1) * back;
    for (const double angle : {-0.4, 0.4})
      ends.insert(ends.end(),
                  {tip, tip + std::min(radius_, 7.0) * rotated(back, direction(angle))});
  }

  // Returns the number of cut edges.
  std::size_t bundle_edges(Bundles& bundles) const {
    const Adjacency& edges = graph_.directed() ? *graph_.data().arcs : graph_.adjacency();
    const auto [lightest, heaviest] =
        std::minmax_element(edges.weights.begin(), edges.weights.end());
    const auto class_of = [&, low = lightest, high = heaviest](double weight) {
      if (!edges.weighted() || *low == *high) return 0;
      const double share = std::sqrt((weight - *low) / (*high - *low));
      return static_cast<int>(std::lround(share * (kWeightClasses - 1)));
    };
    std::size_t cut_edges = 0;
    with_view(edges, [&](const auto& view) {
      for (NodeId u = 0; u < view.nodes(); ++u) {
        for (const auto [v, weight] : view.neighbors(u)) {
          if (v < u && !graph_.directed()) continue;
          const bool cut = parts_.labels[u] != parts_.labels[v];
          cut_edges += cut;
          Points& ends = bundles[{cut ? kNoNode : parts_.labels[u], class_of(weight)}];
          ends.insert(ends.end(), {at(u), at(v)});
          if (graph_.directed() && is_named()) add_arrowhead(ends, u, v);
        }
      }
    });
    return cut_edges;
  }

  void paint_edges() {
    Bundles bundles;
    const std::size_t cut_edges = bundle_edges(bundles);
    const double crowding = std::sqrt(static_cast<double>(graph_.adjacency().entries()) / 2);
    const double width = std::clamp(24 / (crowding + 1), 0.4, 1.3);

    // The more ink the cut takes, the fainter it is, so that it never hides the parts.
    double cut_length = 1;
    for (auto bundle = bundles.lower_bound({kNoNode, 0}); bundle != bundles.end(); ++bundle)
      for (std::size_t i = 0; i < bundle->second.size(); i += 2)
        cut_length += length(bundle->second[i] - bundle->second[i + 1]);
    const bool bold = cut_edges <= kBoldCutEdges;
    const Stroke cut{kInk, bold ? std::max(width, 1.1) : width,
                     std::clamp(std::pow(2500 / cut_length, 0.6), 0.03, 0.85),
                     is_named() && cut_length < 60'000};
    if (cut_edges > 0) map_.cut_stroke = cut;

    for (const bool top : {false, true}) {
      for (const auto& [look, ends] : bundles) {
        const auto [part, weight_class] = look;
        if (((part == kNoNode) == bold) != top) continue;
        Stroke stroke = part == kNoNode ? cut : Stroke{parts_.markers[part].colour, width, 0.55};
        stroke.width *= 1 + 0.7 * weight_class;
        map_.canvas.segments(ends, stroke);
      }
    }
    const bool varied = std::any_of(bundles.begin(), bundles.end(),
                                    [](const auto& bundle) { return bundle.first.second > 0; });
    if (varied) map_.caption = "Thicker edges weigh more. ";
  }

  void paint_nodes() {
    for (const NodeId part : parts_.largest(parts_.count())) {
      Points centres;
      for (const NodeId u : parts_.members[part]) {
        if (is_named())
          map_.canvas.marker(at(u), radius_, parts_.markers[part],
                             fmt::format("{} (part {})", graph_.label(u), parts_.name(part)));
        else
          centres.push_back(at(u));
      }
      map_.canvas.dots(centres, radius_, parts_.markers[part].colour);
    }
  }

  [[nodiscard]] Point away_from_neighbors(NodeId u) const {
    Point away{0.01, 0};
    for (const auto edge : View<false>(graph_.adjacency()).neighbors(u))
      away += unit(at(u) - at(edge.node));
    return away;
  }

  void name_nodes() {
    std::vector<NodeId> nodes(graph_.nodes());
    std::iota(nodes.begin(), nodes.end(), 0);
    Labeller labeller(map_.canvas, map_.discs);
    const Font font{graph_.nodes() <= 50 ? 13.0 : graph_.nodes() <= 150 ? 11.0 : 9.0};
    NodeId named = 0;
    for (const NodeId u : highest(nodes, parts_.volumes, nodes.size())) {
      const Font inner{inner_font_, ink_on(parts_.markers[parts_.labels[u]].colour)};
      named += names_inside_
                   ? labeller.over(at(u), graph_.label(u), inner)
                   : labeller.beside(at(u), radius_, away_from_neighbors(u), graph_.label(u), font);
    }
    if (named < graph_.nodes())
      map_.caption += fmt::format("There is room to name {} of the {}.", named,
                                  counted(graph_.nodes(), "node"));
  }

  // The member nearest to the part's mean, which itself may lie outside a bent part.
  [[nodiscard]] Point middle_of(NodeId part) const {
    const std::span<const NodeId> members = parts_.members[part];
    Point mean;
    for (const NodeId u : members) mean += 1.0 / members.size() * at(u);
    return at(*std::min_element(members.begin(), members.end(), [&](NodeId a, NodeId b) {
      return length(at(a) - mean) < length(at(b) - mean);
    }));
  }

  void name_parts() {
    constexpr std::size_t kMostNamed = 64;
    constexpr double kRingRadius = 9;
    constexpr NodeId kLeastShare = 200;
    const Font font{.size = parts_.count() <= 16 ? 16.0 : 12.0, .bold = true, .halo = true};
    Labeller labeller(map_.canvas, {});
    for (const NodeId part : parts_.largest(kMostNamed)) {
      if (parts_.size(part) == 0) continue;
      if (parts_.size(part) >= graph_.nodes() / kLeastShare) {
        labeller.over(middle_of(part), parts_.name(part), font);
      } else if (parts_.count() <= kPalette.size()) {
        // A minimum cut often splits off a speck, which has to be pointed out.
        map_.canvas.ring(middle_of(part), kRingRadius, {parts_.markers[part].colour, 2.5});
        labeller.beside(middle_of(part), kRingRadius + 2, {1, 0}, parts_.name(part), font);
      }
    }
  }

  const Graph& graph_;
  const Parts& parts_;
  Map map_;
  double radius_ = 1;
  double inner_font_ = 0;
  bool names_inside_ = false;
};

}  // namespace

Map draw_nodes(const Graph& graph, const Parts& parts, const Context& context) {
  const std::vector<double> radii(graph.nodes(), 1.0);
  return NodePainter(graph, parts, lay_out(graph.adjacency(), parts.labels, radii, context))
      .paint();
}

}  // namespace cutset::picture
