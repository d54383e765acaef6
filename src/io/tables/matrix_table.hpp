#pragma once

// An adjacency matrix as a table: the nodes' names above the columns, and before the rows.

#include <optional>

#include "io/formats/formats.hpp"
#include "io/tables/sample.hpp"

namespace cutset::io {

/// The row of the sample that has the names, if the table is such a matrix.
[[nodiscard]] std::optional<std::size_t> find_matrix_header(const Sample& sample);

/// Without a header, the nodes are named 1..n.
[[nodiscard]] GraphData read_matrix_table(const Reading& reading, const Sample& sample,
                                          std::optional<std::size_t> header);

}  // namespace cutset::io
