#pragma once

#include <cstdint>

#include "base/context.hpp"
#include "cutset/graph.hpp"

namespace cutset::community {

/// A random graph in which every node has as many edges as here (when directed, as many arcs in,
/// out and returned), made by swapping the ends of pairs of edges. No swap makes a loop or a
/// repeat. The weights are shuffled, those of an arc and its return together. Loops stay.
[[nodiscard]] Graph rewired(const Graph& graph, std::uint64_t seed, const Context& context);

}  // namespace cutset::community
