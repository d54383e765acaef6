#pragma once

#include <span>

#include "base/context.hpp"
#include "cutset/graph.hpp"

namespace cutset {

/// The nodes in ascending order of their finite values; equal values go in node order.
[[nodiscard]] Array<NodeId> ascending_order(std::span<const double> values, const Context& context);

}  // namespace cutset
