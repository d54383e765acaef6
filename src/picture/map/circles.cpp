// A large graph, drawn as its parts.

#include <numeric>

#include "base/wording.hpp"
#include "graph/subgraph.hpp"
#include "picture/layout/layout.hpp"
#include "picture/map/map.hpp"
#include "picture/svg/labels.hpp"
#include "picture/svg/text.hpp"

namespace cutset::picture {
namespace {

constexpr std::size_t kMostParts = 512;
/// Of more parts than this, those with under a hundredth of the largest one's nodes are left out.
constexpr std::size_t kAlwaysDrawn = 16;
constexpr NodeId kLeastShareOfLargest = 100;
/// Beside the largest part's radius of 1, so that a part of one node can be seen.
constexpr double kLeastRadius = 0.05;
constexpr std::size_t kLinksPerPart = 3;

struct Link {
  double weight;
  NodeId from;
  NodeId to;
};

std::vector<NodeId> parts_to_draw(const Parts& parts) {
  std::vector<NodeId> drawn;
  for (const NodeId part : parts.largest(kMostParts))
    if (drawn.empty() || parts.count() <= kAlwaysDrawn ||
        parts.size(part) >= parts.size(drawn[0]) / kLeastShareOfLargest)
      drawn.push_back(part);
  return drawn;
}

// The graph of the links alone.
Adjacency graph_of(const std::vector<Link>& links, NodeId parts) {
  std::vector<Link> arcs = links;
  for (const auto& [weight, from, to] : links) arcs.push_back({weight, to, from});
  std::stable_sort(arcs.begin(), arcs.end(),
                   [](const Link& a, const Link& b) { return a.from < b.from; });
  Adjacency graph{.offsets = Array<EdgeId>(parts + 1, 0)};
  for (const auto& [weight, from, to] : arcs) {
    ++graph.offsets[from + 1];
    graph.targets.push_back(to);
    graph.weights.push_back(weight);
  }
  std::partial_sum(graph.offsets.begin(), graph.offsets.end(), graph.offsets.begin());
  return graph;
}

// Where most parts are tied to most others, position says nothing, and only a ring keeps the lines
// from passing under circles.
bool suits_ring(const Adjacency& ties) {
  constexpr NodeId kLeastInRing = 5;
  constexpr NodeId kMostInRing = 64;
  constexpr double kRingDensity = 0.7;
  const NodeId count = ties.nodes();
  return count >= kLeastInRing && count <= kMostInRing &&
         ties.entries() > kRingDensity * count * (count - 1);
}

// Lightest first. In a dense graph of parts, only the heaviest overall and each part's heaviest.
std::vector<Link> links_to_draw(const Adjacency& ties) {
  std::vector<Link> all;
  std::vector<Link> kept;
  with_view(ties, [&](const auto& view) {
    for (NodeId u = 0; u < view.nodes(); ++u)
      for (const auto [v, weight] : view.neighbors(u))
        if (u < v) all.push_back({static_cast<double>(weight), u, v});
  });
  std::sort(all.begin(), all.end(), [](const Link& a, const Link& b) {
    return std::tie(a.weight, a.from, a.to) > std::tie(b.weight, b.from, b.to);
  });
  std::vector<bool> linked(ties.nodes());
  for (const Link& link : all) {
    if (kept.size() >= kLinksPerPart * ties.nodes() && linked[link.from] && linked[link.to])
      continue;
    kept.push_back(link);
    linked[link.from] = linked[link.to] = true;
  }
  std::reverse(kept.begin(), kept.end());
  return kept;
}

void paint_links(Map& map, const std::vector<Link>& links) {
  constexpr double kFullInk = 40'000;
  const Discs& discs = map.discs;
  const double widest = std::clamp(discs.radii[0] / 3, 4.0, 16.0);
  const auto share_of = [&](const Link& link) { return link.weight / links.back().weight; };
  const auto width_of = [&](const Link& link) {
    return std::max(
        0.7, std::min({widest * share_of(link), discs.radii[link.from], discs.radii[link.to]}));
  };
  double ink = 0;
  for (const Link& link : links)
    ink += width_of(link) * length(discs.centres[link.from] - discs.centres[link.to]);
  for (const Link& link : links)
    map.canvas.line(discs.centres[link.from], discs.centres[link.to],
                    {kFaintInk, width_of(link), faded(0.4 + 0.3 * share_of(link), ink, kFullInk)});
  if (!links.empty()) map.cut_stroke = Stroke{kFaintInk, 4, 0.5};
}

void name_parts(Map& map, const Parts& parts, Labeller& labeller) {
  // Among hundreds of circles, names would be all that one sees.
  constexpr std::size_t kMostAllNamed = 128;
  const std::size_t named = map.drawn_parts.size() <= kMostAllNamed
                                ? map.drawn_parts.size()
                                : map.legend_parts(parts).size();
  for (std::size_t i = 0; i < named; ++i) {
    const NodeId part = map.drawn_parts[i];
    const Point centre = map.discs.centres[i];
    const double radius = map.discs.radii[i];
    const std::string name = parts.name(part);
    const std::string size = counted(parts.size(part), "node");
    const std::string_view ink = ink_on(parts.markers[part].colour);
    const Font font{.size = std::clamp(0.8 * radius, 8.0, 18.0), .colour = ink, .bold = true};
    const Font small{std::clamp(radius / 4, 10.0, 13.0), ink};
    if (text_width(name, font.size) > 1.8 * radius || font.size > 1.5 * radius) {
      const bool few = map.drawn_parts.size() <= kPalette.size();
      labeller.beside(centre, radius, centre - map.canvas.bounds().centre(),
                      few ? fmt::format("{}: {}", name, size) : name,
                      {.size = few ? 12.0 : 10.0, .halo = true});
    } else if (text_width(size, small.size) > 1.85 * radius) {
      labeller.over(centre, name, font);
    } else {
      labeller.over(centre - Point{0, 0.6 * font.size}, name, font);
      labeller.over(centre + Point{0, 0.6 * small.size}, size, small);
    }
  }
}

void name_links(const Map& map, const std::vector<Link>& links, Labeller& labeller) {
  constexpr std::size_t kMostNamed = 6;
  if (links.size() > kMostNamed) return;
  for (const auto& [weight, from, to] : links) {
    const Point along = map.discs.centres[to] - map.discs.centres[from];
    const double gap = length(along) - map.discs.radii[from] - map.discs.radii[to];
    const Point middle = map.discs.centres[from] + (map.discs.radii[from] + gap / 2) * unit(along);
    labeller.beside(middle, 8, kUp, "cut " + rounded(weight), {.halo = true});
  }
}

std::string caption(const Graph& graph, const Parts& parts, const Map& map,
                    const std::vector<Link>& links, std::size_t all_links) {
  std::string text = "Each circle is a part, and its area shows the number of nodes.";
  if (!links.empty())
    text += fmt::format(" A line's width shows the weight cut between two parts, up to {}.",
                        rounded(links.back().weight));
  if (links.size() < all_links)
    text += fmt::format(" Of {1} lines, {0} light ones are left out.",
                        with_commas(all_links - links.size()), with_commas(all_links));
  NodeId hidden_nodes = graph.nodes();
  for (const NodeId part : map.drawn_parts) hidden_nodes -= parts.size(part);
  if (hidden_nodes > 0)
    text += fmt::format(" Not drawn: {} with {} in all.",
                        counted(parts.count() - map.drawn_parts.size(), "smaller part"),
                        counted(hidden_nodes, "node"));
  return text;
}

}  // namespace

Map draw_parts(const Graph& graph, const Parts& parts, const Context& context) {
  constexpr double kMargin = 40;
  constexpr double kLargestRadius = 130;
  /// The share of its room in the layout that a circle fills, so that lines show between circles.
  constexpr double kFill = 0.85;
  const std::vector<NodeId> drawn = parts_to_draw(parts);
  std::vector<NodeId> number(parts.count(), kNoNode);
  std::vector<double> radii;
  for (const NodeId part : drawn) {
    number[part] = radii.size();
    radii.push_back(
        std::max(kLeastRadius, std::sqrt(1.0 * parts.size(part) / parts.size(drawn[0]))));
  }
  const Adjacency ties =
      induce(parts.ties, drawn, [&](NodeId part) { return number[part]; }, context);

  const std::vector<Link> links = links_to_draw(ties);
  const std::vector<NodeId> one_part(drawn.size());
  const Discs layout = suits_ring(ties)
                           ? ring_of(radii)
                           : lay_out(graph_of(links, ties.nodes()), one_part, radii, context);
  Map map = fit_map(layout, kMargin, kLargestRadius);
  for (double& radius : map.discs.radii) radius *= kFill;
  map.drawn_parts = drawn;

  paint_links(map, links);
  for (std::size_t i = 0; i < drawn.size(); ++i)
    map.canvas.marker(
        map.discs.centres[i], map.discs.radii[i], map.marker(parts, drawn[i]),
        fmt::format("Part {}: {}", parts.name(drawn[i]), counted(parts.size(drawn[i]), "node")));
  Labeller labeller(map.canvas, map.discs);
  name_parts(map, parts, labeller);
  name_links(map, links, labeller);
  map.caption = caption(graph, parts, map, links, ties.entries() / 2);
  return map;
}

}  // namespace cutset::picture
