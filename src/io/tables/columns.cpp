#include "io/tables/columns.hpp"

#include <map>
#include <set>

#include "base/wording.hpp"
#include "graph/records.hpp"

namespace cutset::io {

std::size_t usual_width(SampleRows rows) {
  std::map<std::size_t, std::size_t> counts;
  for (const SampleRow& row : rows) ++counts[row.width];
  std::pair<std::size_t, std::size_t> best;
  for (const auto& [width, count] : counts) best = std::max(best, {count, width});
  return best.second;
}

bool looks_numeric(std::string_view cell) {
  constexpr std::string_view kMarks = ",. '\u00A0\u202F\u2019";
  if (!cell.empty() && std::all_of(cell.begin(), cell.end(), is_digit)) return true;
  // Unlike the dots of an address, those between thousands have three digits after them.
  const std::size_t dot = cell.find('.');
  if (dot != cell.rfind('.') && (cell.find('.', dot + 1) != dot + 4 ||
                                 std::min(cell.find(','), cell.size()) != cell.rfind('.') + 4))
    return false;
  std::string digits;
  for (const char c : cell)
    if (kMarks.find(c) == kMarks.npos) digits += c;
  return to_number(digits).has_value();
}

bool is_missing(std::string_view cell) {
  return cell.empty() || (cell.size() < 5 && !is_digit(cell[0]) &&
                          is_one_of(lowercase(cell), "na n/a nan null none -"));
}

bool is_numeric(SampleRows rows, std::size_t column) {
  std::ptrdiff_t balance = 0;
  bool any = false;
  for (const SampleRow& row : rows) {
    if (is_missing(row[column])) continue;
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

bool is_distinct(SampleRows rows, std::size_t column) {
  std::set<std::string_view> values;
  return all_rows(rows, [&](const SampleRow& row) { return values.insert(row[column]).second; });
}

std::vector<std::string> words_of(std::string_view name) {
  const auto is_small = [](char c) { return (c >= 'a' && c <= 'z') || (c & 0x80) != 0; };
  std::string spaced = " ";
  for (const char c : name) {
    const char last = spaced.back();
    if (is_digit(c) != is_digit(last) || (is_letter(c) && !is_small(c) && is_small(last)))
      spaced += ' ';
    spaced += is_letter(c) || is_digit(c) || is_small(c) ? c : ' ';
  }
  spaced = lowercase(spaced);
  const std::vector<std::string_view> words = split_words(spaced);
  return {words.begin(), words.end()};
}

std::string stem_of(std::string_view name) {
  std::string stem;
  for (const std::string& word : words_of(name))
    stem += is_digit(word[0]) ? "#" : word.size() == 1 ? "@" : word;
  return stem.find_first_of("#@") == stem.npos ? std::string(name) : stem;
}

std::set<std::string> stems_of_words(SampleRows rows) {
  std::set<std::string> stems;
  for (const SampleRow& row : rows)
    for (const std::string& cell : row.cells)
      if (!is_value(cell)) stems.insert(stem_of(cell));
  return stems;
}

bool recurs(std::string_view name, SampleRows rows) {
  return !name.empty() && std::any_of(rows.begin(), rows.end(), [&](const SampleRow& row) {
    return std::find(row.cells.begin(), row.cells.end(), name) != row.cells.end();
  });
}

std::string column_key(std::string_view name) {
  std::string key = lowercase(name);
  std::erase_if(key, [](char c) { return !is_letter(c) && !is_digit(c) && (c & 0x80) == 0; });
  return key;
}

std::size_t find_column(const SampleRow& header, std::string_view keys) {
  std::vector<std::string> own(header.cells.size());
  std::transform(header.cells.begin(), header.cells.end(), own.begin(), column_key);
  return find_key(own, keys);
}

std::size_t find_key(std::span<const std::string> own, std::string_view keys) {
  for (std::size_t end = 0; !keys.empty(); keys.remove_prefix(std::min(end + 1, keys.size()))) {
    end = std::min(keys.find(' '), keys.size());
    if (const auto found = std::find(own.begin(), own.end(), keys.substr(0, end));
        found != own.end())
      return found - own.begin();
  }
  return kNoColumn;
}

std::size_t named_column(const SampleRow& header, std::string_view name) {
  const auto exact = std::find(header.cells.begin(), header.cells.end(), name);
  return exact != header.cells.end() ? exact - header.cells.begin()
                                     : find_column(header, column_key(name));
}

std::size_t chosen_column(const SampleRow* header, std::size_t width, std::string_view option,
                          std::string_view choice, std::int64_t first) {
  if (choice.empty()) return kNoColumn;
  if (header != nullptr && header->cells.empty()) header = nullptr;
  const std::size_t named = header != nullptr ? named_column(*header, choice) : kNoColumn;
  if (named != kNoColumn) return named;
  const std::int64_t number = plain_integer(choice).value_or(0);
  if (number >= 1 && static_cast<std::size_t>(number - first) < width) return number - first;
  if (header != nullptr)
    refuse(header->line, "there is no column {} for {}, only {}", shown(choice),
           Option{std::string(option)}, shown(header->cells));
  refuse(0, "there is no column {} for {}: the table has {} and no header", shown(choice),
         Option{std::string(option)}, counted(width, "column"));
}

std::string column_name(const SampleRow& header, std::size_t column) {
  return header[column].empty() ? fmt::format("column {}", column + 1) : shown(header[column]);
}

Option column_option(const Sample& sample, const SampleRow& header, std::string name,
                     std::size_t column) {
  const std::string text(header[column]);
  if (!text.empty() && named_column(header, text) == column &&
      shown(text) == fmt::format("'{}'", text))
    return {std::move(name), text};
  return {std::move(name), static_cast<std::int64_t>(column) + sample.first_column};
}

}  // namespace cutset::io
