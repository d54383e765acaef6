#pragma once

// The steps from records to compressed rows. Until `tidy` has seen it, an Adjacency here may hold
// repeats, loops and weights of 0, in any order.

#include <utility>
#include <vector>

#include "base/parallel.hpp"
#include "cutset/build.hpp"
#include "graph/records.hpp"

namespace cutset {

/// A loop whose chunks take equal time counts both the rows and their entries, so many a chunk.
constexpr std::size_t kRowGrain = 8192;
[[nodiscard]] inline std::size_t row_items(std::span<const EdgeId> offsets) {
  return offsets.size() - 1 + offsets.back();
}
/// The rows that start in the chunk of this index, which may be none.
[[nodiscard]] Chunk row_chunk(std::span<const EdgeId> offsets, std::size_t index);

/// The sum of of_rows(chunk) over those chunks.
template <class OfRows>
auto sum_rows(const Adjacency& rows, const Context& context, const OfRows& of_rows) {
  const auto of_chunk = [&](const Chunk& items) {
    const Chunk chunk = row_chunk(rows.offsets, items.index);
    return of_rows(Chunk{chunk.begin, chunk.end, items.index, items.worker});
  };
  return reduce_chunks(context, row_items(rows.offsets), kRowGrain, decltype(of_chunk({})){},
                       of_chunk);
}

/// The row of each entry of these rows. With it, a loop over entries need not stop at the end of
/// each row, which a processor cannot foresee.
[[nodiscard]] Array<NodeId> owners_of(const Adjacency& rows, const Chunk& chunk,
                                      const Context& context);

/// Each record in the row of its source.
[[nodiscard]] Adjacency rows_by_source(NodeId nodes, Records records, const Context& context);
/// Each record in the row of its larger end.
[[nodiscard]] Adjacency lower_triangle(NodeId nodes, Records records, const Context& context);
/// Each row, followed by the column of the same number. That of a tidy lower triangle is tidy.
[[nodiscard]] Adjacency with_transpose(const Adjacency& rows, const Context& context);

/// What `tidy` takes out of the rows.
struct Leftovers {
  Array<double> loops;
  std::vector<std::pair<NodeId, NodeId>> weightless;
  EdgeId repeats = 0;  ///< Entries that were merged into another.
};

/// Sorts each row and merges its repeats, by their sum unless `Repeats::kMax`. Sums do not depend
/// on the order of the entries. It does not write to arrays that are borrowed.
Leftovers tidy(Adjacency& rows, Repeats repeats, const Context& context);

}  // namespace cutset
