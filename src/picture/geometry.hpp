#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <vector>

namespace cutset::picture {

struct Point {
  double x = 0;
  double y = 0;

  Point& operator+=(Point other) { return *this = *this + other; }
  Point& operator-=(Point other) { return *this = *this - other; }
  friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
  friend Point operator*(double factor, Point a) { return {factor * a.x, factor * a.y}; }
};
using Points = std::vector<Point>;

inline double dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }
inline double cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }
inline double length(Point a) { return std::sqrt(dot(a, a)); }
inline Point direction(double angle) { return {std::cos(angle), std::sin(angle)}; }
/// Of length 1, or the zero vector itself.
inline Point unit(Point a) { return dot(a, a) > 0 ? 1 / length(a) * a : a; }
/// Turned by the angle of the unit vector `by`.
inline Point rotated(Point a, Point by) {
  return {a.x * by.x - a.y * by.y, a.x * by.y + a.y * by.x};
}

/// Successive multiples point in directions that spread evenly.
constexpr double kGoldenAngle = 2 * std::numbers::pi * (2 - std::numbers::phi);

struct Box {
  static constexpr double kFar = std::numeric_limits<double>::infinity();
  Point low{kFar, kFar};
  Point high{-kFar, -kFar};

  static Box around(Point centre, double half_width, double half_height) {
    return {centre - Point{half_width, half_height}, centre + Point{half_width, half_height}};
  }
  void include(Point point, double radius = 0) {
    low = {std::min(low.x, point.x - radius), std::min(low.y, point.y - radius)};
    high = {std::max(high.x, point.x + radius), std::max(high.y, point.y + radius)};
  }
  void include(const Box& other) {
    include(other.low);
    include(other.high);
  }
  void move(Point shift) { *this = {low + shift, high + shift}; }
  [[nodiscard]] Box grown(double by) const { return {low - Point{by, by}, high + Point{by, by}}; }
  [[nodiscard]] double area() const { return width() * height(); }
  [[nodiscard]] double width() const { return high.x - low.x; }
  [[nodiscard]] double height() const { return high.y - low.y; }
  [[nodiscard]] Point centre() const { return 0.5 * (low + high); }
  [[nodiscard]] bool overlaps(const Box& other) const {
    return low.x < other.high.x && other.low.x < high.x && low.y < other.high.y &&
           other.low.y < high.y;
  }
  [[nodiscard]] bool holds(const Box& other) const {
    return low.x <= other.low.x && other.high.x <= high.x && low.y <= other.low.y &&
           other.high.y <= high.y;
  }
  [[nodiscard]] Point nearest(Point point) const {
    return {std::clamp(point.x, low.x, high.x), std::clamp(point.y, low.y, high.y)};
  }
};

}  // namespace cutset::picture
