#pragma once

#include <optional>
#include <string>

#include "cutset/io.hpp"
#include "graph/assemble.hpp"
#include "io/tables/header.hpp"
#include "io/tables/numbers.hpp"

namespace cutset::io {

/// What each column of a table of edges means.
struct EdgeLayout {
  std::size_t width = 2;
  std::size_t filled = 2;  ///< The columns from here on are empty in the sample, and have no name.
  std::size_t source = 0;
  std::size_t target = 1;  ///< The same as `source` where Cytoscape has both in one cell.
  std::size_t weight = kNoColumn;
  std::size_t type = kNoColumn;  ///< Gephi's Directed or Undirected.
  bool dictionary = false;       ///< The weight column holds networkx's {'weight': 2}.
  bool two_mode = false;         ///< KONECT numbers the nodes of each side from 1.
  Listing listing = Listing::kEdges;
  TableNumbers numbers;
  Notes notes;
  std::vector<std::string> unread;
};

/// Throws BadRecord, with the option that settles it, where the table could be read in two ways.
[[nodiscard]] EdgeLayout find_layout(const Sample& sample, const TableStart& start,
                                     const ReadOptions& options);

}  // namespace cutset::io
