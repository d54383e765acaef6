#include "picture/svg/canvas.hpp"

#include <array>

#include "picture/svg/text.hpp"

namespace cutset::picture {

void Canvas::begin_path(const Stroke& stroke) {
  add(R"(<path fill="none" stroke="{}" stroke-width="{:.2f}")", stroke.colour, stroke.width);
  if (stroke.opacity < 1) add(R"( stroke-opacity="{:.2f}")", stroke.opacity);
  if (stroke.dashed)
    add(R"( stroke-dasharray="{:.1f} {:.1f}")", 3 + stroke.width, 2 + 1.5 * stroke.width);
  body_ += R"( d=")";
}

void Canvas::segments(std::span<const Point> ends, const Stroke& stroke) {
  // Lines of one path do not darken each other, so short paths let dense bundles show.
  constexpr std::size_t kEndsPerPath = 64;
  for (std::size_t first = 0; first < ends.size(); first += kEndsPerPath) {
    begin_path(stroke);
    for (std::size_t i = first; i < std::min(ends.size(), first + kEndsPerPath); i += 2)
      add("M{:.1f} {:.1f} {:.1f} {:.1f}", ends[i].x, ends[i].y, ends[i + 1].x, ends[i + 1].y);
    end_path();
  }
}

void Canvas::line(Point from, Point to, const Stroke& stroke) {
  curve(std::array{from, to}, stroke);
}

void Canvas::curve(std::span<const Point> points, const Stroke& stroke) {
  if (points.empty()) return;
  begin_path(stroke);
  for (const Point& point : points)
    add("{}{:.1f} {:.1f}", &point == points.data() ? 'M' : ' ', point.x, point.y);
  end_path();
}

void Canvas::rectangle(const Box& box, std::string_view fill, double opacity) {
  add(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" fill="{}" opacity="{}"/>)",
      box.low.x, box.low.y, box.width(), box.height(), fill, opacity);
}

void Canvas::frame(const Box& box, const Stroke& stroke) {
  curve(std::array{box.low, Point{box.high.x, box.low.y}, box.high, Point{box.low.x, box.high.y},
                   box.low},
        stroke);
}

void Canvas::ring(Point centre, double radius, const Stroke& stroke) {
  begin_path(stroke);
  add("M{0:.1f} {1:.1f}a{2} {2} 0 1 0 0 {3}a{2} {2} 0 1 0 0 -{3}", centre.x, centre.y - radius,
      radius, 2 * radius);
  end_path();
}

void Canvas::marker(Point centre, double radius, const Marker& marker, std::string_view tooltip) {
  const bool round = marker.shape == Shape::kCircle;
  if (round) {
    add(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{:.1f})", centre.x, centre.y, radius);
  } else {
    // Corners reach a little past the radius, or polygons would look smaller than circles.
    const int corners = marker.shape == Shape::kTriangle ? 3 : 4;
    const double reach = radius * (corners == 3 ? 1.35 : 1.2);
    const double first = marker.shape == Shape::kSquare ? 0.125 : -0.25;
    body_ += R"(<polygon points=")";
    for (int i = 0; i < corners; ++i) {
      const double turns = first + static_cast<double>(i) / corners;
      const Point corner = centre + reach * direction(2 * std::numbers::pi * turns);
      add("{:.1f},{:.1f} ", corner.x, corner.y);
    }
  }
  add(R"(" fill="{}" stroke="{}" stroke-width="{:.1f}")", marker.colour, kWhite,
      std::min(1.2, radius / 5));
  if (tooltip.empty()) return add("/>\n");
  add("><title>{}</title></{}>\n", escaped(tooltip), round ? "circle" : "polygon");
}

void Canvas::dots(std::span<const Point> centres, double radius, std::string_view colour) {
  if (centres.empty()) return;
  begin_path({colour, 2 * radius});
  for (const Point& centre : centres) add("M{:.1f} {:.1f}h.01", centre.x, centre.y);
  end_path();
}

void Canvas::text(Point place, std::string_view words, const Font& font) {
  constexpr double kMiddleToBaseline = 0.35;
  add(R"(<text x="{:.1f}" y="{:.1f}" font-size="{:.3g}" text-anchor="{}" fill="{}")", place.x,
      place.y + kMiddleToBaseline * font.size, font.size, font.anchor, font.colour);
  if (font.bold) body_ += R"( font-weight="bold")";
  if (font.halo) body_ += R"( stroke="#fff" stroke-width="3" paint-order="stroke")";
  if (font.upright) add(R"-( transform="rotate(-90 {:.1f} {:.1f})")-", place.x, place.y);
  add(">{}</text>\n", escaped(words));
}

double Canvas::paragraph(Point corner, double width, std::string_view words, const Font& font) {
  const double line_height = 1.35 * font.size;
  const auto word_end = [&](std::size_t from) {
    return std::min(words.find(' ', from), words.size());
  };
  double height = 0;
  for (; !words.empty(); height += line_height) {
    std::size_t end = word_end(0);
    while (end < words.size() && text_width(words.substr(0, word_end(end + 1)), font.size) <= width)
      end = word_end(end + 1);
    text(corner + Point{0, height + line_height / 2},
         shortened(words.substr(0, end), font.size, width), font);
    words.remove_prefix(std::min(end + 1, words.size()));
  }
  return height;
}

void Canvas::image(const Box& box, std::string_view base64_png) {
  add(R"(<image x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" )"
      R"(style="image-rendering:pixelated" href="data:image/png;base64,{}"/>)",
      box.low.x, box.low.y, box.width(), box.height(), base64_png);
}

void Canvas::place(Point corner, const Canvas& other) {
  add("<g transform=\"translate({:.0f} {:.0f})\">\n{}</g>\n", corner.x, corner.y, other.body_);
}

std::string Canvas::document(std::string_view description) const {
  return fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:.0f}" height="{1:.0f}" )"
                     R"(viewBox="0 0 {0:.0f} {1:.0f}" role="img" aria-label="{2}" )"
                     R"(font-family="Helvetica, Arial, 'Liberation Sans', sans-serif" )"
                     R"(stroke-linecap="round" stroke-linejoin="round">)"
                     "\n<rect width=\"{0:.0f}\" height=\"{1:.0f}\" fill=\"{3}\"/>\n{4}</svg>\n",
                     width_, height_, escaped(description), kWhite, body_);
}

}  // namespace cutset::picture
