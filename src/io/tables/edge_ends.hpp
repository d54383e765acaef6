#pragma once

// Which columns of a table hold the ends of its edges, where their names do not say.

#include <utility>
#include <vector>

#include "io/tables/columns.hpp"

namespace cutset::io {

/// The first two of `columns` but for weights and ids. `header` is null if it names nothing.
/// Throws BadRecord where others could as well be the ends.
[[nodiscard]] std::pair<std::size_t, std::size_t> leading_ends(const SampleRow* header,
                                                               SampleRows body,
                                                               std::vector<std::size_t> columns,
                                                               std::uint64_t line);

/// Throws BadRecord if one of `columns` before a pair such as friend1, friend2 holds nodes too.
void check_no_earlier_end(const SampleRow& header, SampleRows body,
                          const std::vector<std::size_t>& columns,
                          std::pair<std::size_t, std::size_t> ends);

/// Throws BadRecord if the delimiter falls inside the brackets of each row, as in "(1, 2)".
void check_brackets(SampleRows body);

/// Refuses a table such as "id, name, parent", whose leading numbers may be the nodes themselves.
void check_not_a_tree(const SampleRow& header, SampleRows body,
                      const std::vector<std::size_t>& columns);

}  // namespace cutset::io
