#include "io/tables/matrix_table.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/wording.hpp"
#include "io/nodes/make_names.hpp"
#include "io/nodes/name_table.hpp"
#include "io/tables/header.hpp"
#include "io/tables/numbers.hpp"

namespace cutset::io {
namespace {

// Where the names and the values start in their rows.
struct Shape {
  std::size_t first_name;
  std::size_t first_value;
  bool named_rows;
};

bool are_values(std::span<const std::string> cells) {
  return std::all_of(cells.begin(), cells.end(), [](const std::string& cell) {
    return cell.empty() || cell == "NA" || looks_numeric(cell);
  });
}

std::optional<double> finite_number(std::string_view cell) {
  const std::optional<double> number = to_number(cell);
  return number && std::isfinite(*number) ? number : std::nullopt;
}

// R leaves out the corner cell, and pandas can leave out the names of the rows.
std::optional<Shape> shape_of(const Sample& sample, std::size_t index) {
  const SampleRow& header = sample.rows[index];
  const SampleRows body = SampleRows(sample.rows).subspan(index + 1);
  if (body.empty()) return {};
  const std::size_t first_name =
      usual_width(body) == header.width + 1 && !header[0].empty() ? 0 : 1;
  const std::set<std::string_view> names(header.cells.begin() + first_name, header.cells.end());
  std::set<double> numbers;  // A spreadsheet may have respelt one, as 1E+00 for 1.
  for (const std::string_view name : names)
    if (const std::optional<double> number = finite_number(name)) numbers.insert(*number);
  std::set<std::string_view> named;
  std::size_t numeric = 0;
  for (const SampleRow& row : body) {
    const std::optional<double> number = finite_number(row[0]);
    if (names.contains(row[0]) || (number && numbers.contains(*number))) named.insert(row[0]);
    numeric += are_values(std::span(row.cells).subspan(1));
  }
  // Most rows are enough, so that a matrix with a fault is refused, not read as edges. A few edges
  // between numbers can look the same, but not square and under an empty corner.
  constexpr std::size_t kWiderThanEdges = 5;
  const bool square = !sample.whole || body.size() == names.size();
  const bool unlike_edges = names.size() >= kWiderThanEdges ||
                            !looks_numeric(header.cells.back()) ||
                            (square && header[0].empty() && named.size() == body.size());
  const bool has_row_names =
      2 * named.size() > body.size() ||
      (header[0].empty() && !body[0][0].empty() && !is_numeric(body, 0) && !usual_ends(header));
  if (names.size() > 1 && unlike_edges && has_row_names && 2 * numeric > body.size())
    return Shape{first_name, 1, true};

  // Rows with no names, or with the numbers that R gives them.
  const std::size_t first = header[0].empty() && counts_up(body, 0) ? 1 : 0;
  const std::size_t nodes = header.width - first;
  bool zero_diagonal = sample.whole && nodes > 2;
  for (std::size_t i = 0; i < body.size(); ++i) {
    if (body[i].width != header.width || !are_values(body[i].cells)) return {};
    zero_diagonal &= to_number(body[i][first + i]) == 0.0;
  }
  const bool as_many_rows = sample.whole ? body.size() == nodes : body.size() < nodes;
  if (as_many_rows && (nodes >= kWiderThanEdges || zero_diagonal) && !are_values(header.cells) &&
      !usual_ends(header))
    return Shape{first, first, false};
  return {};
}

class MatrixReader {
 public:
  MatrixReader(const Reading& reading, const Sample& sample)
      : reading_(reading), sample_(sample), numbers_(sample.delimiter, reading.options.decimal) {}

  GraphData read(std::optional<std::size_t> header) {
    if (!header && !are_values(sample_.rows[0].cells)) header = 0;
    header ? take_names(*header) : number_nodes();
    for (const SampleRow& row : SampleRows(sample_.rows).subspan(header ? *header + 1 : 0))
      for (std::size_t i = first_value_; i < row.cells.size(); ++i) numbers_.observe(row[i]);

    has_row_.resize(names_.size());
    const auto whole = [&](std::string_view text) { return whole_rows(text, sample_.delimiter); };
    for (TextChunk chunk; reading_.input.next(chunk, whole);) read_chunk(chunk);
    if (const auto missing = std::find(has_row_.begin(), has_row_.end(), false);
        missing != has_row_.end())
      refuse(reading_.input.line() - 1, "the matrix ends without a row for {}",
             shown(names_[missing - has_row_.begin()]));

    GraphData data{
        .names = make_names(
            names_.size(), [&](NodeId u) { return names_[u]; }, reading_.context),
        .notes = {"The table is an adjacency matrix, in which 0 or an empty cell is no edge."}};
    return reading_.finish(std::move(data), names_.size(), store_.finish(), Listing::kMatrix);
  }

