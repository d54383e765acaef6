#include "spectral/scaling.hpp"

#include <cmath>

#include "base/parallel.hpp"

namespace cutset {

Extent extent_of(std::span<const double> values, const Context& context) {
  return sum_over<Extent>(context, values.size(),
                          [&](std::size_t i) { return Extent::of(values[i]); });
}

int centring_exponent(const Extent& extent) {
  if (extent.sum == 0) return 0;
  const int low = std::ilogb(extent.least);
  const int high = std::ilogb(extent.sum);
  return low >= -kSafeExponent && high <= kSafeExponent ? 0 : -(low + high) / 4 * 2;
}

void scale_by(int exponent, std::span<double> values, const Context& context) {
  for_each_index(context, values.size(),
                 [&](std::size_t i) { values[i] = std::ldexp(values[i], exponent); });
}

}  // namespace cutset
