#include "io/tables/sample.hpp"

#include <algorithm>

#include "io/layout/layout.hpp"

namespace cutset::io {
namespace {

constexpr std::size_t kLeastRows = kMostTitleRows + 4;
constexpr std::size_t kSampleCells = 1 << 16;
// Of empty lines and comments, past which the rows so far have to do.
constexpr std::size_t kMostIdleBytes = 1 << 20;

// Rows with wrong quotes are passed over: the delimiter may be the wrong one.
Sample split_sample(std::string_view text, std::uint64_t first_line, char delimiter,
                    bool numbered) {
  Sample sample{.delimiter = delimiter, .numbered = numbered};
  RowReader reader(text, first_line, delimiter);
  Cells cells;
  bool gap = false;
  for (std::size_t total = 0; !reader.done() && sample.rows.size() < kSampleRows &&
                              (total < kSampleCells || sample.rows.size() < kLeastRows);) {
    gap |= reader.skip_empty_lines();
    if (reader.done()) break;
    const std::uint64_t line = reader.line();
    const std::string_view raw = reader.peek_line();
    const std::size_t begin = reader.position() - text.data();
    if (reader.skip_comment(!numbered)) {
      if (sample.comments.size() == kSampleRows && sample.rows.empty()) sample.comments.pop_back();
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

}  // namespace

std::size_t SampleRow::filled() const {
  return cells.size() - std::count(cells.begin(), cells.end(), "");
}

bool Sample::has_dictionaries() const {
  const auto has_one = [](const SampleRow& row) {
    return row.end > 0 && row.width == 3 && (row[2].starts_with("{'") || row[2] == "{}");
  };
  return 2 * count_rows(rows, has_one) > rows.size();
}

SampleRow split_last_comment(const Sample& sample, char delimiter) {
  if (sample.comments.empty()) return {};
  std::string text = sample.comments.back();
  text.erase(0, text.find_first_not_of("#% "));
  const std::size_t length = text.append(1, '\n').size();
  text.append(TextChunk::kPadding, '\n');
  RowReader reader({text.data(), length}, 0, delimiter);
  Cells cells;
  if (!reader.try_read(cells) || cells.empty()) return {};
  return SampleRow{{cells.begin(), cells.end()}, cells.size(), sample.rows[0].line - 1};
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
    Sample sample = std::move(choose_delimiter(candidates, is_header));
    if (sample.rows.size() < kLeastRows && !input.head_is_all()) {
      std::size_t idle = text.size();
      for (const SampleRow& row : sample.rows) idle -= row.end - row.begin;
      if (idle > kMostIdleBytes && sample.rows.empty() && text.find('"') == text.npos)
        input.skip(text.size());
      if (idle <= kMostIdleBytes || sample.rows.empty()) continue;
    }

    const auto is_numbered = [](const SampleRow& row) { return is_plain_integer(row[0]); };
    const auto is_marked = [&](const SampleRow& row) {
      return text[row.begin] == '#' || text[row.begin] == '%';
    };
    const std::size_t numbered = count_rows(sample.rows, is_numbered);
    if (numbered > 0 && numbered + count_rows(sample.rows, is_marked) + 1 >= sample.rows.size())
      sample = split_sample(text, input.line(), sample.delimiter, true);
    sample.whole &= input.head_is_all();
    sample.declared = declared;
    return sample;
  }
}

}  // namespace cutset::io
