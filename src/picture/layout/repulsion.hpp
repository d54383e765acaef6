#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "picture/geometry.hpp"

namespace cutset::picture {

/// Whether a push falls with the distance, or with its square.
enum class Range { kLong, kShort };

/// The push of many masses. A far group counts as one mass (Barnes and Hut 1986), so a query costs
/// O(log points).
class Repulsion {
 public:
  Repulsion(std::span<const Point> points, std::span<const double> masses, Range range);

  /// On a unit mass. A mass that lies exactly there exerts nothing.
  [[nodiscard]] Point at(Point place) const;

 private:
  /// Cells are stored depth first: a cell's children follow it, up to `next`.
  struct Cell {
    Point centre;
    double mass = 0;
    double squared_reach = 0;  ///< From nearer than this, the children are looked at.
    std::uint32_t next = 0;
  };

  void add_cell(std::span<Cell> bodies);

  Range range_;
  std::vector<Cell> cells_;
};

}  // namespace cutset::picture
