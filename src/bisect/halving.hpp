#pragma once

#include <span>
#include <vector>

#include "base/context.hpp"

namespace cutset {

/// Deals two or more weights into two groups, neither empty, with sums as close as possible. That
/// is exact for whole weights of moderate sum, which node counts are, and for up to 20 weights;
/// otherwise the heaviest goes to the lighter group first.
[[nodiscard]] std::vector<bool> halve(std::span<const double> weights, const Context& context);

}  // namespace cutset
