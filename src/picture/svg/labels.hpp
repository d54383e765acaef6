#pragma once

#include "picture/layout/discs.hpp"
#include "picture/svg/canvas.hpp"

namespace cutset::picture {

/// Writes labels where they touch no earlier label, and leaves out those for which there is no
/// room.
class Labeller {
 public:
  /// Labels also keep clear of the `obstacles`.
  Labeller(Canvas& canvas, Discs obstacles) : canvas_(canvas), obstacles_(std::move(obstacles)) {}

  /// Beside the disc, by preference on the side that `away` points to. Returns whether it fitted.
  bool beside(Point centre, double radius, Point away, std::string_view words, Font font);
  /// Centred on the place, whatever obstacles lie there.
  bool over(Point place, std::string_view words, Font font);

 private:
  [[nodiscard]] bool is_free(const Box& box) const;
  [[nodiscard]] bool hits_obstacle(const Box& box) const;

  Canvas& canvas_;
  Discs obstacles_;
  std::vector<Box> taken_;
};

}  // namespace cutset::picture
