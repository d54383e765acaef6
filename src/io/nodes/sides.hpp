#pragma once

// Two-mode networks, whose edges join things of two kinds, such as users and films. Names stay as
// they are if the sides share none. Otherwise all get their side's prefix: userId:7, or L7 and R7.

#include <array>
#include <string>
#include <string_view>

#include "graph/assemble.hpp"

namespace cutset::io {

/// The attribute with each node's side, 0 or 1, as in networkx.
constexpr std::string_view kSideAttribute = "bipartite";

[[nodiscard]] inline NodeAttribute side_attribute(Array<std::int64_t> sides) {
  return {std::string(kSideAttribute), "long", Names::integers(std::move(sides))};
}

struct Sides {
  std::string first;  ///< The titles, such as those of two columns, if there are any.
  std::string second;
  bool always_prefixed = false;  ///< Even if no name is on both sides.
};

/// What the names of each side start with; both are empty if the graph has no sides, or no
/// prefixes.
using Prefixes = std::array<std::string, 2>;
[[nodiscard]] Prefixes prefixes_in(const GraphData& data);

/// For a list: makes the sources of `records` nodes of the first side and the targets nodes of the
/// second. A node at no end is of the first. Prefixed nodes are in the order of first appearance.
/// Gives `data` the names, the attribute and a note, and returns the number of nodes, all of which
/// is then for `assemble`, with Listing::kEdges or kArcs.
NodeId split_sides(GraphData& data, Numbering ends, Records& records, const Sides& sides,
                   const Context& context);

/// The same for a matrix of any shape, whose records go from a row's number to a column's. The
/// nodes are all the rows, and then all the columns.
NodeId join_sides(GraphData& data, const Numbering& rows, const Numbering& columns,
                  Records& records, const Sides& sides, const Context& context);

}  // namespace cutset::io
