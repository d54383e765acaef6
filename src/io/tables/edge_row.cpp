#include "io/tables/edge_row.hpp"

#include "base/wording.hpp"

namespace cutset::io {
namespace {

EndNames cytoscape_ends(std::string_view cell, std::uint64_t line) {
  const std::size_t open = cell.find(" (");
  const std::size_t close = cell.find(") ", open);
  if (close == cell.npos || cell.find(") ", close + 1) != cell.npos)
    refuse(line, "{} is not of the one form 'A (interaction) B'; name two columns with {} and {}",
           shown(cell), Option{"source"}, Option{"target"});
  return {cell.substr(0, open), cell.substr(close + 2)};
}

bool names_all_columns(const ReadOptions& options) {
  return !options.source.empty() && !options.target.empty() &&
         (options.unweighted || !options.weight.empty());
}

// The keys of networkx's {'weight': 2, 'since': 1990}, in the order of first appearance.
std::vector<std::string> dictionary_keys(SampleRows rows, std::size_t column) {
  std::vector<std::string> keys;
  for (const SampleRow& row : rows) {
    const std::string_view text = row[column];
    for (std::size_t end = text.find("':", 1); end != text.npos; end = text.find("':", end + 1)) {
      const std::size_t start = text.rfind('\'', end - 1) + 1;
      const std::string_view key = text.substr(start, end - start);
      if (std::find(keys.begin(), keys.end(), key) == keys.end()) keys.emplace_back(key);
    }
  }
  return keys;
}

// A later row than those of the sample may be the first with a weight.
Message describe_keys(const Layout& layout, const ReadOptions& options, GraphData& data) {
  const std::string wanted = options.weight.empty() ? "weight" : options.weight;
  std::vector<std::string> keys = dictionary_keys(layout.body, layout.weight);
  const auto is_wanted = [&](const std::string& key) {
    return lowercase(key) == lowercase(wanted);
  };
  const bool found = std::erase_if(keys, is_wanted) > 0;
  Message text =
      found || !layout.sample.whole ? ", with weights from any key " + shown(wanted) : "";
  if (keys.empty()) return text;
  data.unread.push_back("the edges' " + shown(keys));
  return text += say(". Not used: {}{}", shown(keys),
                     found ? "" : say("; {} takes the weights from a key", Option{"weight"}));
}

// pandas writes integers as 2.0 in a column that once had a gap.
void note_decimal_names(const Layout& layout, Notes& notes) {
  std::string_view decimal;
  bool integers = false;
  for (const SampleRow& row : layout.body) {
    for (const std::string_view cell : {row[layout.source], row[layout.target]}) {
      integers |= is_plain_integer(cell);
      if (decimal.empty() && cell.ends_with(".0") &&
          is_plain_integer(cell.substr(0, cell.size() - 2)))
        decimal = cell;
    }
  }
  if (integers && !decimal.empty())
    notes.push_back(say("Names are text, so {} is not the same node as {}.", shown(decimal),
                        shown(decimal.substr(0, decimal.size() - 2))));
}

}  // namespace

std::optional<EndNames> ends_of(const Cells& cells, const Layout& layout,
                                const ReadOptions& options, std::uint64_t line) {
  const char delimiter = layout.sample.delimiter;
  if (cells.size() > layout.width && layout.konect.empty() && !names_all_columns(options))
    refuse(line,
           "the row has {} where the table has {}; a name with a {} in it needs quotes. If further "
           "columns do not matter, give {}, {} and {} or {}; for lists of neighbours, {}",
           counted(cells.size(), "column"), layout.width,
           delimiter == kSpaces ? "space"
           : delimiter == '\t'  ? "tab"
                                : shown({&delimiter, 1}),
           Option{"source"}, Option{"target"}, Option{"weight"}, Option{"unweighted"},
           Option{"format", "adjlist"});
  const auto cell = [&](std::size_t column) { return column < cells.size() ? cells[column] : ""; };
  EndNames ends(cell(layout.source), cell(layout.target));
  if (ends.first.empty() && ends.second.empty()) return {};
  if (layout.source == layout.target) ends = cytoscape_ends(ends.first, line);
  if (ends.first.empty() || ends.second.empty())
    refuse(line, "the row has no {} node", ends.first.empty() ? "source" : "target");
  return ends;
}

TableNumbers numbers_of(const Layout& layout, const ReadOptions& options) {
  TableNumbers numbers(layout.sample.delimiter, options.decimal);
  for (const SampleRow& row : layout.body) {
    numbers.observe(row[layout.weight]);
    for (std::size_t i = layout.first_value; layout.matrix && i < row.cells.size(); ++i)
      numbers.observe(row[i]);
  }
  return numbers;
}

std::string try_edges(const Layout& layout, const ReadOptions& options) {
  const TableNumbers numbers = numbers_of(layout, options);
  const bool weighted = layout.weight != kNoColumn && !layout.sample.has_dictionaries();
  std::string first;
  for (const SampleRow& row : layout.body) {
    const auto ends = ends_of({row.cells.begin(), row.cells.end()}, layout, options, row.line);
    if (!ends) continue;
    const double weight =
        weighted ? checked_weight(numbers.parse(row[layout.weight], row.line), options, row.line)
                 : 1;
    if (first.empty())
      first = fmt::format("the first {} joins {} and {}{}{}",
                          options.directed == true ? "arc" : "edge", shown(ends->first),
                          shown(ends->second), options.two_mode ? ", of two kinds" : "",
                          weighted ? fmt::format(", with weight {}", weight) : "");
  }
  return first;
}

void describe_columns(const Layout& layout, const ReadOptions& options, GraphData& data) {
  Message note = fmt::format(
      "{} {} {}", layout.has_header() ? "Edges join" : "The table has no header; edges join",
      layout.source == layout.target ? "the two nodes in"
                                     : column_name(layout.header, layout.source) + " and",
      column_name(layout.header, layout.target));
  if (layout.weight != kNoColumn)
    note += layout.sample.has_dictionaries()
                ? describe_keys(layout, options, data)
                : ", with weights from " + column_name(layout.header, layout.weight);
  constexpr std::size_t kMostListed = 8;
  std::size_t unused = 0;
  for (std::size_t i = 0; i < layout.width; ++i) {
    const bool is_empty =
        all_rows(layout.body, [&](const SampleRow& row) { return row[i].empty(); });
    if (i == layout.source || i == layout.target || i == layout.weight || i == layout.type ||
        is_empty || (i == 0 && layout.has_header() && layout.header[0].empty()) ||
        ++unused > kMostListed)
      continue;
    note += (unused == 1 ? ". Not used: " : ", ") + column_name(layout.header, i);
    data.unread.push_back(column_name(layout.header, i) + " of the table");
  }
  if (unused > kMostListed)
    note += ", " + data.unread.emplace_back(counted(unused - kMostListed, "more column"));
  data.notes.push_back(note += ".");
  note_decimal_names(layout, data.notes);
}

}  // namespace cutset::io
