#pragma once

#include "base/context.hpp"
#include "base/random.hpp"
#include "flow/cut.hpp"

namespace cutset::cuts {

/// One trial of Karger and Stein's algorithm on a connected graph with two nodes or more: contract
/// at random for as long as a minimum cut survives half of the time, do that twice, and recurse.
[[nodiscard]] Cut karger_stein_cut(const Adjacency& graph, Random& random, const Context& context);

/// One trial finds a minimum cut with at least this probability.
[[nodiscard]] double karger_stein_success(NodeId nodes);

}  // namespace cutset::cuts
