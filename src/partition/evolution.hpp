#pragma once

#include "partition/multilevel.hpp"

namespace cutset::partitioning {

/// The best of as many cycles as the plan allows: first from scratch, then from pairs of earlier
/// answers. No part is empty; the limits may be broken if they are hard to meet.
[[nodiscard]] Parts evolve(const Level& level, const Goal& goal, const Plan& plan,
                           std::uint64_t seed, const Context& context);

}  // namespace cutset::partitioning
