#pragma once

// What the columns of a sample hold, and what they are called.

#include <algorithm>

#include "io/tables/sample.hpp"

namespace cutset::io {

/// In fewer rows than this, small numbers may count up by chance.
constexpr std::size_t kRowsToTell = 10;

template <class Test>
bool all_rows(SampleRows rows, const Test& test) {
  return !rows.empty() && std::all_of(rows.begin(), rows.end(), test);
}

/// The width that most rows have, or on a tie the larger.
[[nodiscard]] std::size_t usual_width(SampleRows rows);
/// Whether most of the cells that are not empty look like numbers, of any country.
[[nodiscard]] bool is_numeric(SampleRows rows, std::size_t column);
[[nodiscard]] bool looks_numeric(std::string_view cell);
/// Whether the column goes up by one from row to row.
[[nodiscard]] bool counts_up(SampleRows rows, std::size_t column);
/// Whether its numbers look like dates, times or serial numbers.
[[nodiscard]] bool holds_times_or_ids(SampleRows rows, std::size_t column);
/// Whether no value is in the column twice.
[[nodiscard]] bool is_distinct(SampleRows rows, std::size_t column);
/// The share of the two columns' values that both have, from 0 to 1.
[[nodiscard]] double overlap(SampleRows rows, std::size_t first, std::size_t second);

/// A column's name in lower case and without punctuation: "Node_1" is "node1".
[[nodiscard]] std::string column_key(std::string_view name);
constexpr std::size_t kNoColumn = SIZE_MAX;
/// The first column that has the first of `keys`, which are separated by spaces; and so on.
[[nodiscard]] std::size_t find_column(const SampleRow& header, std::string_view keys);
/// The column that `option` names, by its name in the header, if any, or by its number from 1.
[[nodiscard]] std::size_t chosen_column(const SampleRow* header, std::size_t width,
                                        std::string_view option, std::string_view choice);

}  // namespace cutset::io