 private:
  void take_names(std::size_t index) {
    const SampleRow& header = sample_.rows[index];
    const bool named_rows =
        header[0].empty() || !is_numeric(SampleRows(sample_.rows).subspan(index + 1), 0);
    const Shape shape =
        shape_of(sample_, index).value_or(named_rows ? Shape{1, 1, true} : Shape{0, 0, false});
    first_value_ = shape.first_value;
    named_rows_ = shape.named_rows;
    for (std::size_t i = shape.first_name; i < header.cells.size(); ++i)
      if (header[i].empty() || names_.add(without_guard(header[i])) != i - shape.first_name)
        refuse(header.line, "column {} of the matrix needs a name of its own, not {}", i + 1,
               shown(header[i]));
    reading_.input.skip(header.end);
  }

  void number_nodes() {
    for (std::size_t i = 1; i <= usual_width(sample_.rows); ++i) names_.add(std::to_string(i));
  }

  void read_chunk(const TextChunk& chunk) {
    check_utf8(chunk.text, chunk.first_line);
    Cells cells;
    for (RowReader reader(chunk.text, chunk.first_line, sample_.delimiter); !reader.done();) {
      const std::uint64_t line = reader.line();
      if (reader.skip_comment(!sample_.numbered)) continue;
      reader.read(cells);
      if (cells.empty()) continue;
      if (reader.width() < first_value_ + names_.size() ||
          cells.size() > first_value_ + names_.size())
        refuse(line, "the row has {}, but the matrix has {}",
               counted(reader.width() - first_value_, "value"), counted(names_.size(), "column"));
      const NodeId row = take_row(cells[0], line);
      for (std::size_t i = first_value_; i < cells.size(); ++i) {
        const double value =
            cells[i].empty() || cells[i] == "0" ? 0 : numbers_.parse(cells[i], line);
        if (value != 0) store_.add(row, i - first_value_, reading_.weight(value, line), line);
      }
    }
  }

  NodeId take_row(std::string_view name, std::uint64_t line) {
    const NodeId row = named_rows_ ? names_.find(without_guard(name)) : rows_++;
    if (row == kNoNode) refuse(line, "the matrix has a row {}, but no such column", shown(name));
    if (row >= names_.size()) refuse(line, "the matrix has more rows than columns");
    if (has_row_[row]) refuse(line, "the matrix has a second row for {}", shown(name));
    has_row_[row] = true;
    return row;
  }

  const Reading& reading_;
  const Sample& sample_;
  TableNumbers numbers_;
  NameTable names_;
  std::size_t first_value_ = 0;
  bool named_rows_ = false;
  NodeId rows_ = 0;
  std::vector<bool> has_row_;
  RecordStore store_;
};

}  // namespace

std::optional<std::size_t> find_matrix_header(const Sample& sample) {
  const SampleRows rows = sample.rows;
  for (std::size_t i = 0; i < std::min(rows.size(), kMostTitleRows); ++i) {
    if (shape_of(sample, i)) return i;
    const bool is_title = rows[i].filled() < 2 ||
                          (i + 1 < rows.size() &&
                           (rows[i + 1].after_gap || 2 * rows[i].filled() < rows[i + 1].filled()));
    if (!is_title) break;
  }
  return {};
}

bool is_square_with_zero_diagonal(const Sample& sample) {
  const SampleRows rows = sample.rows;
  for (std::size_t i = 0; i < rows.size(); ++i)
    if (rows[i].width != rows.size() || !are_values(rows[i].cells) || to_number(rows[i][i]) != 0.0)
      return false;
  return sample.whole && rows.size() > 2;
}

bool is_bare_matrix(const Sample& sample) {
  if (!is_square_with_zero_diagonal(sample)) return false;
  for (std::size_t i = 0; i < sample.rows.size(); ++i)
    for (std::size_t j = 0; j < i; ++j)
      if (sample.rows[i][j] != sample.rows[j][i]) return false;
  return true;
}

GraphData read_matrix_table(const Reading& reading, const Sample& sample,
                            std::optional<std::size_t> header) {
  return MatrixReader(reading, sample).read(header);
}

}  // namespace cutset::io
