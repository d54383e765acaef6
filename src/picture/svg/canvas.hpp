#pragma once

#include <fmt/core.h>

#include <iterator>
#include <span>
#include <string>
#include <string_view>

#include "picture/geometry.hpp"

namespace cutset::picture {

constexpr std::string_view kInk = "#1f2328";
constexpr std::string_view kFaintInk = "#59636e";
constexpr std::string_view kRule = "#e2e5e9";
constexpr std::string_view kWhite = "#fff";

struct Stroke {
  std::string_view colour = kInk;
  double width = 1;
  double opacity = 1;
  bool dashed = false;
};

struct Font {
  double size = 12;
  std::string_view colour = kInk;
  std::string_view anchor = "start";
  bool bold = false;
  bool halo = false;     ///< A white outline, for text over lines.
  bool upright = false;  ///< Running from bottom to top.
};

enum class Shape { kCircle, kSquare, kDiamond, kTriangle };

struct Marker {
  std::string_view colour;
  Shape shape = Shape::kCircle;
};

/// A rectangle of SVG, in pixels from its top left corner. All text is escaped here. Looks are
/// attributes, not style rules, which drawing programs keep and other pictures on a page ignore.
class Canvas {
 public:
  Canvas(double width, double height) : width_(width), height_(height) {}

  [[nodiscard]] double width() const { return width_; }
  [[nodiscard]] double height() const { return height_; }
  [[nodiscard]] Box bounds() const { return {{0, 0}, {width_, height_}}; }
  void set_height(double height) { height_ = height; }

  /// A line between each two successive points.
  void segments(std::span<const Point> ends, const Stroke& stroke);
  void line(Point from, Point to, const Stroke& stroke);
  void curve(std::span<const Point> points, const Stroke& stroke);
  void rectangle(const Box& box, std::string_view fill, double opacity);
  void frame(const Box& box, const Stroke& stroke);
  void ring(Point centre, double radius, const Stroke& stroke);
  /// Stays within `radius` of the centre. Viewers show the tooltip under the pointer.
  void marker(Point centre, double radius, const Marker& marker, std::string_view tooltip = {});
  /// Many small dots, in far fewer bytes than as markers.
  void dots(std::span<const Point> centres, double radius, std::string_view colour);
  /// `place` is halfway up the letters.
  void text(Point place, std::string_view words, const Font& font = {});
  /// Wraps the words from `corner` downwards, and returns the height that they take.
  double paragraph(Point corner, double width, std::string_view words, const Font& font = {});
  void image(const Box& box, std::string_view base64_png);
  void place(Point corner, const Canvas& other);

  /// An svg element, whole as a file and fit to stand in HTML.
  [[nodiscard]] std::string document(std::string_view description) const;

 private:
  template <class... Values>
  void add(fmt::format_string<Values...> markup, Values&&... values) {
    fmt::format_to(std::back_inserter(body_), markup, std::forward<Values>(values)...);
  }
  void begin_path(const Stroke& stroke);
  void end_path() { body_ += "\"/>\n"; }

  double width_;
  double height_;
  std::string body_;
};

}  // namespace cutset::picture
