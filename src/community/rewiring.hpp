#pragma once

#include <cstdint>

#include "base/context.hpp"
#include "cutset/graph.hpp"

namespace cutset::community {

/// A random graph in which every node has as many edges as here (as many in and as many out, when
/// directed), made by swapping the ends of pairs of edges. No swap makes a loop or a repeat. Edges
/// carry their weights along, and loops stay where they are.
[[nodiscard]] Graph rewired(const Graph& graph, std::uint64_t seed, const Context& context);

}  // namespace cutset::community
