#pragma once

#include "partition/parts.hpp"

namespace cutset::partitioning {

enum class Packing { kFound, kNotFound, kImpossible };

/// The last resort where node weights are too uneven for single moves to meet the limits: trades
/// nodes between parts and, failing that, searches the ways to pack them, whatever the cut.
[[nodiscard]] Packing pack(Parts& parts, std::uint64_t seed, const Context& context);

}  // namespace cutset::partitioning
