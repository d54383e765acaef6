#include "io/tables/matrix_table.hpp"

#include "base/wording.hpp"
#include "io/nodes/make_names.hpp"
#include "io/nodes/name_table.hpp"
#include "io/nodes/sides.hpp"
#include "io/tables/edge_row.hpp"

namespace cutset::io {
namespace {

std::string kind_of(const ReadOptions& options) {
  return options.two_mode ? "a matrix with one kind of node in its rows and another in its columns"
                          : "an adjacency matrix";
}

class MatrixReader {
 public:
  MatrixReader(const Layout& layout, const ReadOptions& options)
      : options_(options),
        layout_(layout),
        first_(layout.first_value),
        numbers_(numbers_of(layout, options)) {
    const std::size_t end = layout.has_header() ? layout.header.cells.size() : layout.width;
    for (std::size_t i = first_; i < end; ++i) {
      // Without a header, the rows' own names are those of the columns too.
      const bool by_row = layout.named_rows && !options.two_mode && i <= layout.body.size();
      const std::string name = layout.has_header() ? layout.header.cells[i]
                               : by_row            ? layout.body[i - 1].cells[0]
                                                   : std::to_string(i + 1 - first_);
      if (name.empty() || columns_.add(without_guard(name)) != i - first_)
        refuse(layout.line(), "column {} of the matrix needs a name of its own, not {}", i + 1,
               shown(name));
    }
    has_row_.resize(columns_.size());
  }

  void add_row(const Cells& cells, std::size_t width, std::uint64_t line) {
    if (width < first_ + columns_.size() || cells.size() > first_ + columns_.size())
      refuse(line, "the row has {}, but the matrix has {}", counted(width - first_, "value"),
             counted(columns_.size(), "column"));
    const NodeId row = take_row(without_guard(cells[0]), line);
    for (std::size_t i = first_; i < cells.size(); ++i) {
      const double value =
          cells[i] == "0" || is_missing(cells[i]) ? 0 : numbers_.parse(cells[i], line);
      if (value != 0) store_.add(row, i - first_, checked_weight(value, options_, line), line);
    }
  }

  void check_all_rows(std::uint64_t line) const {
    const auto missing = std::find(has_row_.begin(), has_row_.end(), false);
    if (missing != has_row_.end() && !options_.two_mode)
      refuse_shape(line, "ends without a row for " + shown(columns_[missing - has_row_.begin()]));
  }

  GraphData finish(const Reading& reading) {
    const auto numbered = [&](const NameTable& names) {
      return Numbering{
          names.size(),
          make_names(names.size(), [&](NodeId u) { return names[u]; }, reading.context)};
    };
    GraphData data{.notes = {say("The table is {}, in which 0, NA or an empty cell is no edge.",
                                 kind_of(options_))}};
    Records records = store_.finish();
    if (!options_.two_mode) {
      data.names = numbered(columns_).names;
      return reading.finish(std::move(data), columns_.size(), std::move(records), Listing::kMatrix);
    }
    const NodeId nodes =
        join_sides(data, numbered(rows_), numbered(columns_), records, {}, reading.context);
    return reading.finish(std::move(data), nodes, std::move(records), Listing::kEdges);
  }

 private:
  [[noreturn]] static void refuse_shape(std::uint64_t line, const std::string& cause) {
    refuse(line, "the matrix {}; if its rows and columns are different things, use {}", cause,
           Advice{Option{"format", "matrix"}, flag("two_mode")});
  }

  NodeId take_row(std::string_view name, std::uint64_t line) {
    const NodeId place = rows_.size();
    if (rows_.add(layout_.named_rows ? std::string(name) : std::to_string(place + 1)) != place)
      refuse(line, "the matrix has a second row for {}", shown(name));
    if (options_.two_mode) return place;
    const NodeId row = layout_.named_rows ? columns_.find(name) : place;
    if (row == kNoNode) refuse_shape(line, "has a row " + shown(name) + ", but no such column");
    if (row >= columns_.size()) refuse_shape(line, "has more rows than columns");
    has_row_[row] = true;
    return row;
  }

  const ReadOptions& options_;
  const Layout& layout_;
  std::size_t first_;
  TableNumbers numbers_;
  NameTable columns_;
  NameTable rows_;
  std::vector<bool> has_row_;
  RecordStore store_;
};

}  // namespace

GraphData read_matrix_table(const Reading& reading, const Layout& layout) {
  MatrixReader matrix(layout, reading.options);
  reading.input.skip(layout.body.empty() ? layout.sample.rows.back().end : layout.body[0].begin);
  const auto whole = [&](std::string_view text) {
    return whole_rows(text, layout.sample.delimiter);
  };
  Cells cells;
  for (TextChunk chunk; reading.input.next(chunk, whole);) {
    check_utf8(chunk.text, chunk.first_line);
    for (RowReader reader(chunk.text, chunk.first_line, layout.sample.delimiter); !reader.done();) {
      const std::uint64_t line = reader.line();
      if (reader.skip_comment(!layout.sample.numbered)) continue;
      reader.read(cells);
      if (!cells.empty()) matrix.add_row(cells, reader.width(), line);
    }
  }
  matrix.check_all_rows(reading.input.line() - 1);
  return matrix.finish(reading);
}

std::string try_matrix(const Layout& layout, const ReadOptions& options) {
  // A data frame's matrix has the labels of both axes, which need not be the same.
  const bool frame = layout.sample.rows[0].end == 0 && layout.named_rows;
  const ReadOptions lenient = frame ? with_advice(options, {flag("two_mode")}) : options;
  MatrixReader matrix(layout, lenient);
  for (const SampleRow& row : layout.body)
    matrix.add_row({row.cells.begin(), row.cells.end()}, row.width, row.line);
  if (layout.sample.whole) matrix.check_all_rows(layout.sample.rows.back().line);
  return kind_of(options);
}

}  // namespace cutset::io
