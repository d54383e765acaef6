#pragma once

#include "partition/parts.hpp"

namespace cutset::partitioning {

enum class Packing { kFound, kNotFound, kImpossible };

/// The last resort where node weights are too uneven for single moves to meet the limits: trades
/// nodes between parts and, failing that, searches the ways to pack them, whatever the cut.
/// The outcome is that for the upper limits. Lower ones that are out of reach are eased, in
/// `parts.goal`, as little as the search can.
[[nodiscard]] Packing pack(Parts& parts, std::uint64_t seed, const Context& context);

}  // namespace cutset::partitioning
