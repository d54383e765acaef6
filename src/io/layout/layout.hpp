#pragma once

// What the rows and columns of a table mean, for files and for Python's frames and arrays alike.
// Options decide what they name, then a convention that explains the header, then the cells. Where
// these leave more than one reading, the user is asked.

#include <optional>

#include "cutset/io.hpp"
#include "graph/assemble.hpp"
#include "io/tables/columns.hpp"

namespace cutset::io {

struct Layout {
  const Sample& sample;
  std::size_t titles = 0;  ///< The sample's rows above the header, or else above the body.
  SampleRow header;        ///< Without cells if there is none.
  SampleRows body;
  std::size_t width = 0;
  bool unproven = false;  ///< The first row is taken for an edge, which nothing has shown yet.

  bool matrix = false;
  std::size_t first_value = 0;  ///< In a row of the matrix.
  bool named_rows = false;

  std::size_t source = 0;
  std::size_t target = 1;  ///< The same as `source` where Cytoscape has both in one cell.
  std::size_t weight = kNoColumn;
  std::size_t type = kNoColumn;  ///< Gephi's Directed or Undirected.
  std::string konect;            ///< The kind in KONECT's banner: sym, asym or bip.
  Listing listing = Listing::kEdges;

  [[nodiscard]] bool has_header() const { return !header.cells.empty(); }
  [[nodiscard]] std::uint64_t line() const { return has_header() ? header.line : body[0].line; }
};

/// Each answer settles this doubt, and may lead to the next.
struct Doubt : BadRecord {
  Doubt(std::uint64_t line, const Message& cause, std::vector<Advice> ways)
      : BadRecord(line, cause), answers(std::move(ways)) {}
  std::vector<Advice> answers;
};

/// The one of `splits`, which are in the order of preference with spaces last, to go by.
Sample& choose_delimiter(std::vector<Sample>& splits,
                         FunctionRef<bool(const SampleRow&)> is_header);
/// Whether the row is a header by its names alone, or has those that the options give.
[[nodiscard]] bool is_sure_header(const SampleRow& row, const ReadOptions& options);
/// Throws a Doubt unless there is evidence for one reading.
[[nodiscard]] Layout decide_layout(const Sample& sample, const ReadOptions& options);
/// Throws one if the first row may be no edge after all, given all the records, as tokens, if any.
void confirm_first_row(const Layout& layout, const ReadOptions& options, const Records* records);

}  // namespace cutset::io
