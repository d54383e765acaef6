#pragma once

// What a layout makes of the rows of a table of edges.

#include "io/layout/layout.hpp"
#include "io/tables/numbers.hpp"

namespace cutset::io {

using EndNames = std::pair<std::string_view, std::string_view>;

/// None for a row with neither end, such as a node's own or a total. Throws BadRecord for one
/// that does not fit.
[[nodiscard]] std::optional<EndNames> ends_of(const Cells& cells, const Layout& layout,
                                              const ReadOptions& options, std::uint64_t line);
/// A reader for the weights, or for the values of a matrix, that has learnt from the sample.
[[nodiscard]] TableNumbers numbers_of(const Layout& layout, const ReadOptions& options);

/// Throws BadRecord if reading would fail on the sample; else says what the first edge is.
[[nodiscard]] std::string try_edges(const Layout& layout, const ReadOptions& options);
/// Says in `data` which columns are used and which are not.
void describe_columns(const Layout& layout, const ReadOptions& options, GraphData& data);

}  // namespace cutset::io
