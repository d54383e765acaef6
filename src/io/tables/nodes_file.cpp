#include "io/tables/nodes_file.hpp"

#include <algorithm>

#include "base/wording.hpp"
#include "io/nodes/make_names.hpp"
#include "io/tables/numbers.hpp"

namespace cutset::io {
namespace {

bool is_usual_header(const SampleRow& row) {
  return std::ranges::any_of(
      row.cells, [](const std::string& cell) { return rank_as_ids(cell) != kNoColumn; });
}

// Such as hashtags, which look like comments.
bool has_marked_names(const Graph& graph) {
  for (NodeId u = 0; u < graph.nodes() && !graph.names().are_integers(); ++u)
    if (graph.names().text(u).find_first_of("#%") == 0) return true;
  return false;
}

std::string without_digits(std::string_view text) {
  std::string rest(text);
  std::erase_if(rest, is_digit);
  return rest;
}

bool is_no_number(std::string_view cell) { return is_one_of(cell, "NA NaN nan #N/A"); }

// R's NA is no value among numbers, and a decimal comma becomes the point that outputs need.
Names with_plain_numbers(Names cells, NodeId rows, TableNumbers numbers, const Context& context) {
  const auto is_blank = [&](NodeId row) {
    return cells.text(row).empty() || is_no_number(cells.text(row));
  };
  bool any_number = false;
  bool changes = false;
  for (NodeId row = 0; row < rows; ++row) {
    const std::string_view cell = cells.text(row);
    if (!is_blank(row) && !looks_numeric(cell)) return cells;
    numbers.observe(cell);
    any_number |= !is_blank(row);
    changes |= is_no_number(cell) || cell.find(',') != cell.npos;
  }
  if (!any_number || !changes) return cells;
  const auto add = [&](NodeId row, Text& text) {
    if (is_blank(row)) return;
    const std::string_view cell = cells.text(row);
    cell.find(',') == cell.npos ? text.add(cell) : text.add(numbers.parse(cell, 0));
  };
  try {
    return format_names(rows, add, context);
  } catch (const BadRecord&) {
    return cells;
  }
}

class NodeListReader {
 public:
  NodeListReader(const Reading& reading, const Graph& graph, const NodeIndex& index)
      : reading_(reading),
        graph_(graph),
        index_(index),
        sample_(sample_table(reading.input, [](const SampleRow& row) {
          return row.width > 1 && is_usual_header(row);
        })) {}

  NodeList read() {
    if (is_bare_list()) take_whole_lines();
    skip_titles();
    read_rows();
    if (lines_.empty()) refuse(0, "the file has no rows");

    NodeList list;
    const std::string& choice = reading_.options.node_column;
    std::optional<SampleRow> header;
    if (has_header()) {
      header = rows_[0];
      // R's write.table gives the row names no place in the header.
      if (columns_.size() == header->width + 1) header->cells.insert(header->cells.begin(), "");
      header->cells.resize(columns_.size());
      list.titles = header->cells;
    }
    if (!choice.empty())
      list.chosen =
          chosen_column(header ? &*header : nullptr, columns_.size(), "node_column", choice);
    list.lines.assign(lines_.begin() + (header ? 1 : 0), lines_.end());
    list.rows = static_cast<NodeId>(list.lines.size());
    for (auto& [text, ends] : columns_) {
      ends.resize(lines_.size() + 1, text.size());
      if (header) ends.erase(ends.begin());
      list.columns.push_back(Names::texts(std::move(text), std::move(ends)));
    }
    for (std::size_t column = 0; column < columns_.size(); ++column)
      if (column != list.chosen && !holds_nodes(column))
        list.columns[column] =
            with_plain_numbers(std::move(list.columns[column]), list.rows,
                               {sample_.delimiter, reading_.options.decimal}, reading_.context);
    return list;
  }

 private:
  struct Column {
    std::string text;
    Array<std::uint64_t> ends = {0};
  };

  [[nodiscard]] bool is_node(std::string_view cell) const {
    return index_.find(without_guard(cell), false) != kNoNode ||
           index_.find(without_guard(cell), true) != kNoNode;
  }
  [[nodiscard]] std::size_t count_nodes(std::size_t column) const {
    return std::ranges::count_if(rows_, [&](const SampleRow& row) { return is_node(row[column]); });
  }
  [[nodiscard]] bool holds_nodes(std::size_t column) const {
    return 2 * count_nodes(column) > std::min<std::size_t>(rows_.size() - 1, graph_.nodes());
  }
  [[nodiscard]] std::string_view line_of(const SampleRow& row) const {
    return row.width == 1 ? row[0]
                          : trimmed(reading_.input.head().substr(row.begin, row.end - row.begin));
  }

  // Names such as "Ann Lee" are not two columns.
  [[nodiscard]] bool is_bare_list() const {
    const std::size_t known =
        std::ranges::count_if(rows_, [&](const SampleRow& row) { return is_node(line_of(row)); });
    for (std::size_t column = 0, width = usual_width(rows_); column < width; ++column)
      if (count_nodes(column) > known) return false;
    return sample_.delimiter == kSpaces
               ? rows_.empty() || rows_[0].width == 1 || !is_usual_header(rows_[0])
               : known > 0;
  }

  void take_whole_lines() {
    for (SampleRow& row : sample_.rows) {
      row.cells = {std::string(line_of(row))};
      row.width = 1;
    }
    sample_.delimiter = '\t';
  }

