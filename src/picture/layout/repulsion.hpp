#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/context.hpp"
#include "picture/geometry.hpp"

namespace cutset::picture {

/// Whether a push falls with the distance, or with its square.
enum class Range { kLong, kShort };

/// The push of many masses on each other. A far group counts as one mass (Barnes and Hut 1986), so
/// it costs O(log points) for each.
class Repulsion {
 public:
  Repulsion(std::span<const double> masses, Range range);

  /// The push on a unit mass at each of the masses' places. A mass that lies exactly there exerts
  /// nothing.
  [[nodiscard]] Points at(std::span<const Point> places, const Context& context);

 private:
  struct Body {
    Point centre;
    double mass;
    std::uint32_t index;
  };

  /// Cells are stored depth first: a cell's children follow it, up to `next`.
  struct Cell {
    Box box;
    Point centre;
    double mass = 0;
    std::span<Body> bodies;
    std::uint32_t next = 0;
  };

  void add_cell(std::span<Body> bodies);
  template <Range Reach>
  void push_leaf(const Cell& leaf, Points& pushes) const;

  Range range_;
  std::vector<Body> bodies_;  // In the order of the last tree, which the next will nearly keep.
  std::vector<Cell> cells_;
  std::vector<std::uint32_t> leaves_;
};

}  // namespace cutset::picture
