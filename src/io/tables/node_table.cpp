#include "io/tables/node_table.hpp"

#include <algorithm>

#include "base/wording.hpp"
#include "graph/records.hpp"
#include "io/tables/node_values.hpp"

namespace cutset::io {
namespace {

constexpr std::string_view kNodeKeys = "node nodeid id name vertex nodename nodes sharedname label";

class NodeTableReader {
 public:
  NodeTableReader(Input& input, const Graph& graph, const ValueKind& kind,
                  const ReadOptions& options, bool partial)
      : input_(input),
        graph_(graph),
        kind_(kind),
        options_(options),
        sample_(sample_table(input, [&](const SampleRow& row) { return is_header(row); })),
        body_(sample_.rows),
        by_name_(graph, false),
        by_label_(graph, true),
        values_{graph, kind, partial} {}

  NodeValues read() {
    if (body_.empty() && graph_.nodes() > 0) refuse(0, "the file has no rows");
    values_.delimiter = sample_.delimiter;
    if (has_columns()) {
      find_header();
      find_columns();
      read_rows();
    } else {
      read_lines();
    }
    values_.check_complete(input_.line() - 1);
    return std::move(values_);
  }

 private:
  [[nodiscard]] std::size_t value_column_of(const SampleRow& row) const {
    if (&kind_ != &kParts || options_.part_column.empty()) return find_column(row, kind_.keys);
    return find_column(row, column_key(options_.part_column));
  }

  [[nodiscard]] bool is_header(const SampleRow& row) const {
    const std::size_t node = find_column(row, kNodeKeys);
    return node != kNoColumn && value_column_of(row) != kNoColumn && value_column_of(row) != node;
  }

  // Labels such as "machine learning", or weights such as 1,5, are not two columns.
  bool has_columns() {
    if (usual_width(body_) < 2) return false;
    if (std::any_of(body_.begin(), body_.end(),
                    [&](const SampleRow& row) { return is_header(row); }))
      return true;
    if (sample_.delimiter != kSpaces && &kind_ == &kParts) return true;
    return 2 * std::max(by_name_.count_known(body_, 0), by_name_.count_known(body_, 1)) >=
               body_.size() - 1 ||
           (graph_.data().labels && 2 * by_label_.count_known(body_, 0) >= body_.size() - 1) ||
           sample_.delimiter == ';' || sample_.delimiter == '\t' ||
           !looks_numeric(body_.back()[0]) != !looks_numeric(body_.back()[1]);
  }

  void find_header() {
    const SampleRows top = body_.first(std::min(body_.size(), kMostTitleRows));
    auto row = std::find_if(top.begin(), top.end(),
                            [&](const SampleRow& each) { return is_header(each); });
    bool found = row != top.end();
    if (!found) {
      row = std::find_if(top.begin(), top.end() - 1,
                         [](const SampleRow& each) { return each.cells.size() > 1; });
      const SampleRows rest = body_.subspan(row - top.begin() + 1);
      const auto is_node = [&](const std::string& cell) {
        return finder(rest, 0).count_known({&*row, 1}, &cell - row->cells.data()) > 0;
      };
      const auto shares_value = [&](const SampleRow& other) {
        return other.cells.back() == row->cells.back();
      };
      found = (*row)[0].empty() || (!is_node(row->cells[0]) && !looks_numeric(row->cells.back()) &&
                                    std::none_of(rest.begin(), rest.end(), shares_value));
    }
    const std::size_t index = row - top.begin();
    if (found) header_ = *row;
    if (found || index > 0) input_.skip(body_[found ? index : index - 1].end);
    body_ = body_.subspan(index + found);
    // R's write.table gives the row names no place in the header.
    if (header_ && !body_.empty() && body_[0].cells.size() == header_->width + 1) {
      header_->cells.insert(header_->cells.begin(), "");
      ++header_->width;
    }
  }

  NodeFinder& finder(SampleRows rows, std::size_t column) {
    const bool by_label = graph_.data().labels &&
                          by_label_.count_known(rows, column) > by_name_.count_known(rows, column);
    return by_label ? by_label_ : by_name_;
  }

  void find_columns() {
    width_ = header_ ? header_->width : usual_width(body_);
    std::vector<std::size_t> columns;
    for (std::size_t column = 0; column < width_; ++column)
      if (std::any_of(body_.begin(), body_.end(),
                      [&](const SampleRow& row) { return !row[column].empty(); }))
        columns.push_back(column);
    if (columns.size() > 2 && (!header_ || (*header_)[columns[0]].empty()) &&
        counts_up(body_, columns[0]) && (header_ || !is_numeric(body_, columns[1])))
      columns.erase(columns.begin());
    if (columns.size() < 2) columns = {0, 1};

    if (header_) value_column_ = value_column_of(*header_);
    if (&kind_ == &kParts && !options_.part_column.empty() &&
        (value_column_ == kNoColumn && columns.size() > 2))
      value_column_ = chosen_column(header_ ? &*header_ : nullptr, width_, "--part-column",
                                    options_.part_column);

    if (value_column_ == columns[0] && columns.size() == 2 && header_ &&
        find_column(*header_, kNodeKeys) != columns[1])
      value_column_ = kNoColumn;  // As in "label,score".
    std::erase(columns, value_column_);
    choose_node_column(columns);
    std::erase(columns, node_column_);
    if (value_column_ != kNoColumn) return;
    if (columns.size() != 1)
      refuse(header_ ? header_->line : body_[0].line,
             "it is not clear which column holds the {}; {}", kind_.noun, kind_.advice);
    value_column_ = columns[0];
  }

