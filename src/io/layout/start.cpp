// Where a table starts: after which titles, and with which header, if any.

#include "io/layout/steps.hpp"
#include "io/nodes/numbering.hpp"

namespace cutset::io {
namespace {

// What speaks for a row being a header, and for its being like the rest.
struct Signs {
  bool header = false;
  bool edge = false;

  Signs(const SampleRow& row, SampleRows rest, std::optional<Convention> only = {}) {
    // pandas and R leave the corner above the names of the rows empty.
    header = row[0].empty() && is_distinct(rest, 0) && !rest[0][0].empty() &&
             row.filled() + 1 == rest.back().width;
    if (header || rest.empty()) return;
    const std::set<std::string> stems = stems_of_words(rest);
    const SampleRows lower = rest.subspan(rest.size() / 2);  // Titles and a header may be above.
    for (std::size_t i = 0; i < std::min(row.cells.size(), kMostColumns); ++i) {
      if (is_missing(row[i]) || (only && i != only->source && i != only->target)) continue;
      const bool numbers =
          is_numeric(lower, i) && all_rows(lower, [&](auto& other) { return is_value(other[i]); });
      header |= numbers && !looks_numeric(row[i]);
      edge |= looks_numeric(row[i]) ? is_numeric(rest, i) : stems.contains(stem_of(row[i]));
    }
  }
  [[nodiscard]] bool clear_header() const { return header && !edge; }
};

// A pair such as x1 and x2 heads a table only above names of another kind.
bool is_conventional(const SampleRow& row, SampleRows rest, const ReadOptions& options) {
  if (is_sure_header(row, options)) return true;
  const auto ends = rest.empty() ? std::nullopt : convention_of(row);
  if (!ends) return false;
  const std::size_t values =
      count_rows(rest, [&](auto& other) { return is_value(other[ends->source]); });
  return !(looks_numeric(row[ends->source]) && 2 * values >= rest.size()) &&
         !Signs(row, rest, ends).edge;
}

// R's write.table gives the names of the rows no place in the header.
bool lacks_corner(const SampleRow& row, SampleRows rest, bool whole) {
  if (usual_width(rest) != row.width + 1 || row[0].empty()) return false;
  return (row.quoted && is_distinct(rest, 0) && all_rows(rest, std::mem_fn(&SampleRow::quoted))) ||
         heads_matrix(row, rest, whole);
}

void add_corner(Layout& layout) {
  SampleRow& header = layout.header;
  const SampleRows body = layout.body;
  if (!lacks_corner(header, body, layout.sample.whole)) {
    if (!is_distinct(body, 0) ||
        !all_rows(body, [&](auto& row) { return row.cells.size() == header.width + 1; }))
      return;
    if (!counts_up(body, 0) || body[0][0] != "1" || counts_up(body, 1))
      throw Doubt(
          header.line, "the header has one name too few",
          {{Option{"skip", static_cast<std::int64_t>(header.line)}, Option{"header", false}}});
  }
  header.cells.insert(header.cells.begin(), "");
  ++header.width;
}

bool is_title(const SampleRow& row, SampleRows rest, bool whole) {
  if (row.filled() < 2) return looks_numeric(row.cells.back()) || !recurs(row[0], rest);
  const Signs own(row, rest);
  if ((own.edge && !own.header) || lacks_corner(row, rest, whole)) return false;
  if (Signs(rest[0], rest.subspan(1)).clear_header() || row.cells.size() > usual_width(rest))
    return true;
  return own.header ? row.width != usual_width(rest)
                    : rest[0].after_gap && row.filled() != rest[0].filled();
}

Doubt doubt_first_row(const Layout& layout, const ReadOptions& options, const Message& perhaps) {
  const SampleRows rows = layout.body;
  const auto skip_to = [&](std::size_t i) {
    return Option{"skip", static_cast<std::int64_t>(rows[i].line - 1)};
  };
  std::vector<Advice> answers{{flag("header")}, {Option{"header", false}}};
  if (layout.titles > 0) answers[1].push_back(skip_to(0));
  for (std::size_t i = 1; !options.skip && i < std::min(rows.size(), kMostTitleRows); ++i)
    if ((i == 1 && rows.size() > 2) || (rows[i].after_gap && !rows[i - 1].after_gap) ||
        is_sure_header(rows[i], options))
      answers.push_back({skip_to(i)});
  return {rows[0].line, say("the first row may be {}, or an edge", perhaps), answers};
}

}  // namespace

void find_start(Layout& layout, const ReadOptions& options) {
  const Sample& sample = layout.sample;
  SampleRows rows = sample.rows;
  while (rows.size() > 1 && rows[0].line <= options.skip) rows = rows.subspan(1);
  const std::size_t width = layout.width = usual_width(layout.body = rows);
  const auto start_at = [&](std::size_t titles, bool header) {
    layout.body = rows.subspan((layout.titles = titles) + (header ? 1 : 0));
    if (header) layout.header = rows[titles];
    if (header) add_corner(layout);
    layout.width = header ? layout.header.width : usual_width(layout.body);
  };
  if (options.header == false) return;
  const std::size_t depth =
      options.skip || sample.declared ? 1 : std::min(rows.size(), kMostTitleRows);
  // SNAP and BioGRID put the header in a comment. "From A to B" has a word between its ends.
  for (const char delimiter : {sample.delimiter, kSpaces}) {
    const SampleRow row = split_last_comment(sample, delimiter);
    const Convention ends = convention_of(row).value_or(Convention{});
    if (row.width == width && (delimiter != kSpaces || ends.target == ends.source + 1) &&
        is_conventional(row, rows, options) &&
        (sample.declared || !is_sure_header(rows[0], options))) {
      layout.header = row;
      return;
    }
  }
  for (std::size_t i = 0; i < depth; ++i) {
    const SampleRows rest = rows.subspan(i + 1);
    if ((sample.delimiter == kSpaces && rows[i].width > width) ||
        !is_conventional(rows[i], rest, options))
      continue;
    const Convention ends = convention_of(rows[i]).value_or(Convention{});
    const auto has_nodes = [&](const SampleRow& row) {
      return recurs(row[ends.source], rest) || recurs(row[ends.target], rest);
    };
    if (i == 0 || options.header || rows[i].after_gap || rows[i - 1].filled() != rows[i].filled() ||
        count_rows(rows.first(i + 1), has_nodes) == 0)
      return start_at(i, true);
    if (ends.sure) throw doubt_first_row(layout, options, "a title");
  }
  std::size_t i = 0;
  while (i + 1 < depth && width > 1 && is_title(rows[i], rows.subspan(i + 1), sample.whole)) ++i;
  Signs signs(rows[i], rows.subspan(i + 1));
  if (heads_matrix(rows[i], rows.subspan(i + 1), sample.whole)) {
    signs.header = true;  // Unless it is the first row of a symmetric matrix, corner and all.
    signs.edge = !rows[i][0].empty() && is_value(rows[i][0]) && rows[i].width == width;
  }
  start_at(i, options.header || signs.clear_header());
  if (layout.has_header() || layout.body.size() < 2) return;
  layout.unproven = !signs.edge;
  if (signs.header || (layout.unproven && sample.whole))
    throw doubt_first_row(layout, options, "a header");
  if (rows[i].width != rows[i + 1].width && rows[i + 1].width == layout.width &&
      options.source.empty())
    throw doubt_first_row(layout, options, "a title");
}

void confirm_first_row(const Layout& layout, const ReadOptions& options, const Records* records) {
  if (layout.has_header() || options.header) return;
  if (layout.unproven && (records == nullptr || !first_ends_recur(*records)))
    throw doubt_first_row(layout, options, "a header");
  // "nodes edges", or "rows columns entries" as in Matrix Market.
  const SampleRow& row = layout.body[0];
  const std::int64_t edges =
      plain_integer(row[row[0] == row[1] && layout.width == 3 ? 2 : 1]).value_or(0);
  if (records != nullptr && edges > 2 && count_records(*records) == edges + EdgeId{1} &&
      numbered_within(*records, plain_integer(row[0]).value_or(0)))
    throw doubt_first_row(
        layout, options,
        say("the counts of nodes and edges, as in METIS (see {})", Option{"format"}));
}

Layout decide_layout(const Sample& sample, const ReadOptions& options) {
  Layout layout{sample};
  find_start(layout, options);
  find_matrix(layout, options);
  if (layout.matrix) return layout;
  find_direction(layout, options);
  find_roles(layout, options);
  // Units, or a second line of the header.
  const auto numbers = [&](auto& row) {
    return looks_numeric(row[layout.source]) + looks_numeric(row[layout.target]);
  };
  const SampleRows body = layout.body;
  if (!options.header && !sample.declared && body.size() > 3 && numbers(body[0]) == 0 &&
      !body[0][layout.source].empty() &&
      all_rows(body.subspan(1), [&](auto& row) { return numbers(row) == 2; }))
    throw Doubt(body[0].line, "the row may be part of the header, or an edge",
                {{Option{"skip", static_cast<std::int64_t>(body[0].line)}},
                 {Option{"header", layout.has_header()}}});
  return layout;
}

}  // namespace cutset::io
