#pragma once

#include "io/formats/writing.hpp"

namespace cutset::io {

/// The nodes' names as cells of a table. Notes how many are guarded against a spreadsheet.
[[nodiscard]] Spelling names_as_cells(const Graph& graph, char delimiter,
                                      const WriteOptions& options, Notes& notes,
                                      const Context& context);

}  // namespace cutset::io
