#pragma once

#include "picture/parts.hpp"

namespace cutset::picture {

/// The nodes that a report can find by name, in node order. Each block is base64 of deflated lines
/// "part TAB name [TAB label]"; a line with the part alone names the previous node's number plus 1.
struct Directory {
  std::vector<std::string> blocks;
  NodeId nodes = 0;
};

/// Lists every node if that takes at most `most_bytes`, and otherwise those of highest degree.
[[nodiscard]] Directory make_directory(const Graph& graph, const Parts& parts,
                                       std::size_t most_bytes, const Context& context);

}  // namespace cutset::picture
