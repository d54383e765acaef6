#pragma once

#include "partition/parts.hpp"

namespace cutset::partitioning {

/// Whether some node has too many leaves for its part. In connected parts, a leaf is with its
/// neighbour or alone.
[[nodiscard]] bool has_overloaded_hub(const Level& level, const Goal& goal, const Context& context);

/// Makes every part of a connected graph connected. Then works towards the limits and a better
/// objective by moves that keep the parts so. The upper limits come first, and both may remain
/// broken.
void connect_parts(Parts& parts, std::uint64_t seed, const Context& context);

}  // namespace cutset::partitioning
