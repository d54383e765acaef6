#pragma once

#include <span>
#include <string>

#include "picture/svg/canvas.hpp"

namespace cutset::picture {

struct Axis {
  enum class Scale { kLinear, kWhole, kLogarithmic };
  std::string title;
  double low = 0;
  double high = 1;
  Scale scale = Scale::kLinear;
};

/// A titled frame with two axes. Places are given in the axes' own units.
class Chart {
 public:
  static constexpr double kWidth = 470;
  static constexpr double kHeight = 310;

  Chart(std::string title, Axis x, Axis y, double width = kWidth);

  /// Values that are not finite are passed over. Of many values in one column of pixels, only the
  /// extremes are drawn, so x must ascend.
  void curve(std::span<const Point> values, std::string_view colour);
  void dot(Point value, std::string_view colour, double radius = 3.5);
  void shade(double from_x, double to_x);
  /// A dashed line across the chart. Notes stand above the frame, one to a chart.
  void mark_x(double x, std::string_view note);
  void mark_y(double y);
  /// A bar from one height to another, with a note.
  void span_y(double x, double from_y, double to_y, std::string_view note);

  [[nodiscard]] const Canvas& canvas() const { return canvas_; }
  [[nodiscard]] const std::string& title() const { return title_; }

 private:
  [[nodiscard]] Point pixel(Point value) const;
  void note_above(double x, std::string_view note);
  void draw_axes();

  std::string title_;
  Axis x_;
  Axis y_;
  Canvas canvas_;
  Box frame_;
};

}  // namespace cutset::picture
