#pragma once

#include "base/context.hpp"
#include "flow/cut.hpp"

namespace cutset::cuts {

/// A minimum cut of a connected graph with two nodes or more.
[[nodiscard]] Cut exact_cut(const Adjacency& graph, const Context& context);

}  // namespace cutset::cuts
