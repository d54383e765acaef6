#include "io/tables/node_table.hpp"

#include <algorithm>
#include <set>

#include "base/parallel.hpp"
#include "base/wording.hpp"
#include "io/nodes/node_finder.hpp"
#include "io/nodes/node_list.hpp"

namespace cutset::io {
namespace {

class NodeTableReader {
 public:
  NodeTableReader(const Reading& reading, const Wanted& wanted)
      : input_(reading.input),
        options_(reading.options),
        context_(reading.context),
        graph_(wanted.graph),
        kind_(wanted.kind),
        needed_(wanted.needed.size()),
        sample_(sample_table(input_, [&](const SampleRow& row) { return is_header(row); })),
        body_(sample_.rows),
        by_name_(graph_, false),
        by_label_(graph_, true),
        values_(wanted, context_) {}

  NodeTable read() {
    if (body_.empty() && graph_.nodes() > 0) refuse(0, "the file has no rows");
    if (has_columns()) {
      find_header();
      find_columns();
      read_rows();
    } else {
      read_lines();
    }
    values_.finish(input_.line() - 1);
    return {std::move(values_), sample_.delimiter};
  }

 private:
  [[nodiscard]] std::size_t value_column_of(const SampleRow& row) const {
    if (&kind_ != &kParts || options_.part_column.empty()) return find_column(row, kind_.keys);
    return find_column(row, column_key(options_.part_column));
  }

  [[nodiscard]] std::size_t node_column_of(const SampleRow& row) const {
    const std::size_t chosen = find_column(row, column_key(options_.node_column));
    return chosen != kNoColumn ? chosen : find_column(row, kNodeKeys);
  }

  [[nodiscard]] bool is_header(const SampleRow& row) const {
    const std::size_t node = node_column_of(row);
    return node != kNoColumn && value_column_of(row) != kNoColumn && value_column_of(row) != node;
  }

  std::size_t count_known(NodeFinder& nodes, SampleRows rows, std::size_t column) const {
    std::vector<std::string_view> names;
    for (const SampleRow& row : rows) names.push_back(without_guard(row[column]));
    const std::vector<NodeId> found = nodes.find(names, 0, context_);
    std::set<NodeId> known(found.begin(), found.end());
    known.erase(kNoNode);
    return known.size();
  }

  // Labels such as "machine learning", or weights such as 1,5, are not two columns.
  bool has_columns() {
    if (usual_width(body_) < 2) return false;
    if (std::any_of(body_.begin(), body_.end(),
                    [&](const SampleRow& row) { return is_header(row); }))
      return true;
    if (sample_.delimiter != kSpaces && &kind_ == &kParts) return true;
    return 2 * std::max(count_known(by_name_, body_, 0), count_known(by_name_, body_, 1)) >=
               body_.size() - 1 ||
           (graph_.data().labels && 2 * count_known(by_label_, body_, 0) >= body_.size() - 1) ||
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
        return count_known(finder(rest, 0), {&*row, 1}, &cell - row->cells.data()) > 0;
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
    const bool by_label = graph_.data().labels && count_known(by_label_, rows, column) >
                                                      count_known(by_name_, rows, column);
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
      value_column_ =
          chosen_column(header_ ? &*header_ : nullptr, width_, "part_column", options_.part_column);

    if (value_column_ == columns[0] && columns.size() == 2 && header_ &&
        find_column(*header_, kNodeKeys) != columns[1])
      value_column_ = kNoColumn;  // As in "label,score".
    if (columns.size() > 2 && holds_only_captions()) value_column_ = kNoColumn;
    std::erase(columns, value_column_);
    choose_node_column(columns);
    std::erase(columns, node_column_);
    if (value_column_ != kNoColumn) return;
    if (columns.size() != 1)
      refuse(header_ ? header_->line : body_[0].line,
             "it is not clear which column holds the {}; {}", kind_.noun, kind_.advice);
    value_column_ = columns[0];
  }

  // As does Gephi's column Label, which is no partition.
  [[nodiscard]] bool holds_only_captions() const {
    if (!header_ || !options_.part_column.empty() ||
        column_key((*header_)[value_column_]) != "label")
      return false;
    std::set<std::string_view> values;
    for (const SampleRow& row : body_) values.insert(row[value_column_]);
    return values.size() == body_.size();
  }

