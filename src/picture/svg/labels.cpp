#include "picture/svg/labels.hpp"

#include "picture/svg/text.hpp"

namespace cutset::picture {
namespace {

constexpr double kLongestLabel = 150;
constexpr double kHalfLine = 0.58;
constexpr double kGap = 2;

std::string shown(std::string_view words, const Font& font) {
  return shortened(words, font.size, kLongestLabel);
}

Box box_over(Point place, std::string_view words, const Font& font) {
  return Box::around(place, text_width(shown(words, font), font.size) / 2, kHalfLine * font.size);
}

int left_or_right(Point side) { return (side.x > 0.1) - (side.x < -0.1); }

}  // namespace

bool Labeller::is_free(const Box& box) const {
  return canvas_.bounds().holds(box) &&
         std::none_of(taken_.begin(), taken_.end(),
                      [&](const Box& other) { return other.overlaps(box); });
}

bool Labeller::hits_obstacle(const Box& box) const {
  for (std::size_t i = 0; i < obstacles_.size(); ++i)
    if (length(box.nearest(obstacles_.centres[i]) - obstacles_.centres[i]) < obstacles_.radii[i])
      return true;
  return false;
}

bool Labeller::beside(Point centre, double radius, Point away, std::string_view words, Font font) {
  constexpr int kSides = 12;
  Points sides;
  for (int side = 0; side < kSides; ++side)
    sides.push_back(direction(2 * std::numbers::pi * side / kSides));
  std::stable_sort(sides.begin(), sides.end(),
                   [&](Point a, Point b) { return dot(a, away) > dot(b, away); });

  for (const Point side : sides) {
    const Box box = box_beside(centre, radius, side, words, font);
    if (!is_free(box) || hits_obstacle(box)) continue;
    // Anchored at the disc, since the width is only an estimate.
    const int way = left_or_right(side);
    font.anchor = way == 0 ? "middle" : way > 0 ? "start" : "end";
    canvas_.text(box.centre() - Point{way * box.width() / 2, 0}, shown(words, font), font);
    taken_.push_back(box);
    return true;
  }
  return false;
}

Box Labeller::box_beside(Point centre, double radius, Point side, std::string_view words,
                         const Font& font) {
  const Box box = box_over({}, words, font);
  const Point middle = centre + (radius + kGap) * side +
                       Point{left_or_right(side) * box.high.x, side.y * box.high.y};
  return {middle + box.low, middle + box.high};
}

bool Labeller::over(Point place, std::string_view words, Font font) {
  const Box box = box_over(place, words, font);
  if (!is_free(box)) return false;
  font.anchor = "middle";
  canvas_.text(place, shown(words, font), font);
  taken_.push_back(box);
  return true;
}

bool Labeller::badge(Point place, std::string_view words, const Font& font) {
  constexpr double kHeight = 1.5;
  const Box box = box_over(place, words, font);
  if (!is_free(box.grown(kGap))) return false;
  const Point half{std::max(0.01, (box.width() - 0.8 * font.size) / 2), 0};
  canvas_.line(place - half, place + half, {kWhite, kHeight * font.size, 0.9});
  return over(place, words, font);
}

}  // namespace cutset::picture