  // What stands above a usual header, or alone above a wider table, and has no node.
  void skip_titles() {
    const SampleRows top = rows_.first(std::min(rows_.size(), kMostTitleRows));
    const auto has_node = [&](const SampleRow& row) {
      return std::ranges::any_of(row.cells, [&](const std::string& cell) { return is_node(cell); });
    };
    const std::size_t least = std::min<std::size_t>(usual_width(rows_), 2);
    const auto starts = [&](const SampleRow& row) {
      return has_node(row) || row.cells.size() >= least;
    };
    auto first = std::ranges::find_if(top, [&](const SampleRow& row) {
      return has_node(row) || (starts(row) && is_usual_header(row));
    });
    if (first == top.end() || !is_usual_header(*first) || has_node(*first))
      first = std::ranges::find_if(top, starts);
    if (first == top.begin() || first == top.end() || has_node(*first)) return;
    reading_.input.skip(first[-1].end);
    rows_ = rows_.subspan(first - top.begin());
  }

  void read_rows() {
    constexpr std::size_t kMostColumns = 10001;
    const std::size_t width = rows_.empty() ? 1 : std::max(rows_[0].width, usual_width(rows_));
    if (width > kMostColumns)
      refuse(rows_[0].line, "the nodes have over {} attributes, the limit", kMostColumns - 1);
    columns_.resize(width);
    const char delimiter = sample_.delimiter;
    const auto whole = [&](std::string_view text) { return whole_rows(text, delimiter); };
    const bool marked = has_marked_names(graph_);
    const bool numbered = sample_.numbered && holds_nodes(0);  // Else a row may start with #N/A.
    Cells cells;
    for (TextChunk chunk; reading_.input.next(chunk, whole);) {
      check_utf8(chunk.text, chunk.first_line);
      for (RowReader reader(chunk.text, chunk.first_line, delimiter); !reader.done();) {
        const std::uint64_t line = reader.line();
        const std::string_view text = trimmed(reader.peek_line());
        const bool may_be_name = marked && text.size() > 1 && !is_space(text[1]);
        if (!may_be_name && reader.skip_comment(!numbered)) continue;
        reader.read(cells);
        if (cells.empty()) continue;
        add_row(cells, line);
        if (top_.size() < kSampleRows)
          top_.push_back({{cells.begin(), cells.end()}, reader.width(), line});
      }
    }
    rows_ = top_;
  }

  void add_row(const Cells& cells, std::uint64_t line) {
    if (cells.size() > columns_.size())
      refuse(line, "the row has {} where the table has {}", counted(cells.size(), "column"),
             columns_.size());
    if (lines_.size() == kMaxNodes) refuse(line, "a graph has at most {} nodes", kMaxNodes);
    for (std::size_t column = 0; column < cells.size(); ++column) {
      auto& [text, ends] = columns_[column];
      ends.resize(lines_.size() + 1, text.size());
      ends.push_back(text.append(without_guard(cells[column])).size());
    }
    lines_.push_back(line);
  }

  [[nodiscard]] bool has_header() const {
    const SampleRow& first = rows_[0];
    const SampleRows rest = rows_.subspan(1);
    const std::string& choice = reading_.options.node_column;
    std::size_t ids = 0;
    for (std::size_t column = 1; column < columns_.size(); ++column)
      if (count_nodes(column) > count_nodes(ids)) ids = column;
    const auto is_like_first = [&](std::size_t column, const auto& form) {
      return std::ranges::any_of(
          rest, [&](const SampleRow& row) { return form(row[column]) == form(first[column]); });
    };

    if (!choice.empty() && !is_plain_integer(choice)) return true;
    if (is_node(first[ids])) return is_usual_header(first) && is_like_first(ids, std::identity());
    // R and pandas give the names of the rows no title.
    const auto is_wider = [&](const SampleRow& row) { return row.width == first.width + 1; };
    if (first[0].empty() || (!rest.empty() && std::ranges::all_of(rest, is_wider))) return true;
    if (is_usual_header(first) || first.cells == std::vector<std::string>{"x"}) return true;
    for (std::size_t column = 0; column < columns_.size(); ++column)
      if (is_numeric(rest, column) && !first[column].empty() && !is_no_number(first[column]) &&
          !looks_numeric(first[column]))
        return true;
    // No id is a node, so the rows can only be in node order.
    if (count_nodes(ids) == 0 && choice.empty())
      return columns_.size() > 1 ? lines_.size() != graph_.nodes()
                                 : lines_.size() == graph_.nodes() + 1;
    if (!choice.empty() || is_like_first(ids, without_digits)) return false;
    for (std::size_t column = 0; column < columns_.size(); ++column)
      if (!first[column].empty() && is_like_first(column, std::identity())) return false;
    refuse(first.line,
           "{} may be a title or a node without edges; use {} for a title, or {} for a node",
           shown(first[ids]), Option{"node_column", std::string(first[ids])},
           Option{"node_column", std::to_string(ids + 1)});
  }

  const Reading& reading_;
  const Graph& graph_;
  const NodeIndex& index_;
  Sample sample_;
  std::vector<SampleRow> top_;  // The first rows as they were read.
  SampleRows rows_ = sample_.rows;
  std::vector<Column> columns_;
  std::vector<std::uint64_t> lines_;
};

}  // namespace

NodeList read_node_list(const Reading& reading, const Graph& graph, const NodeIndex& index) {
  return NodeListReader(reading, graph, index).read();
}

}  // namespace cutset::io
