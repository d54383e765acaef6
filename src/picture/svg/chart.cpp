#include "picture/svg/chart.hpp"

#include <array>

#include "base/wording.hpp"
#include "picture/svg/text.hpp"

namespace cutset::picture {
namespace {

constexpr double kPadding = 0.04;
constexpr double kMostTicks = 6;

bool is_logarithmic(const Axis& axis) { return axis.scale == Axis::Scale::kLogarithmic; }

// An axis over one value gets a range around it.
Axis widened(Axis axis) {
  if (axis.high - axis.low > 1e-9 * std::abs(axis.high)) return axis;
  const double half = axis.high == 0 ? 1 : std::abs(axis.high) / 2;
  axis.low -= half;
  axis.high += half;
  return axis;
}

// From 0 to 1 along the axis. Values beyond its ends stay on the frame.
double position(const Axis& axis, double value) {
  const auto scaled = [&](double plain) { return is_logarithmic(axis) ? std::log(plain) : plain; };
  const double share = (scaled(value) - scaled(axis.low)) / (scaled(axis.high) - scaled(axis.low));
  return std::clamp(kPadding + (1 - 2 * kPadding) * share, 0.0, 1.0);
}

std::vector<double> even_ticks(const Axis& axis) {
  const double least = (axis.high - axis.low) / kMostTicks;
  const double decade = std::pow(10, std::floor(std::log10(least)));
  double step = 10 * decade;
  for (const double factor : {5, 2, 1})
    if (factor * decade >= least) step = factor * decade;
  if (axis.scale == Axis::Scale::kWhole) step = std::max(step, 1.0);
  std::vector<double> ticks;
  const double first = std::ceil(axis.low / step);
  for (int i = 0; i <= kMostTicks && (first + i) * step <= axis.high + step / 1000; ++i)
    ticks.push_back((first + i) * step);
  return ticks;
}

std::vector<double> ticks(const Axis& axis) {
  if (!is_logarithmic(axis)) return even_ticks(axis);
  const double decades = std::log10(axis.high) - std::log10(axis.low);
  if (decades < 0.8) return even_ticks(axis);
  const int stride = static_cast<int>(std::ceil(decades / kMostTicks));
  std::vector<double> found;
  for (int power = static_cast<int>(std::floor(std::log10(axis.low)));
       power <= std::log10(axis.high); power += stride)
    for (const double factor : {1, 2, 5})
      if (const double tick = factor * std::pow(10, power);
          tick >= axis.low && tick <= axis.high && (factor == 1 || decades < 2.5))
        found.push_back(tick);
  return found;
}

}  // namespace

Chart::Chart(std::string title, Axis x, Axis y, double width)
    : title_(std::move(title)),
      x_(widened(std::move(x))),
      y_(widened(std::move(y))),
      canvas_(width, std::round(kHeight * std::sqrt(width / kWidth))),
      frame_{{74, 50}, {width - 18, canvas_.height() - 46}} {
  canvas_.text({4, 14}, title_, {.size = 14, .bold = true});
  draw_axes();
}

Point Chart::pixel(Point value) const {
  return {std::lerp(frame_.low.x, frame_.high.x, position(x_, value.x)),
          std::lerp(frame_.high.y, frame_.low.y, position(y_, value.y))};
}

void Chart::draw_axes() {
  for (const double tick : ticks(y_)) {
    const double y = pixel({x_.low, tick}).y;
    canvas_.line({frame_.low.x, y}, {frame_.high.x, y}, {kRule});
    canvas_.text({frame_.low.x - 6, y}, rounded(tick), {11, kFaintInk, "end"});
  }
  for (const double tick : ticks(x_)) {
    const Point foot{pixel({tick, y_.low}).x, frame_.high.y};
    canvas_.line(foot, foot + Point{0, 4}, {kFaintInk});
    canvas_.text(foot + Point{0, 14}, rounded(tick), {11, kFaintInk, "middle"});
  }
  canvas_.line({frame_.low.x, frame_.high.y}, frame_.high, {kFaintInk});
  canvas_.text({frame_.centre().x, frame_.high.y + 33}, x_.title, {.anchor = "middle"});
  canvas_.text({10, frame_.centre().y}, y_.title, {.anchor = "middle", .upright = true});
}

void Chart::curve(std::span<const Point> values, std::string_view colour) {
  constexpr std::size_t kColumns = 600;
  const std::size_t stride = values.size() / kColumns + 1;
  Points line;
  for (std::size_t first = 0; first < values.size(); first += stride) {
    const Point* low = nullptr;
    const Point* high = nullptr;
    for (const Point& value : values.subspan(first, std::min(stride, values.size() - first))) {
      if (!std::isfinite(value.y)) continue;
      if (low == nullptr || value.y < low->y) low = &value;
      if (high == nullptr || value.y >= high->y) high = &value;
    }
    if (low == nullptr) continue;
    line.push_back(pixel(*std::min(low, high)));
    if (low != high) line.push_back(pixel(*std::max(low, high)));
  }
  canvas_.curve(line, {colour, 2});
}

void Chart::dot(Point value, std::string_view colour, double radius) {
  canvas_.marker(pixel(value), radius, {colour},
                 fmt::format("{}: {}", rounded(value.x), rounded(value.y)));
}

void Chart::shade(double from_x, double to_x) {
  constexpr double kOverhang = 4;
  canvas_.rectangle({{pixel({from_x, y_.low}).x - kOverhang, frame_.low.y},
                     {pixel({to_x, y_.low}).x + kOverhang, frame_.high.y}},
                    kFaintInk, 0.12);
}

void Chart::note_above(double x, std::string_view note) {
  constexpr Font kFont{.anchor = "middle"};
  const double half = std::min(text_width(note, kFont.size), frame_.width()) / 2;
  canvas_.text({std::clamp(x, frame_.low.x + half - 1, frame_.high.x - half), frame_.low.y - 10},
               note, kFont);
}

void Chart::mark_x(double x, std::string_view note) {
  const Point top{pixel({x, y_.low}).x, frame_.low.y};
  canvas_.line(top, {top.x, frame_.high.y}, {.dashed = true});
  note_above(top.x, note);
}

void Chart::mark_y(double y) {
  const Point left{frame_.low.x, pixel({x_.low, y}).y};
  canvas_.line(left, {frame_.high.x, left.y}, {.colour = kFaintInk, .dashed = true});
}

void Chart::span_y(double x, double from_y, double to_y, std::string_view note) {
  const Point from = pixel({x, from_y});
  const Point to = pixel({x, to_y});
  const Point cap{4, 0};
  canvas_.segments(std::array{from, to, from - cap, from + cap, to - cap, to + cap}, {kInk, 1.5});
  note_above(from.x, note);
}

}  // namespace cutset::picture
