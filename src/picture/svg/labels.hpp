#pragma once

#include "picture/layout/discs.hpp"
#include "picture/svg/canvas.hpp"

namespace cutset::picture {

constexpr Point kUp{0, -1};

/// Writes labels that touch no earlier one. Each method returns whether there was room.
class Labeller {
 public:
  Labeller(Canvas& canvas, Discs obstacles) : canvas_(canvas), obstacles_(std::move(obstacles)) {}

  /// Beside the disc and clear of the obstacles, by preference on the side that `away` points to.
  bool beside(Point centre, double radius, Point away, std::string_view words, Font font);
  /// Centred on the place, whatever obstacles lie there.
  bool over(Point place, std::string_view words, Font font);
  /// The same on a white ground.
  bool badge(Point place, std::string_view words, const Font& font);

  /// The room that a label takes on one side of a disc; `side` is a unit vector.
  [[nodiscard]] static Box box_beside(Point centre, double radius, Point side,
                                      std::string_view words, const Font& font);

 private:
  [[nodiscard]] bool is_free(const Box& box) const;
  [[nodiscard]] bool hits_obstacle(const Box& box) const;

  Canvas& canvas_;
  Discs obstacles_;
  std::vector<Box> taken_;
};

}  // namespace cutset::picture
