#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "io/tables/rows.hpp"
#include "io/text/input.hpp"

namespace cutset::io {

struct SampleRow {
  std::vector<std::string> cells;  ///< Without empty ones at the end; never none.
  std::size_t width = 0;           ///< With them.
  std::uint64_t line = 0;
  std::size_t begin = 0;  ///< In the head of the input.
  std::size_t end = 0;
  bool after_gap = false;
  bool quoted = false;  ///< Its first cell is.

  /// Empty past the end of the row.
  [[nodiscard]] std::string_view operator[](std::size_t column) const {
    return column < cells.size() ? std::string_view(cells[column]) : "";
  }
  [[nodiscard]] std::size_t filled() const;
};

using SampleRows = std::span<const SampleRow>;

/// The first few hundred rows of a table, from which its layout is worked out.
struct Sample {
  char delimiter = kSpaces;
  std::vector<SampleRow> rows;
  std::vector<std::string> comments;  ///< Those above the first row.
  bool whole = false;                 ///< No row follows.
  bool numbered = false;              ///< Rows start with a number, so none starts with # or %.
  bool declared = false;  ///< It starts with kEdgeListBanner, so nothing is left to work out.
  std::int64_t first_column = 1;  ///< Its number for the user: 0 for the index of a data frame.

  /// Whether a file's rows end as networkx writes them, in {'weight': 2}.
  [[nodiscard]] bool has_dictionaries() const;
};

/// Above an edge list that would not explain itself. The next comment names the columns.
constexpr std::string_view kEdgeListBanner = "# An edge list, with spaces between its columns:\n";

constexpr std::size_t kSampleRows = 256;
/// A header is looked for in this many rows.
constexpr std::size_t kMostTitleRows = 20;

/// The comment just above the first row, as a row; without cells if there is none.
[[nodiscard]] SampleRow split_last_comment(const Sample& sample, char delimiter);

/// `is_header` tells rows that are surely a header, which settles the delimiter. The sample's rows
/// stay in the input.
[[nodiscard]] Sample sample_table(Input& input, FunctionRef<bool(const SampleRow&)> is_header);

}  // namespace cutset::io
