#pragma once

// Arranging discs and boxes, without a graph.

#include <span>

#include "base/context.hpp"
#include "picture/geometry.hpp"

namespace cutset::picture {

struct Discs {
  Points centres;
  std::vector<double> radii;

  [[nodiscard]] std::size_t size() const { return centres.size(); }
  [[nodiscard]] Box bounds() const;
};

/// Centres the discs on the origin, with their long axis level, and spaces them so that they cover
/// the share `cover` of a round cloud.
void normalize(Discs& discs, double cover);

/// Moves centres towards the spacing of a uniformly filled circle around the origin, by the share
/// `strength` of the way. Directions and the order of distances stay.
void even_out(Discs& discs, double cover, double strength);

/// Pushes overlapping discs apart. Cost: O(discs²).
void separate(Discs& discs, const Context& context);

/// Pushes overlapping boxes apart, as far as `bounds` lets it. Cost: O(boxes²).
void separate(std::span<Box> boxes, const Box& bounds, const Context& context);

/// Discs side by side around a circle. Successive ones lie far apart, so that lines between the
/// first few are long.
[[nodiscard]] Discs ring_of(std::vector<double> radii);

/// How far to move each box so that they lie side by side in a landscape rectangle, the tallest
/// first.
[[nodiscard]] Points pack(std::span<const Box> boxes);

}  // namespace cutset::picture
