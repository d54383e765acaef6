#pragma once

// Weights may lie anywhere in the range of doubles, but their inverses and sums must do so too.

#include <algorithm>
#include <limits>
#include <span>

#include "base/parallel.hpp"

namespace cutset {

/// Numbers within this many powers of two of 1 can be inverted, squared and summed safely.
constexpr int kSafeExponent = 300;

/// Of some positive numbers.
struct Extent {
  double sum = 0;
  double least = std::numeric_limits<double>::infinity();
  double most = 0;

  static Extent of(double value) { return value > 0 ? Extent{value, value, value} : Extent{}; }
  Extent operator+(const Extent& other) const {
    return {sum + other.sum, std::min(least, other.least), std::max(most, other.most)};
  }
  void operator+=(const Extent& other) { *this = *this + other; }
};

inline Extent extent_of(std::span<const double> values, const Context& context) {
  return sum_over<Extent>(context, values.size(),
                          [&](std::size_t i) { return Extent::of(values[i]); });
}

}  // namespace cutset
