#pragma once

#include <limits>

#include "cutset/graph.hpp"

namespace cutset::cuts {

/// Sums that differ by a smaller share than this may differ by rounding alone, and count as equal.
constexpr double kRounding = 0x1p-44;

/// The lightest cut found so far. Without a side, `weight` is only the figure to beat.
struct Cut {
  double weight = std::numeric_limits<double>::infinity();
  Array<NodeId> side;

  void keep_lighter(Cut&& other) {
    if (other.weight < weight) *this = std::move(other);
  }
};

}  // namespace cutset::cuts
