#include "picture/svg/labels.hpp"

#include "picture/svg/text.hpp"

namespace cutset::picture {
namespace {

constexpr double kLongestLabel = 150;
constexpr double kHalfLine = 0.58;
constexpr double kGap = 2;

}  // namespace

bool Labeller::is_free(const Box& box) const {
  return canvas_.bounds().holds(box) &&
         std::none_of(taken_.begin(), taken_.end(),
                      [&](const Box& other) { return other.overlaps(box); });
}

bool Labeller::hits_obstacle(const Box& box) const {
  for (std::size_t i = 0; i < obstacles_.size(); ++i)
    if (box.distance_to(obstacles_.centres[i]) < obstacles_.radii[i]) return true;
  return false;
}

bool Labeller::beside(Point centre, double radius, Point away, std::string_view words, Font font) {
  constexpr int kSides = 12;
  Points sides;
  for (int side = 0; side < kSides; ++side)
    sides.push_back(direction(2 * std::numbers::pi * side / kSides));
  std::stable_sort(sides.begin(), sides.end(),
                   [&](Point a, Point b) { return dot(a, away) > dot(b, away); });

  const std::string shown = shortened(words, font.size, kLongestLabel);
  const Point half{text_width(shown, font.size) / 2, kHalfLine * font.size};
  const auto sign = [](double value) {
    return std::abs(value) < 0.1 ? 0 : std::copysign(1, value);
  };
  for (const Point side : sides) {
    const Point touch = centre + (radius + kGap) * side;
    const Point middle = touch + Point{sign(side.x) * half.x, side.y * half.y};
    const Box box = Box::around(middle, half.x, half.y);
    if (!is_free(box) || hits_obstacle(box)) continue;
    font.anchor = sign(side.x) == 0 ? "middle" : side.x > 0 ? "start" : "end";
    font.halo = true;
    canvas_.text({touch.x, middle.y}, shown, font);
    taken_.push_back(box);
    return true;
  }
  return false;
}

bool Labeller::over(Point place, std::string_view words, Font font) {
  const std::string shown = shortened(words, font.size, kLongestLabel);
  const Box box = Box::around(place, text_width(shown, font.size) / 2, kHalfLine * font.size);
  if (!is_free(box)) return false;
  font.anchor = "middle";
  canvas_.text(place, shown, font);
  taken_.push_back(box);
  return true;
}

}  // namespace cutset::picture
