#pragma once

// The file of the option `nodes`: a table with a row for each node, or a bare list of names.

#include "io/formats/formats.hpp"
#include "io/nodes/node_list.hpp"

namespace cutset::io {

/// The graph's nodes tell a header from a row, and a name with a space in it from two columns.
/// Throws BadRecord where they do not.
[[nodiscard]] NodeList read_node_list(const Reading& reading, const Graph& graph,
                                      const NodeIndex& index);

}  // namespace cutset::io
