#pragma once

// The steps from records to compressed rows. Until `tidy` has seen it, an Adjacency here may hold
// repeats, loops and weights of 0, in any order.

#include <utility>
#include <vector>

#include "base/context.hpp"
#include "cutset/build.hpp"
#include "graph/records.hpp"

namespace cutset {

/// About as many rows as hold kLightGrain entries.
[[nodiscard]] std::size_t row_grain(const Adjacency& rows);
/// Sets `owners` to the row of each entry of rows [first, last). With it, a loop over entries need
/// not stop at the end of each row, which a processor cannot foresee.
void list_owners(const Adjacency& rows, std::size_t first, std::size_t last, Array<NodeId>& owners,
                 const Context& context);

/// Each record in the row of its source.
[[nodiscard]] Adjacency rows_by_source(NodeId nodes, Records records, const Context& context);
/// Each record in the row of its larger end.
[[nodiscard]] Adjacency lower_triangle(NodeId nodes, Records records, const Context& context);
/// Each row, followed by the column of the same number. That of a tidy lower triangle is tidy.
[[nodiscard]] Adjacency with_transpose(const Adjacency& rows, const Context& context);
[[nodiscard]] Adjacency with_transpose(Adjacency&& rows, const Context& context);

/// What `tidy` takes out of the rows.
struct Leftovers {
  Array<double> loops;
  std::vector<std::pair<NodeId, NodeId>> weightless;
  EdgeId repeats = 0;  ///< Entries that were merged into another.
};

/// Sorts each row and merges its repeats, by their sum unless `Repeats::kMax`. Sums do not depend
/// on the order of the entries.
Leftovers tidy(Adjacency& rows, Repeats repeats, const Context& context);

}  // namespace cutset
