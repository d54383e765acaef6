#pragma once

// Whether the first row of a table without a known header is an edge like the others. Only the
// whole file can tell.

#include "cutset/graph.hpp"
#include "graph/records.hpp"
#include "io/tables/columns.hpp"

namespace cutset::io {

/// Whether a cell differs from `name` only by a serial number or letter, as n17 from n4.
[[nodiscard]] bool has_kin(std::string_view name, SampleRows rows);

/// Whether the first row would be taken for a header if no other edge touched its nodes.
[[nodiscard]] bool could_be_header(SampleRows body, std::size_t source, std::size_t target);
/// Throws BadRecord if the first row may be a header in unknown words.
void check_for_header(SampleRows body, std::size_t source, std::size_t target,
                      const Adjacency& rows);

/// Throws BadRecord if the first row may be the counts of nodes and edges. Takes the records while
/// their integer names still stand for themselves.
void check_for_counts(SampleRows body, const Records& records);

}  // namespace cutset::io
