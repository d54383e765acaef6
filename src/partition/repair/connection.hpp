#pragma once

#include "partition/parts.hpp"

namespace cutset::partitioning {

/// Makes every part of a connected graph connected. Then works towards the limits and a better
/// objective by moves that keep the parts so. The limits may remain broken.
void connect_parts(Parts& parts, std::uint64_t seed, const Context& context);

}  // namespace cutset::partitioning
