// networkx's adjacency lists and Cytoscape's Simple Interaction Format: how their rows are split,
// and where they start.

#include <algorithm>
#include <set>

#include "io/formats/neighbor_rows.hpp"
#include "io/tables/rows.hpp"

namespace cutset::io {
namespace {

constexpr std::string_view kSeparators = "\t;,| ";  // In the order of preference.

using Lines = std::vector<std::string_view>;

// Those that the options say, and then Excel's `sep=`, empty lines and comments.
void skip_first_lines(const Reading& reading) {
  Input& input = reading.input;
  reading.skip_lines();
  if (has_adjacency_list_banner(input.head()) || input.head().starts_with("sep="))
    input.next_line();
  for (;;) {
    const std::string_view text = input.head_lines();
    const std::string_view start = trimmed(text);
    if (text.empty()) return;
    input.skip(start.empty() ? text.size() : kWholeLines({text.data(), start.data()}));
    if (start.empty()) continue;
    if (start[0] != '#' || (start.size() > 1 && !is_space(start[1]))) return;
    input.next_line();
  }
}

// The first lines that may hold more than one name, trimmed. Valid until the input is used again.
Lines lines_with_separators(Input& input) {
  for (;; input.extend_head()) {
    Lines lines;
    for (std::string_view text = input.head_lines(); !text.empty();) {
      const std::string_view line = trimmed(take_line(text));
      if (line.find_first_of(kSeparators) != line.npos && !line.starts_with("# "))
        lines.push_back(line);
    }
    if (!lines.empty() || input.head_is_all()) return lines;
  }
}

std::size_t count_with(const Lines& lines, char character) {
  return std::count_if(lines.begin(), lines.end(),
                       [&](std::string_view line) { return line.find(character) != line.npos; });
}

// A name may have any of the others in it, also that of a node alone.
char delimiter_of(const Lines& lines) {
  for (const char delimiter : kSeparators.substr(0, kSeparators.find(kSpaces)))
    if (3 * count_with(lines, delimiter) > lines.size()) return delimiter;
  if (count_with(lines, '\t') > 0)
    refuse(0,
           "a few rows have tabs and the others spaces; use one kind, and put quotes around a name "
           "with a space");
  return kSpaces;
}

struct FirstRow {
  std::vector<std::string> cells;
  std::uint64_t line;
  std::size_t end;  // In the head of the input.
};

std::vector<FirstRow> first_rows(Input& input, char delimiter) {
  constexpr std::size_t kMostRows = 256;
  for (;; input.extend_head()) {
    std::string text(input.head_lines());
    if (!input.head_is_all()) text.resize(whole_rows(text, delimiter));
    check_utf8(text, input.line());
    const std::size_t size = text.size();
    text.append(TextChunk::kPadding, '\n');
    std::vector<FirstRow> rows;
    Cells cells;
    RowReader reader({text.data(), size}, input.line(), delimiter);
    while (!reader.done() && rows.size() < kMostRows) {
      const std::uint64_t line = reader.line();
      if (reader.skip_comment(true)) continue;
      reader.read(cells);
      const auto end = static_cast<std::size_t>(reader.position() - text.data());
      if (!cells.empty()) rows.push_back({{cells.begin(), cells.end()}, line, end});
    }
    if (!rows.empty() || input.head_is_all()) return rows;
  }
}

// Lists are also written as "1: 2 3" or "ann<tab>bo,cy", which would give nodes of such names.
void refuse_other_separators(std::span<const FirstRow> rows) {
  std::set<std::string_view> nodes;
  for (const FirstRow& row : rows) nodes.insert(row.cells[0]);
  const auto has_colon = [](std::string_view node) { return node.ends_with(':'); };
  if (!rows.empty() && std::all_of(nodes.begin(), nodes.end(), has_colon))
    refuse(rows[0].line, "each row's node ends in a colon, as {} does; take the colons out",
           shown(rows[0].cells[0]));
  const auto is_separator = [](char c) {
    return kSeparators.find(c) != kSeparators.npos || c == '[' || c == ']' || c == '\'';
  };
  for (const FirstRow& row : rows) {
    const auto is_node = [&](std::string_view word) {
      return nodes.contains(word) || (is_plain_integer(word) && is_plain_integer(row.cells[0]));
    };
    for (const std::string& cell : row.cells) {
      std::string spaced = cell;
      std::replace_if(spaced.begin(), spaced.end(), is_separator, ' ');
      const std::vector<std::string_view> words = split_words(spaced);
      if (words.size() > 1 && std::all_of(words.begin(), words.end(), is_node))
        refuse(row.line, "{} looks like several nodes; put one kind of delimiter between all names",
               shown(cell));
    }
  }
}

// A row with spaces among rows with tabs would be one name.
void refuse_spaced_interactions(std::span<const FirstRow> rows) {
  std::set<std::string_view> types;
  for (const FirstRow& row : rows)
    if (row.cells.size() > 1) types.insert(row.cells[1]);
  for (const FirstRow& row : rows) {
    const std::vector<std::string_view> words = split_words(row.cells[0]);
    if (row.cells.size() == 1 && words.size() > 2 && types.contains(words[1]))
      refuse(row.line, "this row has spaces between its names, but others have tabs");
  }
}

GraphData read_rows(const Reading& reading, bool typed) {
  Input& input = reading.input;
  skip_first_lines(reading);
  const Lines lines = lines_with_separators(input);
  const char delimiter = !typed                        ? delimiter_of(lines)
                         : count_with(lines, '\t') > 0 ? '\t'
                                                       : kSpaces;
  const std::vector<FirstRow> rows = first_rows(input, delimiter);
  const bool header = reading.options.header == true && !rows.empty();
  const auto body = std::span(rows).subspan(header ? 1 : 0);
  if (header) input.skip(rows[0].end);
  if (typed) refuse_spaced_interactions(body);
  refuse_other_separators(body);
  return read_neighbor_rows(reading, delimiter, typed);
}

}  // namespace

bool has_adjacency_list_banner(std::string_view head) {
  return take_line(head).starts_with('#') && head.starts_with("# GMT ");
}

GraphData read_adjacency_list(const Reading& reading) { return read_rows(reading, false); }
GraphData read_sif(const Reading& reading) { return read_rows(reading, true); }

}  // namespace cutset::io
