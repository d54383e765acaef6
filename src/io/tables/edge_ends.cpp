#include "io/tables/edge_ends.hpp"

#include <algorithm>

#include "graph/records.hpp"
#include "io/tables/header.hpp"

namespace cutset::io {
namespace {

[[noreturn]] void refuse_ends(std::uint64_t line, std::string_view cause) {
  refuse(line, "{}; name the ends of the edges with --source and --target", cause);
}

// Ids come once each, and the two columns after them have more in common than they have with those.
bool starts_with_ids(const SampleRow& header, SampleRows body,
                     const std::vector<std::size_t>& columns) {
  constexpr double kMuchInCommon = 0.5;
  const std::size_t first = columns[0];
  const std::size_t second = columns[1];
  const std::size_t third = columns[2];
  if (body.size() < 2 || !is_distinct(body, first) ||
      is_numeric(body, second) != is_numeric(body, third))
    return false;
  const double own = std::max(overlap(body, first, second), overlap(body, first, third));
  const double theirs = overlap(body, second, third);
  const auto ends_in_id = [&](std::size_t i) { return column_key(header[i]).ends_with("id"); };
  // Not so in "seller_id, buyer_id, amount".
  const bool called_id = is_row_id(header[first]) && (!ends_in_id(second) || ends_in_id(third));
  const bool roles = is_role(header[second]) && is_role(header[third]);
  // Values alone prove nothing in "student_id, course, grade".
  const bool only_numbers_rows = is_one_of(column_key(header[first]), kRowNumberKeys) && own == 0;
  if (roles ? called_id && theirs >= own : only_numbers_rows && theirs >= kMuchInCommon)
    return true;
  if (called_id ? roles || theirs >= own : theirs >= kMuchInCommon && own < theirs * kMuchInCommon)
    refuse_ends(header.line, shown(header[first]) + " may hold ids of the rows or nodes");
  return false;
}

}  // namespace

std::pair<std::size_t, std::size_t> leading_ends(const SampleRow* header, SampleRows body,
                                                 std::vector<std::size_t> columns,
                                                 std::uint64_t line) {
  if (header != nullptr && columns.size() > 2) {
    std::erase(columns, find_column(*header, kWeightKeys));
    if (columns.size() > 2 && starts_with_ids(*header, body, columns))
      columns.erase(columns.begin());
  }
  const auto rivals = [&](std::size_t other) {
    return !is_numeric(body, other) && overlap(body, columns[1], other) > 0;
  };
  if (columns.size() > 2 && overlap(body, columns[0], columns[1]) == 0 &&
      (std::any_of(columns.begin() + 2, columns.end(), rivals) ||
       (!is_numeric(body, columns[0]) && !is_numeric(body, columns[2]) &&
        overlap(body, columns[0], columns[2]) > 0)))
    refuse_ends(line, "the first two columns have no node in common, but others do");
  return {columns[0], columns[1]};
}

void check_not_a_tree(const SampleRow& header, SampleRows body,
                      const std::vector<std::size_t>& columns) {
  const auto has_words = [&](std::size_t column) { return !is_numeric(body, column); };
  if (has_words(columns[1]) == has_words(columns[2])) return;
  const std::size_t words = columns[has_words(columns[1]) ? 1 : 2];
  const std::size_t numbers = columns[has_words(columns[1]) ? 2 : 1];
  if (usual_ends(header) || paired_ends(header)) return;
  if (is_distinct(body, words) && overlap(body, columns[0], numbers) > 0)
    refuse_ends(header.line, shown(header[columns[0]]) + " may number the rows or the nodes");
}

void check_no_earlier_end(const SampleRow& header, SampleRows body,
                          const std::vector<std::size_t>& columns,
                          std::pair<std::size_t, std::size_t> ends) {
  for (const std::size_t column : columns) {
    if (column >= std::min(ends.first, ends.second)) break;
    // Other numbers may equal a node's by chance.
    const bool telling =
        !is_numeric(body, column) || (is_role(header[column]) && !is_row_id(header[column]));
    if (telling && overlap(body, column, ends.first) + overlap(body, column, ends.second) > 0)
      refuse_ends(header.line, fmt::format("{} holds nodes, as {} and {} do", shown(header[column]),
                                           shown(header[ends.first]), shown(header[ends.second])));
  }
}

void check_brackets(SampleRows body) {
  const auto closes = [](const std::string& cell) { return cell.find_first_of(")]") != cell.npos; };
  const auto is_cut = [&](const SampleRow& row) {
    return !row.quoted && row[0].find_first_of("([") == 0 && !closes(row.cells[0]) &&
           std::any_of(row.cells.begin(), row.cells.end(), closes);
  };
  if (!body.empty() && std::all_of(body.begin(), body.end(), is_cut))
    refuse(body[0].line,
           "the column ends inside brackets, at {}; put quotes around a name such as \"(0, 1)\", "
           "and no brackets around an edge",
           shown(body[0][0]));
}

}  // namespace cutset::io
