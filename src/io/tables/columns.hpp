#pragma once

// What the columns of a sample hold, and what they are called.

#include <algorithm>
#include <set>

#include "cutset/message.hpp"
#include "io/tables/sample.hpp"

namespace cutset::io {

template <class Test>
bool all_rows(SampleRows rows, const Test& test) {
  return !rows.empty() && std::all_of(rows.begin(), rows.end(), test);
}

template <class Test>
std::size_t count_rows(SampleRows rows, const Test& test) {
  return std::count_if(rows.begin(), rows.end(), test);
}

/// The width that most rows have, or on a tie the larger.
[[nodiscard]] std::size_t usual_width(SampleRows rows);
/// Whether most of the cells that are not empty look like numbers, of any country.
[[nodiscard]] bool is_numeric(SampleRows rows, std::size_t column);
[[nodiscard]] bool looks_numeric(std::string_view cell);
/// Empty, or R's NA or the like.
[[nodiscard]] bool is_missing(std::string_view cell);
[[nodiscard]] inline bool is_value(std::string_view cell) {
  return is_missing(cell) || looks_numeric(cell);
}
/// Whether the column goes up by one from row to row.
[[nodiscard]] bool counts_up(SampleRows rows, std::size_t column);
/// Whether no value is in the column twice.
[[nodiscard]] bool is_distinct(SampleRows rows, std::size_t column);
/// Whether a cell of these rows is `name`.
[[nodiscard]] bool recurs(std::string_view name, SampleRows rows);

/// "FromNodeId" and "from_node_id" are from, node and id.
[[nodiscard]] std::vector<std::string> words_of(std::string_view name);
/// A name with its serial numbers and letters blanked out, so that n17 and n4 are alike.
[[nodiscard]] std::string stem_of(std::string_view name);
[[nodiscard]] std::set<std::string> stems_of_words(SampleRows rows);

/// A column's name in lower case and without punctuation: "Node_1" is "node1".
[[nodiscard]] std::string column_key(std::string_view name);
constexpr std::size_t kNoColumn = SIZE_MAX;
/// The first column that has the first of `keys`, which are separated by spaces; and so on.
[[nodiscard]] std::size_t find_column(const SampleRow& header, std::string_view keys);
/// The same among the keys of a header.
[[nodiscard]] std::size_t find_key(std::span<const std::string> own, std::string_view keys);
/// The column of this name, else the one with its key, else kNoColumn.
[[nodiscard]] std::size_t named_column(const SampleRow& header, std::string_view name);
/// The column that `option` names, or kNoColumn if it is not given: by its name in the header, if
/// any, or by its number from `first`.
[[nodiscard]] std::size_t chosen_column(const SampleRow* header, std::size_t width,
                                        std::string_view option, std::string_view choice,
                                        std::int64_t first = 1);
/// For a message: its name in quotes, or its number.
[[nodiscard]] std::string column_name(const SampleRow& header, std::size_t column);
/// The option that chooses this column: by its name, if that is plain and tells it from the others.
[[nodiscard]] Option column_option(const Sample& sample, const SampleRow& header, std::string name,
                                   std::size_t column);
[[nodiscard]] inline Advice ends_options(const Sample& sample, const SampleRow& header,
                                         std::size_t source, std::size_t target) {
  return {column_option(sample, header, "source", source),
          column_option(sample, header, "target", target)};
}

}  // namespace cutset::io
