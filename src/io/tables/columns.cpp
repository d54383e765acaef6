#include "io/tables/columns.hpp"

#include <map>
#include <set>

#include "base/wording.hpp"
#include "graph/records.hpp"

namespace cutset::io {
namespace {

std::set<std::string_view> values_of(SampleRows rows, std::size_t column) {
  std::set<std::string_view> values;
  for (const SampleRow& row : rows) values.insert(row[column]);
  return values;
}

bool holds_times(SampleRows rows, std::size_t column) {
  constexpr double kEpochOf1973 = 1e8;
  const auto within = [&](double least, double most, bool whole) {
    return all_rows(rows, [&](const SampleRow& row) {
      const double value = to_number(row[column]).value_or(-1);
      return value >= least && value <= most && (!whole || is_plain_integer(row[column]));
    });
  };
  const bool varies =
      !all_rows(rows, [&](const SampleRow& row) { return row[column] == rows[0][column]; });
  return within(kEpochOf1973, 1e19, false) || within(19000101, 21001231, true) ||
         (varies && within(1900, 2100, true));
}

}  // namespace

std::size_t usual_width(SampleRows rows) {
  std::map<std::size_t, std::size_t> counts;
  for (const SampleRow& row : rows) ++counts[row.width];
  std::pair<std::size_t, std::size_t> best;
  for (const auto& [width, count] : counts) best = std::max(best, {count, width});
  return best.second;
}

bool looks_numeric(std::string_view cell) {
  std::string digits;
  for (const char c : cell)
    if (c != ',' && c != '.' && c != ' ' && c != '\'' && (c & 0x80) == 0) digits += c;
  return to_number(digits).has_value();
}

bool is_numeric(SampleRows rows, std::size_t column) {
  std::ptrdiff_t balance = 0;
  bool any = false;
  for (const SampleRow& row : rows) {
    if (row[column].empty()) continue;
    balance += looks_numeric(row[column]) ? 1 : -1;
    any = true;
  }
  return any && balance >= 0;
}

bool counts_up(SampleRows rows, std::size_t column) {
  std::optional<std::int64_t> last;
  for (const SampleRow& row : rows) {
    const std::optional<std::int64_t> number = plain_integer(row[column]);
    if (!number || *number < 0 || (last && *number - 1 != *last)) return false;
    last = number;
  }
  return last.has_value();
}

bool holds_times_or_ids(SampleRows rows, std::size_t column) {
  const bool telling =
      rows.size() >= kRowsToTell || (rows.size() > 2 && rows[0][column].size() > 2);
  return holds_times(rows, column) || (telling && counts_up(rows, column));
}

bool is_distinct(SampleRows rows, std::size_t column) {
  return values_of(rows, column).size() == rows.size();
}

double overlap(SampleRows rows, std::size_t first, std::size_t second) {
  std::set<std::string_view> all = values_of(rows, first);
  std::set<std::string_view> both = values_of(rows, second);
  all.merge(both);  // Leaves behind what was there already.
  return all.empty() ? 0 : static_cast<double>(both.size()) / static_cast<double>(all.size());
}

std::string column_key(std::string_view name) {
  std::string key = lowercase(name);
  std::erase_if(key, [](char c) { return !is_letter(c) && !is_digit(c) && (c & 0x80) == 0; });
  return key;
}

std::size_t find_column(const SampleRow& header, std::string_view keys) {
  std::vector<std::string> own(header.cells.size());
  std::transform(header.cells.begin(), header.cells.end(), own.begin(), column_key);
  for (const std::string_view key : split_words(keys))
    if (const auto found = std::find(own.begin(), own.end(), key); found != own.end())
      return found - own.begin();
  return kNoColumn;
}

std::size_t chosen_column(const SampleRow* header, std::size_t width, std::string_view option,
                          std::string_view choice) {
  if (header != nullptr) {
    for (const bool exact : {true, false})
      for (std::size_t i = 0; i < header->cells.size(); ++i)
        if (exact ? header->cells[i] == choice : lowercase(header->cells[i]) == lowercase(choice))
          return i;
  }
  const std::int64_t number = plain_integer(choice).value_or(0);
  if (number >= 1 && static_cast<std::size_t>(number) <= width) return number - 1;
  if (header != nullptr)
    refuse(header->line, "there is no column {} for {}, only {}", shown(choice),
           Option{std::string(option)}, shown(header->cells));
  refuse(0, "there is no column {} for {}: the table has {} and no header", shown(choice),
         Option{std::string(option)}, counted(width, "column"));
}

}  // namespace cutset::io
