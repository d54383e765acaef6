#include "io/tables/sample.hpp"

#include <algorithm>

#include "io/tables/columns.hpp"

namespace cutset::io {
namespace {

constexpr std::size_t kLeastRows = kMostTitleRows + 4;
constexpr std::size_t kSampleCells = 1 << 16;

// Rows with wrong quotes are passed over: the delimiter may be the wrong one.
Sample split_sample(std::string_view text, std::uint64_t first_line, char delimiter,
                    bool numbered) {
  Sample sample{.delimiter = delimiter, .numbered = numbered};
  RowReader reader(text, first_line, delimiter);
  Cells cells;
  bool gap = false;
  for (std::size_t total = 0; !reader.done() && sample.rows.size() < kSampleRows &&
                              (total < kSampleCells || sample.rows.size() < kLeastRows);) {
    const std::uint64_t line = reader.line();
    const std::string_view raw = reader.peek_line();
    const std::size_t begin = reader.position() - text.data();
    if (reader.skip_comment(!numbered)) {
      if (sample.rows.empty()) sample.comments.emplace_back(trimmed(raw));
    } else if (!reader.try_read(cells)) {
      reader.skip_line();
    } else if (cells.empty()) {
      gap = true;
    } else {
      total += cells.size();
      sample.rows.push_back({{cells.begin(), cells.end()},
                             reader.width(),
                             line,
                             begin,
                             static_cast<std::size_t>(reader.position() - text.data()),
                             std::exchange(gap, false),
                             raw.starts_with('"')});
    }
  }
  sample.whole = reader.done();
  return sample;
}

template <class Test>
std::size_t count_rows(const Sample& sample, const Test& test) {
  return std::count_if(sample.rows.begin(), sample.rows.end(), test);
}

bool is_integer_pair(const SampleRow& row) {
  return is_plain_integer(row[0]) && is_plain_integer(row[1]);
}

// As in "a b 1,5", where a comma may be anywhere but in the names.
bool is_pair_and_number(const SampleRow& row) {
  const auto is_name = [](std::string_view cell) { return cell.find_first_of(",;|") == cell.npos; };
  return row.width == 3 && is_name(row[0]) && is_name(row[1]) && looks_numeric(row[2]) &&
         is_digit(row[2][0]);
}

// As a matrix has: rows of one width, of which only the first starts with an empty cell.
bool has_empty_corner(const Sample& sample) {
  const SampleRow& first = sample.rows[0];
  const auto fits = [&](const SampleRow& row) {
    return row.width == first.width && row[0].empty() == (&row == &first);
  };
  return all_rows(sample.rows, fits);
}

// `candidates` are in the order of preference, with spaces last.
Sample& choose(std::vector<Sample>& candidates, FunctionRef<bool(const SampleRow&)> is_header) {
  Sample& spaces = candidates.back();
  if (candidates.size() == 1) return spaces;
  for (Sample& sample : candidates) {
    const std::size_t width = usual_width(sample.rows);
    for (std::size_t i = 0; i < std::min(sample.rows.size(), kMostTitleRows); ++i)
      if (is_header(sample.rows[i]) && (&sample != &spaces || (sample.rows[i].width == width &&
                                                               !sample.rows[i][0].ends_with(','))))
        return sample;
  }
  const auto most = [&](std::size_t count) { return 2 * count > spaces.rows.size(); };
  if (most(count_rows(spaces, [](const SampleRow& row) { return row[2].starts_with('{'); })))
    return spaces;

  std::vector<std::size_t> fits;
  for (const Sample& sample : std::span(candidates).first(candidates.size() - 1)) {
    const std::size_t width = usual_width(sample.rows);
    fits.push_back(
        width < 2 ? 0 : count_rows(sample, [&](const SampleRow& row) { return row.width > 1; }));
  }
  // A title may have a comma of its own, and so may the numbers between semicolons.
  const std::size_t best = *std::max_element(fits.begin(), fits.end());
  for (std::size_t i = 0; i < fits.size(); ++i) {
    if (fits[i] == 0 || 3 * fits[i] < 2 * best || !most(fits[i])) continue;
    // As in "1 2\t5" or "1 2 0,5".
    const bool mixed =
        most(count_rows(spaces, is_integer_pair)) && !has_empty_corner(candidates[i]) &&
        count_rows(spaces, is_integer_pair) > count_rows(candidates[i], is_integer_pair);
    const bool decimal_comma =
        candidates[i].delimiter == ',' && most(count_rows(spaces, is_pair_and_number));
    return mixed || decimal_comma ? spaces : candidates[i];
  }
  return spaces;
}

}  // namespace

std::size_t SampleRow::filled() const {
  return cells.size() - std::count(cells.begin(), cells.end(), "");
}

Sample sample_table(Input& input, FunctionRef<bool(const SampleRow&)> is_header) {
  const bool declared = input.head().starts_with(kEdgeListBanner);
  std::string delimiters = declared ? " " : "\t;,| ";
  // Excel's way to say it.
  if (std::string_view head = input.head_lines();
      head.starts_with("sep=") || head.starts_with("\"sep=")) {
    const std::string_view line = take_line(head);
    const std::size_t place = line.find('=') + 1;
    if (place < line.size() && delimiters.find(line[place]) != std::string::npos) {
      delimiters = {line[place], kSpaces};
      input.skip(line.size() + 1);
    }
  }
  for (;; input.extend_head()) {
    const std::string padded = std::string(input.head_lines()).append(TextChunk::kPadding, '\n');
    const std::string_view text(padded.data(), padded.size() - TextChunk::kPadding);
    check_utf8(text, input.line());
    std::vector<Sample> candidates;
    for (const char delimiter : delimiters)
      candidates.push_back(split_sample(text, input.line(), delimiter, false));
    Sample sample = std::move(choose(candidates, is_header));
    if (sample.rows.size() < kLeastRows && !input.head_is_all()) continue;

    const auto is_numbered = [](const SampleRow& row) { return is_plain_integer(row[0]); };
    const auto is_marked = [&](const SampleRow& row) {
      return text[row.begin] == '#' || text[row.begin] == '%';
    };
    const std::size_t numbered = count_rows(sample, is_numbered);
    if (numbered > 0 && numbered + count_rows(sample, is_marked) + 1 >= sample.rows.size())
      sample = split_sample(text, input.line(), sample.delimiter, true);
    sample.whole &= input.head_is_all();
    sample.declared = declared;
    return sample;
  }
}

}  // namespace cutset::io
