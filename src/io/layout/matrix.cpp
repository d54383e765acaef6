// Whether a table is a matrix: an adjacency matrix, or one of a two-mode network.

#include "io/layout/steps.hpp"

namespace cutset::io {
namespace {

// Most rows are enough, so that a matrix with a fault is refused, not read as edges.
bool holds_values(SampleRows rows) {
  const auto has_values = [](const SampleRow& row) {
    return std::all_of(row.cells.begin() + 1, row.cells.end(), is_value);
  };
  return 2 * count_rows(rows, has_values) > rows.size();
}

}  // namespace

bool heads_matrix(const SampleRow& header, SampleRows body, bool whole) {
  const bool corner = usual_width(body) != header.width + 1 || header[0].empty();
  std::set<std::string_view> names(header.cells.begin() + (corner ? 1 : 0), header.cells.end());
  const std::size_t size = names.size();
  const std::size_t named =
      count_rows(body, [&](const SampleRow& row) { return names.erase(row[0]) > 0; });
  // A few edges between numbers can look the same, but not square, and wide or under a corner.
  const bool square = (!whole || body.size() == size) && (!looks_numeric(header[0]) || size > 4) &&
                      header.cells.back().find('.') == std::string::npos;
  return size > 1 && 2 * named > body.size() && (square || !looks_numeric(header.cells.back())) &&
         holds_values(body);
}

void find_matrix(Layout& layout, const ReadOptions& options) {
  const SampleRows body = layout.body;
  const bool whole = layout.sample.whole;
  layout.matrix = options.format == Format::kMatrix;
  if (!layout.matrix &&
      (layout.sample.declared || !(options.source + options.target + options.weight).empty() ||
       is_sure_header(layout.header, options) || !holds_values(body)))
    return;
  const bool named = layout.has_header() && heads_matrix(layout.header, body, whole);
  const bool ids = body.size() > 2 && is_plain_integer(body[0][0]) && is_distinct(body, 0) &&
                   (options.two_mode ? !is_distinct(body, 1) : layout.width == body.size() + 1);
  const std::size_t first = layout.first_value =
      named || ids || (layout.has_header() && layout.header[0].empty()) || !is_numeric(body, 0) ? 1
                                                                                                : 0;
  // R numbers the rows of a matrix whose columns alone have names.
  layout.named_rows = named || (first == 1 && (options.two_mode || !counts_up(body, 0)));
  const std::size_t size = layout.width - first;
  if (layout.matrix || size < 2) return;

  const auto value = [&](std::size_t i, std::size_t j) {
    return is_missing(body[i][first + j]) ? 0.0 : to_number(body[i][first + j]);
  };
  bool symmetric = whole ? body.size() == size : body.size() <= size;
  bool hollow = symmetric;
  for (std::size_t i = 0; i < body.size() && (symmetric || hollow); ++i) {
    hollow &= value(i, i) == 0.0;
    for (std::size_t j = 0; j < i; ++j) symmetric &= value(i, j) == value(j, i);
  }
  bool sparse = options.two_mode && layout.width > 2 && (first == 0 || is_distinct(body, 0));
  for (std::size_t j = 0; j < size && sparse; ++j) {
    const auto is_zero = [&](auto& row) { return value(&row - body.data(), j) == 0.0; };
    sparse = 4 * count_rows(body, is_zero) >= body.size();
  }
  // pandas numbers the rows and columns of two or three edges just as those of a matrix.
  layout.matrix = sparse ||
                  (named && (size > 3 || body[0][0] != "0" || !layout.header[0].empty())) ||
                  (size > 3 && layout.has_header() ? symmetric || hollow
                                                   : symmetric && hollow && layout.width > 2);
  if (!layout.matrix && (named || (hollow && size == 3)))
    throw Doubt(layout.line(), "this may be a matrix or a list of edges",
                {{Option{"format", "matrix"}},
                 ends_options(layout.sample, layout.header, first, first + 1)});
}

}  // namespace cutset::io
