#pragma once

#include "partition/multilevel.hpp"

namespace cutset::partitioning {

/// The plan's population of cycles from scratch, whose answers are combined in pairs until one is
/// left.
[[nodiscard]] Parts knockout(const Level& level, const Goal& goal, const Plan& plan,
                             std::uint64_t seed, const Context& context);

}  // namespace cutset::partitioning
