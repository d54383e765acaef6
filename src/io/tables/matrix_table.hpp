#pragma once

// A matrix as a table: the names of its columns above them, and those of its rows before them.

#include "io/formats/formats.hpp"
#include "io/layout/layout.hpp"

namespace cutset::io {

/// Without a header, the nodes are named 1..n.
[[nodiscard]] GraphData read_matrix_table(const Reading& reading, const Layout& layout);
/// Throws BadRecord if that would fail on the sample; else says what kind of matrix it is.
[[nodiscard]] std::string try_matrix(const Layout& layout, const ReadOptions& options);

}  // namespace cutset::io
