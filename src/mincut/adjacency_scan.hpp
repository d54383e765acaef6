#pragma once

#include "flow/cut.hpp"
#include "graph/union_find.hpp"

namespace cutset::cuts {

struct Scan {
  Cut cut;            ///< The lightest between the nodes visited and the rest.
  Clustering groups;  ///< No cut lighter than the bound splits a group.
};

/// Nagamochi, Ono and Ibaraki's scan of a connected graph: always visit the node most tied to those
/// visited. It runs on one thread, and groups many nodes where degrees are well above the cut.
[[nodiscard]] Scan scan_by_adjacency(const Adjacency& graph, double bound, const Context& context);

}  // namespace cutset::cuts
