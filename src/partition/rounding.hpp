#pragma once

#include <span>

#include "base/context.hpp"
#include "cutset/graph.hpp"

namespace cutset::partitioning {

/// Labels from k eigenvectors (k values for each node in turn, orthonormal under `mass`), by Damle,
/// Minden and Ying's method: pivoted QR picks k nodes that lie far apart, the axes are turned
/// towards them, and each node takes its nearest axis. Cost: O(k² nodes).
[[nodiscard]] Array<NodeId> round_by_pivoted_qr(Array<double> vectors, std::span<const double> mass,
                                                const Context& context);

}  // namespace cutset::partitioning
