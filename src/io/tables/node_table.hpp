#pragma once

// A value for each node: from a table that names the nodes, or from one line a node in their order.

#include "io/formats/formats.hpp"
#include "io/tables/node_values.hpp"

namespace cutset::io {

struct NodeTable {
  NodeValues values;
  char delimiter;
};

/// Throws BadRecord for nodes that are missing or unknown, unless those are allowed.
[[nodiscard]] NodeTable read_node_table(const Reading& reading, const Wanted& wanted);

}  // namespace cutset::io