  // The first column, unless another under the header has more of the graph's nodes.
  void choose_node_column(const std::vector<std::size_t>& columns) {
    std::vector<std::size_t> candidates;
    if (header_ && !options_.node_column.empty())
      if (const std::size_t column = node_column_of(*header_);
          column != kNoColumn && column != value_column_)
        candidates.push_back(column);
    for (const std::string_view key : split_words(kNodeKeys))
      if (const std::size_t column = header_ ? find_column(*header_, key) : kNoColumn;
          column != kNoColumn && column != value_column_)
        candidates.push_back(column);
    const bool any = header_ && value_column_ != kNoColumn;
    candidates.insert(candidates.end(), columns.begin(), any ? columns.end() : columns.begin() + 1);
    const auto known = [&](std::size_t column) {
      return count_known(finder(body_, column), body_, column);
    };
    node_column_ =
        *std::max_element(candidates.begin(), candidates.end(),
                          [&](std::size_t a, std::size_t b) { return known(a) < known(b); });
  }

  // Reads each chunk into rows, on all threads. A fault comes after those of the rows above it.
  void read_chunks(FunctionRef<void(RowReader&, ValueRows&)> read, NodeFinder* nodes,
                   WholeRecords whole) {
    struct Result {
      ValueRows rows;
      std::optional<BadRecord> fault;
    };
    PerWorker<Result> results(context_);
    const std::uint64_t first_line = input_.line();
    const auto parse = [&](const TextChunk& chunk, int worker) {
      Result& result = results.get(worker) = {};
      ValueRows& rows = result.rows;
      const auto attempt = [&](const auto& step) {
        try {
          step();
        } catch (const BadRecord& error) {
          result.fault = error;
        }
      };
      // It holds the names that had quotes inside.
      RowReader reader(chunk.text, chunk.first_line, sample_.delimiter);
      attempt([&] {
        check_utf8(chunk.text, chunk.first_line);
        read(reader, rows);
      });
      if (nodes == nullptr) return;
      rows.nodes = nodes->find(rows.names, chunk.first_line - first_line, context_.serial());
      attempt([&] { values_.check(rows); });
    };
    try {
      input_.for_chunks(parse, whole, [&](const TextChunk& /*chunk*/, int worker) {
        auto& [rows, fault] = results.get(worker);
        values_.take(std::move(rows));
        if (fault) throw BadRecord(*fault);
      });
    } catch (const BadRecord&) {
      values_.place();
      throw;
    }
  }

  void read_rows() {
    const auto read = [&](RowReader& reader, ValueRows& rows) {
      for (Cells cells; !reader.done();) {
        const std::uint64_t line = reader.line();
        if (reader.skip_comment(!sample_.numbered)) continue;
        reader.read(cells);
        if (cells.empty()) continue;
        if (cells.size() > width_)
          refuse(line, "the row has {} where the table has {}", counted(cells.size(), "column"),
                 width_);
        cells.resize(std::max({width_, node_column_ + 1, value_column_ + 1}));
        const std::string_view name = cells[node_column_];
        rows.names.push_back(sample_.delimiter == kSpaces ? name : without_guard(name));
        rows.add(cells[value_column_], line);
      }
    };
    read_chunks(read, &finder(body_, node_column_),
                [&](std::string_view text) { return whole_rows(text, sample_.delimiter); });
  }

  [[nodiscard]] bool is_one_too_many(std::size_t lines) const {
    return lines > graph_.nodes() ||
           (needed_ > 0 && lines == needed_ + 1 && lines < graph_.nodes());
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
                  ? is_one_too_many(rest.size() + 1) || value_column_of(body_[i]) != kNoColumn
                  : value_column_of(body_[i]) != kNoColumn || body_[i][0] == "x" ||
                        !std::any_of(rest.begin(), rest.end(), is_word));
    };
    std::size_t titles = 0;
    while (titles < std::min(body_.size(), kMostTitleRows) && is_title(titles)) ++titles;
    if (titles > 0) input_.skip(body_[titles - 1].end);

    const auto read = [&](RowReader& reader, ValueRows& rows) {
      for (; !reader.done(); reader.skip_line()) {
        std::string_view value = trimmed(reader.peek_line());
        if (value.empty() || value[0] == '%' ||
            (value[0] == '#' && (sample_.numbered || value.starts_with("# "))))
          continue;
        if (value.size() > 1 && value.front() == '"' && value.back() == '"')
          value = value.substr(1, value.size() - 2);
        rows.add(value, reader.line());
      }
    };
    read_chunks(read, nullptr, kWholeLines);
  }

  Input& input_;
  const ReadOptions& options_;
  const Context& context_;
  const Graph& graph_;
  const ValueKind& kind_;
  std::size_t needed_;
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

NodeTable read_node_table(const Reading& reading, const Wanted& wanted) {
  return NodeTableReader(reading, wanted).read();
}

}  // namespace cutset::io
