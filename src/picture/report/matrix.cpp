#include "picture/report/matrix.hpp"

#include "graph/view.hpp"
#include "picture/report/encoding.hpp"
#include "picture/svg/text.hpp"

namespace cutset::picture {
namespace {

constexpr std::size_t kMostCells = 256;
constexpr double kPixels = 512;
constexpr int kShades = 100;

// White, then the shades of blue, then those of orange.
std::vector<Colour> shades() {
  constexpr Colour kPaleBlue{190, 216, 238}, kDarkBlue{0, 48, 100};
  constexpr Colour kPaleOrange{252, 228, 196}, kDarkOrange{190, 70, 0};
  std::vector<Colour> palette{{255, 255, 255}};
  for (const auto& [pale, dark] : {std::pair(kPaleBlue, kDarkBlue), {kPaleOrange, kDarkOrange}}) {
    for (int shade = 0; shade < kShades; ++shade) {
      Colour& colour = palette.emplace_back();
      for (std::size_t i = 0; i < colour.size(); ++i)
        colour[i] = pale[i] + (dark[i] - pale[i]) * shade / (kShades - 1);
    }
  }
  return palette;
}

std::string shade_cells(const Densities& cells) {
  double least = Box::kFar;
  double most = 0;
  for (std::size_t i = 0; i < cells.inside.size(); ++i) {
    const double weight = cells.inside[i] + cells.between[i];
    if (weight > 0) least = std::min(least, weight);
    most = std::max(most, weight);
  }
  // Where the weights hardly differ, all are dark.
  constexpr double kLeastRange = 3;
  const double range = std::max(kLeastRange, std::log(most) - std::log(least));
  std::string pixels(cells.inside.size(), 0);
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    const double weight = cells.inside[i] + cells.between[i];
    if (weight == 0) continue;
    const double depth = std::clamp(1 - (std::log(most) - std::log(weight)) / range, 0.0, 1.0);
    const long first = cells.between[i] > cells.inside[i] ? 1 + kShades : 1;
    pixels[i] = static_cast<char>(first + std::lround(depth * (kShades - 1)));
  }
  return pixels;
}

void mark_parts(Canvas& canvas, const Box& frame, const Parts& parts) {
  constexpr double kLeastPixels = 3;
  constexpr Font kFont{.size = 13, .anchor = "middle"};
  double offset = 0;
  for (const NodeId part : parts.largest(parts.count())) {
    const double extent = frame.width() * parts.size(part) / parts.labels.size();
    if (extent < kLeastPixels) break;
    const Point low = frame.low + Point{offset, offset};
    const Point high = low + Point{extent, extent};
    const std::string_view colour = parts.markers[part].colour;
    canvas.frame({low, high}, {kInk, 0.7, 0.5});
    canvas.rectangle({{low.x, frame.low.y - 9}, {high.x, frame.low.y - 3}}, colour, 1);
    canvas.rectangle({{frame.low.x - 9, low.y}, {frame.low.x - 3, high.y}}, colour, 1);
    if (text_width(parts.name(part), kFont.size) + 2 < extent)
      canvas.text({low.x + extent / 2, frame.low.y - 19}, parts.name(part), kFont);
    offset += extent;
  }
}

}  // namespace

Densities densities(const Graph& graph, const Parts& parts, const Context& context) {
  const std::size_t nodes = graph.nodes();
  const std::size_t side = std::min(nodes, kMostCells);
  Array<NodeId> order;
  order.reserve(nodes);
  for (const NodeId part : parts.largest(parts.count()))
    order.insert(order.end(), parts.members[part].begin(), parts.members[part].end());
  const auto band = [&](std::size_t cell) {
    return std::span(order.begin() + cell * nodes / side,
                     order.begin() + (cell + 1) * nodes / side);
  };

  // Side by side, so that an edge costs one look-up.
  struct Place {
    NodeId part;
    NodeId cell;
  };
  Array<Place> places(nodes);
  context.run(side, [&](NodeId cell, int /*worker*/) {
    for (const NodeId u : band(cell)) places[u] = {parts.labels[u], cell};
  });

  Densities cells{side, std::vector<double>(side * side), std::vector<double>(side * side)};
  with_view(graph.adjacency(), [&](const auto& view) {
    context.run(side, [&](std::size_t row, int /*worker*/) {
      const std::array sums{&cells.inside[row * side], &cells.between[row * side]};
      for (const NodeId u : band(row)) {
        sums[0][row] += 2 * graph.loop(u);
        for (const auto [v, weight] : view.neighbors(u))
          sums[places[v].part != places[u].part][places[v].cell] += weight;
      }
    });
  });
  return cells;
}

Canvas draw_matrix(const Graph& graph, const Parts& parts, const Context& context) {
  constexpr Point kCorner{12, 30};
  const Densities cells = densities(graph, parts, context);
  const Box frame{kCorner, kCorner + Point{kPixels, kPixels}};
  Canvas canvas(frame.high.x + 2, frame.high.y + 2);
  canvas.image(frame, base64(png(shade_cells(cells), cells.side, shades())));
  canvas.frame(frame, {kRule});
  mark_parts(canvas, frame, parts);
  return canvas;
}

}  // namespace cutset::picture