  // The first column, unless the header names others that have more of the graph's nodes.
  void choose_node_column(const std::vector<std::size_t>& columns) {
    std::vector<std::size_t> candidates;
    for (const std::string_view key : split_words(kNodeKeys))
      if (const std::size_t column = header_ ? find_column(*header_, key) : kNoColumn;
          column != kNoColumn && column != value_column_)
        candidates.push_back(column);
    candidates.push_back(columns[0]);
    const auto known = [&](std::size_t column) {
      return finder(body_, column).count_known(body_, column);
    };
    node_column_ =
        *std::max_element(candidates.begin(), candidates.end(),
                          [&](std::size_t a, std::size_t b) { return known(a) < known(b); });
  }

  void read_rows() {
    NodeFinder& nodes = finder(body_, node_column_);
    Cells cells;
    const auto whole = [&](std::string_view text) { return whole_rows(text, sample_.delimiter); };
    for (TextChunk chunk; input_.next(chunk, whole);) {
      check_utf8(chunk.text, chunk.first_line);
      for (RowReader reader(chunk.text, chunk.first_line, sample_.delimiter); !reader.done();) {
        const std::uint64_t line = reader.line();
        if (reader.skip_comment(!sample_.numbered)) continue;
        reader.read(cells);
        if (cells.empty()) continue;
        if (cells.size() > width_)
          refuse(line, "the row has {} where the table has {}", counted(cells.size(), "column"),
                 width_);
        cells.resize(std::max({width_, node_column_ + 1, value_column_ + 1}));
        const bool raw = sample_.delimiter == kSpaces;
        const std::string_view name =
            raw ? cells[node_column_] : without_guard(cells[node_column_]);
        values_.take(nodes.find(name), name, cells[value_column_], line);
      }
    }
  }

  void read_lines() {
    // A header is a word above numbers, or one line too many that no other is like.
    const auto is_title = [&](std::size_t i) {
      const SampleRows rest = body_.subspan(i + 1);
      const auto is_same = [&](const SampleRow& row) { return row.cells == body_[i].cells; };
      const auto is_word = [](const SampleRow& row) { return !looks_numeric(row[0]); };
      return is_word(body_[i]) && !rest.empty() &&
             std::none_of(rest.begin(), rest.end(), is_same) &&
             (sample_.whole
                  ? rest.size() >= graph_.nodes() || value_column_of(body_[i]) != kNoColumn
                  : value_column_of(body_[i]) != kNoColumn || body_[i][0] == "x" ||
                        !std::any_of(rest.begin(), rest.end(), is_word));
    };
    std::size_t titles = 0;
    while (titles < std::min(body_.size(), kMostTitleRows) && is_title(titles)) ++titles;
    if (titles > 0) input_.skip(body_[titles - 1].end);

    NodeId node = 0;
    while (const std::optional<std::string_view> text = input_.next_line()) {
      const std::uint64_t line = input_.line() - 1;
      std::string_view value = trimmed(*text);
      if (value.empty() || value[0] == '%' ||
          (value[0] == '#' && (sample_.numbered || value.starts_with("# "))))
        continue;
      if (value.size() > 1 && value.front() == '"' && value.back() == '"')
        value = value.substr(1, value.size() - 2);
      check_utf8(value, line);
      if (node == graph_.nodes())
        refuse(line, "the file has one {} a line, but more lines than the graph's {}", kind_.noun,
               counted(graph_.nodes(), "node"));
      values_.take(node++, "", value, line);
    }
  }

  Input& input_;
  const Graph& graph_;
  const ValueKind& kind_;
  const ReadOptions& options_;
  Sample sample_;
  SampleRows body_;
  std::optional<SampleRow> header_;
  NodeFinder by_name_;
  NodeFinder by_label_;
  std::size_t width_ = 0;
  std::size_t node_column_ = 0;
  std::size_t value_column_ = kNoColumn;
  NodeValues values_;
};

}  // namespace

Labelling read_labels(Input& input, const Graph& graph, const ReadOptions& options, bool partial) {
  return to_labelling(NodeTableReader(input, graph, kParts, options, partial).read());
}

Array<double> read_node_weights(Input& input, const Graph& graph, const ReadOptions& options) {
  return to_weights(NodeTableReader(input, graph, kWeights, options, false).read(),
                    options.decimal);
}

}  // namespace cutset::io
