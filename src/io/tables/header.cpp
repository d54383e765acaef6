#include "io/tables/header.hpp"

#include <algorithm>
#include <array>

#include "graph/records.hpp"
#include "io/tables/first_row.hpp"

namespace cutset::io {
namespace {

using Ends = std::optional<std::pair<std::size_t, std::size_t>>;
using KeyPair = std::pair<std::string_view, std::string_view>;

constexpr std::array<KeyPair, 5> kUsualEnds{{{"source", "target destination dest"},
                                             {"from", "to"},
                                             {"src", "dst dest tgt trg target"},
                                             {"origin", "destination dest target"},
                                             {"sender", "receiver recipient"}}};
constexpr std::array<KeyPair, 8> kShortEnds{{{"u", "v"},
                                             {"i", "j"},
                                             {"x", "y"},
                                             {"s", "t"},
                                             {"row", "col column"},
                                             {"tail", "head"},
                                             {"start", "end"},
                                             {"source", "sink"}}};
// What columns of nodes are called, and nodes seldom are.
constexpr std::string_view kRoles =
    "node nodeid vertex id name v x var col column field item user userid person author actor "
    "character gene protein word term city airport page paper account member friend follower "
    "followee following ego alter parent child caller callee citing cited bait prey interactor";

// "from_node_id" and "Source Name" are from and source.
std::string without_affixes(const std::string& cell) {
  std::string key = column_key(cell);
  for (const std::string_view affix : {"id", "name", "label", "node", "vertex"}) {
    if (key.size() > affix.size() && key.ends_with(affix)) key.resize(key.size() - affix.size());
    if (key.size() > affix.size() && key.starts_with(affix)) key.erase(0, affix.size());
  }
  return key;
}

Ends find_pair(const SampleRow& header, std::span<const KeyPair> pairs) {
  for (const auto& [source, target] : pairs) {
    const std::pair ends(find_column(header, source), find_column(header, target));
    if (ends.first != kNoColumn && ends.second != kNoColumn) return ends;
  }
  return {};
}

bool recurs(std::string_view name, SampleRows rows) {
  return !name.empty() && std::any_of(rows.begin(), rows.end(), [&](const SampleRow& row) {
    return std::find(row.cells.begin(), row.cells.end(), name) != row.cells.end();
  });
}

// Words above numbers, or the 0, 1, 2 that pandas puts above words.
bool differs_in_type(const SampleRow& first, SampleRows rest, std::size_t margin) {
  if (recurs(first[margin], rest) && !looks_numeric(first[margin])) return false;
  if (recurs(first[margin + 1], rest) && !looks_numeric(first[margin + 1])) return false;
  const auto word_above_numbers = [&](std::size_t column) {
    return !first[column].empty() && !looks_numeric(first[column]) &&
           !is_one_of(column_key(first[column]), "na null none") && is_numeric(rest, column);
  };
  if (word_above_numbers(margin) && word_above_numbers(margin + 1)) return true;
  if (first[0] == "0" && first[1] == "1" && (first[2] == "2" || first[2].empty()))
    return !rest.empty() && !is_numeric(rest, 0) && !is_numeric(rest, 1) &&
           !recurs("0", rest.first(1));
  if (looks_numeric(first[margin]) || looks_numeric(first[margin + 1])) return false;
  for (std::size_t column = margin + 2; column < first.cells.size(); ++column)
    if (word_above_numbers(column)) return true;
  return false;
}

// Empty columns to the left of the table.
std::size_t margin_of(SampleRows rows) {
  std::size_t margin = kNoColumn;
  for (const SampleRow& row : rows) {
    const auto is_filled = [](const std::string& cell) { return !cell.empty(); };
    margin = std::min<std::size_t>(
        margin, std::find_if(row.cells.begin(), row.cells.end(), is_filled) - row.cells.begin());
  }
  return rows.empty() ? 0 : margin;
}

bool is_unusual_header(const SampleRow& first, SampleRows rest) {
  const std::size_t margin = margin_of(rest);
  // The corner above the row numbers is empty for pandas, and absent for R.
  if (!rest.empty() && counts_up(rest, margin) && usual_width(rest) > 2 &&
      (first[margin].empty() ||
       (first.width + 1 == rest[0].cells.size() && !looks_numeric(first[0]))))
    return true;
  if (const std::size_t weight = find_column(first, kWeightKeys);
      weight != kNoColumn && (weight >= 2 || is_numeric(rest, weight)))
    return true;
  if (differs_in_type(first, rest, margin)) return true;
  const Ends short_ends = find_pair(first, kShortEnds);
  const std::size_t left = margin + (is_row_id(first[margin]) && is_role(first[margin + 2]));
  const auto [source, target] = short_ends.value_or(std::pair(left, left + 1));
  return (short_ends || (is_role(first[source]) && is_role(first[target]))) &&
         (!rest.empty() || first[source].size() > 2) && !has_kin(first[source], rest) &&
         !has_kin(first[target], rest);
}

// SNAP and NumPy put the header in a comment.
std::optional<SampleRow> commented_header(const Sample& sample, const ReadOptions& options) {
  if (sample.comments.empty()) return {};
  std::string text = sample.comments.back();
  text.erase(0, text.find_first_not_of("#% "));
  const std::size_t length = text.append(1, '\n').size();
  text.append(TextChunk::kPadding, '\n');
  for (const char delimiter : {sample.delimiter, kSpaces}) {
    RowReader reader({text.data(), length}, 0, delimiter);
    Cells cells;
    if (!reader.try_read(cells)) continue;
    const SampleRow row{{cells.begin(), cells.end()}, cells.size(), sample.rows[0].line - 1};
    // A sentence such as "from A to B" does not start with both.
    if (row.width == usual_width(sample.rows) && is_edge_header(row, options) &&
        usual_ends(row).value_or(std::pair(0, 1)).second == 1)
      return row;
  }
  return {};
}

// Whether a row above the header could as well be an edge.
bool looks_like_edge(const SampleRow& row, const SampleRow& header, SampleRows body) {
  const auto [source, target] = usual_ends(header).value_or(std::pair(0, 1));
  return !header.after_gap && row.filled() == header.filled() &&
         (recurs(row[source], body) || recurs(row[target], body));
}

}  // namespace

bool is_role(std::string_view cell) {
  const std::string key = column_key(cell);
  return is_one_of(key, kRoles) || is_one_of(without_affixes(key), kRoles) ||
         (key.size() > 1 && is_one_of(std::string_view(key).substr(key.size() - 1), "1 2 a b") &&
          is_one_of(key.substr(0, key.size() - 1), kRoles));
}

bool is_row_id(std::string_view cell) {
  const std::string key = column_key(cell);
  return is_one_of(key, kRowNumberKeys) || (key.ends_with("id") && !is_role(key));
}

Ends usual_ends(const SampleRow& header) {
  if (const Ends ends = find_pair(header, kUsualEnds)) return ends;
  SampleRow stems = header;
  std::transform(stems.cells.begin(), stems.cells.end(), stems.cells.begin(), without_affixes);
  return find_pair(stems, kUsualEnds);
}

Ends paired_ends(const SampleRow& header) {
  for (std::size_t i = 0; i < std::min(header.cells.size(), kMostTitleRows); ++i) {
    std::string key = column_key(header[i]);
    if (key.size() < 2 || (key.back() != '1' && key.back() != 'a')) continue;
    ++key.back();
    if (const std::size_t second = find_column(header, key); second != kNoColumn)
      return std::pair(i, second);
  }
  return find_pair(header, kShortEnds);
}

std::size_t cytoscape_column(const SampleRow& header) {
  if (find_column(header, "interaction sharedinteraction") == kNoColumn) return kNoColumn;
  return find_column(header, "name sharedname");
}

bool is_edge_header(const SampleRow& row, const ReadOptions& options) {
  if (row.cells.size() < 2) return false;
  bool named = false;
  bool all_found = true;
  for (const std::string* choice : {&options.source, &options.target, &options.weight}) {
    if (choice->empty() || is_plain_integer(*choice)) continue;
    named = true;
    all_found &= std::any_of(row.cells.begin(), row.cells.end(), [&](const std::string& cell) {
      return lowercase(cell) == lowercase(*choice);
    });
  }
  return (named && all_found) || usual_ends(row) || cytoscape_column(row) != kNoColumn;
}

TableStart find_start(const Sample& sample, const ReadOptions& options) {
  const SampleRows rows = sample.rows;
  if (options.header == false) return {.body = rows};
  if (sample.declared) return {0, commented_header(sample, options), rows};
  const std::size_t depth = std::min(rows.size(), kMostTitleRows);
  for (std::size_t i = 0; i < depth; ++i) {
    if (!is_edge_header(rows[i], options)) continue;
    if (i > 0 && !options.header && looks_like_edge(rows[i - 1], rows[i], rows.subspan(i + 1)))
      refuse(rows[i].line,
             "this row looks like a header, but the one above it like an edge; use "
             "--header to start here, or --no-header if all rows are edges");
    return {i, rows[i], rows.subspan(i + 1)};
  }

  std::size_t titles = 0;
  const bool has_pairs =
      std::any_of(rows.begin(), rows.end(), [](const SampleRow& row) { return row.filled() > 1; });
  const auto is_title = [&](std::size_t i) {
    const SampleRows rest = rows.subspan(i + 1);
    if (rest.empty() || !has_pairs || recurs(rows[i][0], rest)) return false;
    if (rows[i].filled() < 2) return !looks_numeric(rows[i][margin_of(rows.subspan(i, 1))]);
    return !looks_numeric(rows[i][0]) && rest[0].after_gap && rows[i].filled() != rest[0].filled();
  };
  while (titles < depth && is_title(titles)) ++titles;
  const SampleRows rest = rows.subspan(titles + 1);
  if (const auto header = commented_header(sample, options))
    return {titles, header, rows.subspan(titles)};
  if (options.header || is_unusual_header(rows[titles], rest)) return {titles, rows[titles], rest};
  if (lowercase(rows[titles][0]) == "node_1" && lowercase(rows[titles][1]) == "node_2" &&
      !looks_numeric(rows[titles][2]))
    refuse(
        rows[titles].line,
        "'node_1' and 'node_2' may be a header or an edge; say which with --header or --no-header");
  return {titles, {}, rows.subspan(titles)};
}

}  // namespace cutset::io
