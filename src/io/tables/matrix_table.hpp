#pragma once

// An adjacency matrix as a table: the nodes' names above the columns, and before the rows.

#include <optional>

#include "io/formats/formats.hpp"
#include "io/tables/columns.hpp"

namespace cutset::io {

/// The row of the sample that has the names, if the table is such a matrix.
[[nodiscard]] std::optional<std::size_t> find_matrix_header(const Sample& sample);

/// Whether the sample is all of a table of numbers, 3 by 3 or larger, that looks like a matrix.
[[nodiscard]] bool is_square_with_zero_diagonal(const Sample& sample);
/// Whether it is symmetric too, which leaves no doubt.
[[nodiscard]] bool is_bare_matrix(const Sample& sample);

/// Without a header, the nodes are named 1..n.
[[nodiscard]] GraphData read_matrix_table(const Reading& reading, const Sample& sample,
                                          std::optional<std::size_t> header);

}  // namespace cutset::io
