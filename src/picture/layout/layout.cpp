#include "picture/layout/layout.hpp"

#include "graph/components.hpp"
#include "graph/contraction.hpp"
#include "graph/subgraph.hpp"
#include "picture/layout/forces.hpp"

namespace cutset::picture {
namespace {

constexpr int kMostTries = 8;
/// The stiffness of an edge between parts, beside 1 for one inside. The edges of a cut share a
/// least total, or a thin cut would let the parts drift far apart.
constexpr double kCutStiffness = 0.12;
constexpr double kWholeCutStiffness = 2;
/// Edges far lighter than the heaviest still hold their ends in the picture.
constexpr double kLeastStiffness = 1e-3;
/// The share of the area that nodes cover, and that parts cover when each has a circle.
constexpr double kNodeCover = 0.25;
constexpr double kPartCover = 0.75;
/// Parts get a circle each when more nodes than this have a stranger as their nearest.
constexpr double kMostMingled = 0.04;

/// A graph to place, or a piece of it.
struct Piece {
  Adjacency graph;
  std::vector<NodeId> parts;  ///< Numbered without gaps.
  std::vector<double> radii;
  double share = 1;  ///< Of the whole picture's nodes; it decides the effort.

  [[nodiscard]] NodeId nodes() const { return graph.nodes(); }
};

Discs place(const Piece& piece, const Context& context);

void close_gaps(std::vector<NodeId>& parts, const Context& context) {
  compact_labels(parts, *std::max_element(parts.begin(), parts.end()) + 1, context);
}

double cut_stiffness(const Piece& piece) {
  double cut_ends = 0;
  for (NodeId u = 0; u < piece.nodes(); ++u)
    for (const auto edge : View<false>(piece.graph).neighbors(u))
      cut_ends += piece.parts[u] != piece.parts[edge.node];
  return std::clamp(kWholeCutStiffness / (cut_ends / 2 + 1), kCutStiffness, 0.5);
}

// Each edge is weighed against the other edges of the end that needs it more, so that dense cores
// do not collapse and light leaves do not fly off.
Adjacency springs_of(const Piece& piece, std::span<const double> masses) {
  Adjacency springs = piece.graph;
  springs.weights.resize(springs.entries(), 1.0);
  const double heaviest = *std::max_element(springs.weights.begin(), springs.weights.end());
  const double across = cut_stiffness(piece);
  std::vector<double> degrees(piece.nodes());
  for (NodeId u = 0; u < piece.nodes(); ++u)
    for (EdgeId edge = springs.offsets[u]; edge < springs.offsets[u + 1]; ++edge)
      degrees[u] += springs.weights[edge] =
          std::max(std::sqrt(springs.weights[edge] / heaviest), kLeastStiffness);
  for (NodeId u = 0; u < piece.nodes(); ++u) {
    for (EdgeId edge = springs.offsets[u]; edge < springs.offsets[u + 1]; ++edge) {
      const NodeId v = springs.targets[edge];
      springs.weights[edge] *= std::max(masses[u] / degrees[u], masses[v] / degrees[v]) *
                               (piece.parts[u] == piece.parts[v] ? 1 : across);
    }
  }
  return springs;
}

Discs place_by_forces(const Piece& piece, double cover, const Context& context) {
  if (piece.nodes() == 1) return {{Point{}}, piece.radii};
  std::vector<double> masses;
  for (const double radius : piece.radii) masses.push_back(radius * radius);
  const int tries = static_cast<int>(std::ceil(kMostTries * piece.share));
  Discs discs{balance_forces(springs_of(piece, masses), masses, tries, context), piece.radii};
  normalize(discs, cover);
  return discs;
}

// A chain or a tree needs more room than a round cloud of as many discs.
void make_room(Discs& discs, const Adjacency& graph, double least_gap, const Context& context) {
  std::vector<double> gaps;
  for (NodeId u = 0; u < graph.nodes(); ++u)
    for (const auto [v, weight] : View<false>(graph).neighbors(u))
      gaps.push_back(length(discs.centres[u] - discs.centres[v]) /
                     (discs.radii[u] + discs.radii[v]));
  if (gaps.empty()) return;
  const auto quartile = gaps.begin() + gaps.size() / 4;
  std::nth_element(gaps.begin(), quartile, gaps.end());
  if (*quartile > 0 && *quartile < least_gap)
    for (Point& centre : discs.centres) centre = least_gap / *quartile * centre;
  if (discs.size() <= kSeparatedNodes) separate(discs, context);
}

bool parts_mingle(const Piece& piece, const Grouping& members, const Points& points) {
  constexpr NodeId kSamples = 500;
  double sampled = 0;
  double mingled = 0;
  for (NodeId u = 0; u < piece.nodes(); u += piece.nodes() / kSamples + 1) {
    if (members[piece.parts[u]].size() == 1) continue;
    std::pair<double, NodeId> nearest{Box::kFar, u};
    for (NodeId v = 0; v < piece.nodes(); ++v)
      if (v != u) nearest = std::min(nearest, {length(points[u] - points[v]), v});
    sampled += 1;
    mingled += piece.parts[nearest.second] != piece.parts[u];
  }
  return mingled > kMostMingled * sampled;
}

std::vector<Discs> place_each(const Piece& piece, std::span<const NodeId> labels,
                              const Grouping& members, const Context& context) {
  std::vector<NodeId> number(piece.nodes());
  for (NodeId group = 0; group < members.groups(); ++group)
    for (NodeId i = 0; i < members[group].size(); ++i) number[members[group][i]] = i;
  std::vector<Discs> drawings(members.groups());
  const auto place_group = [&](NodeId group, const Context& inner) {
    const auto renumber = [&](NodeId u) { return labels[u] == group ? number[u] : kNoNode; };
    Piece own{induce(piece.graph, members[group], renumber, inner)};
    for (const NodeId u : members[group]) {
      own.parts.push_back(piece.parts[u]);
      own.radii.push_back(piece.radii[u]);
    }
    close_gaps(own.parts, inner);
    own.share = piece.share * own.nodes() / piece.nodes();
    drawings[group] = place(own, inner);
  };
  const auto is_most = [&](NodeId group) { return 2 * members[group].size() > piece.nodes(); };
  context.run(members.groups(), [&](NodeId group, int /*worker*/) {
    if (!is_most(group)) place_group(group, context.serial());
  });
  for (NodeId group = 0; group < members.groups(); ++group)
    if (is_most(group)) place_group(group, context);
  return drawings;
}

Discs assemble(const Piece& piece, const Grouping& members, const std::vector<Discs>& drawings,
               const Points& shifts) {
  Discs whole{Points(piece.nodes()), piece.radii};
  for (NodeId group = 0; group < members.groups(); ++group)
    for (NodeId i = 0; i < members[group].size(); ++i)
      whole.centres[members[group][i]] = drawings[group].centres[i] + shifts[group];
  return whole;
}

// Turns a part so that its nodes face the parts that they are tied to.
void face_neighbors(Discs& drawing, const Piece& piece, std::span<const NodeId> nodes,
                    const Points& part_centres) {
  Point turn;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    for (const auto [v, weight] : View<false>(piece.graph).neighbors(nodes[i])) {
      const Point way = unit(part_centres[piece.parts[v]] - part_centres[piece.parts[nodes[i]]]);
      turn += {dot(drawing.centres[i], way), cross(drawing.centres[i], way)};
    }
  }
  if (length(turn) > 0)
    for (Point& centre : drawing.centres) centre = rotated(centre, unit(turn));
}

Discs place_parts_in_circles(const Piece& piece, const Grouping& members, const Context& context) {
  constexpr double kMargin = 1.08;
  std::vector<Discs> drawings = place_each(piece, piece.parts, members, context);
  Piece circles{contract(piece.graph, piece.parts, members, context),
                std::vector<NodeId>(members.groups()),
                {},
                piece.share};
  for (Discs& drawing : drawings) {
    normalize(drawing, kNodeCover);
    even_out(drawing, kNodeCover, 1);
    if (drawing.size() <= kSeparatedNodes) separate(drawing, context);
    double radius = 0;
    for (std::size_t i = 0; i < drawing.size(); ++i)
      radius = std::max(radius, length(drawing.centres[i]) + 2 * drawing.radii[i]);
    circles.radii.push_back(kMargin * radius);
  }
  Discs placed = place_by_forces(circles, kPartCover, context);
  even_out(placed, kPartCover, 1);
  separate(placed, context);
  for (NodeId part = 0; part < members.groups(); ++part)
    face_neighbors(drawings[part], piece, members[part], placed.centres);
  return assemble(piece, members, drawings, placed.centres);
}

Discs place_connected(const Piece& piece, const Context& context) {
  constexpr double kLeastGap = 1.4;
  Discs discs = place_by_forces(piece, kNodeCover, context);
  make_room(discs, piece.graph, kLeastGap, context);
  const NodeId parts = *std::max_element(piece.parts.begin(), piece.parts.end()) + 1;
  if (parts == 1 || parts > kSeparatedNodes) return discs;
  const Grouping members = group_by(piece.parts, parts, context);
  if (!parts_mingle(piece, members, discs.centres)) return discs;
  return place_parts_in_circles(piece, members, context);
}

Discs place_side_by_side(const Piece& piece, const Clustering& groups, const Context& context) {
  constexpr double kGapShare = 0.04;
  const Grouping members = group_by(groups.labels, groups.count, context);
  const std::vector<Discs> drawings = place_each(piece, groups.labels, members, context);
  const double least_gap = *std::min_element(piece.radii.begin(), piece.radii.end());
  std::vector<Box> boxes;
  for (const Discs& drawing : drawings) {
    const Box box = drawing.bounds();
    boxes.push_back(box.grown(std::max(least_gap, kGapShare * box.width())));
  }
  return assemble(piece, members, drawings, pack(boxes));
}

// The finest grouping that splits neither a component nor a part.
Clustering join_by_parts(const Piece& piece, const Clustering& pieces, const Context& context) {
  UnionFind groups(piece.nodes(), context);
  for (const std::span<const NodeId> labels : {std::span(piece.parts), std::span(pieces.labels)}) {
    std::vector<NodeId> first(piece.nodes(), kNoNode);
    for (NodeId u = 0; u < piece.nodes(); ++u) {
      first[labels[u]] = std::min(first[labels[u]], u);
      groups.join(u, first[labels[u]]);
    }
  }
  return groups.sets(context);
}

Discs place(const Piece& piece, const Context& context) {
  const Clustering pieces = components(piece.graph, context);
  if (pieces.count == 1) return place_connected(piece, context);
  const Clustering groups = join_by_parts(piece, pieces, context);
  return place_side_by_side(piece, groups.count > 1 ? groups : pieces, context);
}

}  // namespace

Discs lay_out(const Adjacency& graph, std::span<const NodeId> parts, std::span<const double> radii,
              const Context& context) {
  if (graph.nodes() == 0) return {};
  Piece whole{graph, {parts.begin(), parts.end()}, {radii.begin(), radii.end()}};
  close_gaps(whole.parts, context);
  return place(whole, context);
}

}  // namespace cutset::picture
