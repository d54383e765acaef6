#include "io/formats/neighbor_rows.hpp"

#include <map>

#include "base/wording.hpp"
#include "io/formats/pairs.hpp"
#include "io/nodes/name_tokens.hpp"
#include "io/nodes/numbering.hpp"
#include "io/nodes/sides.hpp"
#include "io/tables/rows.hpp"

namespace cutset::io {
namespace {

constexpr std::uint64_t kNever = UINT64_MAX;

struct Row {
  std::uint32_t names;  // The node and its neighbours.
  NodeId type;          // Among those of its chunk.
};

// A chunk's rows. Their names are the ends of a block of records, so that each is looked up once.
struct Rows {
  Array<Row> rows;
  NameTable types;
  std::vector<NodeId> type_numbers;  // Among those of the file.
};

// What can be judged only once the whole file is read. Each line is the first of its kind.
struct Tally {
  std::uint64_t comments = 0;
  std::uint64_t gaps = 0;
  std::uint64_t pair_line = kNever;
  std::uint64_t na_line = kNever;    // NA as a row's node.
  std::uint64_t text_line = kNever;  // A neighbour that is no integer.
  bool text_nodes = false;
  bool number_neighbors = false;

  void add(const Tally& other) {
    comments += other.comments;
    gaps += other.gaps;
    pair_line = std::min(pair_line, other.pair_line);
    na_line = std::min(na_line, other.na_line);
    text_line = std::min(text_line, other.text_line);
    number_neighbors |= other.number_neighbors;
    text_nodes |= other.text_nodes;
  }
};

class RowParser {
 public:
  RowParser(char delimiter, bool typed) : delimiter_(delimiter), typed_(typed) {}

  /// Returns the names, as records of which the last has a number just below `end`.
  RecordBuffer& parse(const TextChunk& chunk, std::uint64_t end, NamePool& pool, Rows& rows) {
    check_utf8(chunk.text, chunk.first_line);
    text_ = chunk.text;
    RowReader reader(text_, chunk.first_line, delimiter_);
    while (!reader.done()) {
      const std::uint64_t line = reader.line();
      if (reader.skip_comment(true)) {
        ++tally_.comments;
        continue;
      }
      // By SIF's rule, the rows with spaces that came first would be single names.
      if (typed_ && delimiter_ == kSpaces && trimmed(reader.peek_line()).find('\t') != text_.npos)
        refuse(line, "this row has a tab, but the first rows have spaces between their names");
      reader.read(cells_);
      if (!cells_.empty()) rows.rows.push_back(read_row(line, rows.types));
    }
    if (names_.ends.size() % 2 == 1) add(last_name_);
    names_.lines.add(0, end - names_.size());
    pool.resolve(batch_, names_.ends, position_of(names_.lines));
    return names_;
  }

  [[nodiscard]] const Tally& tally() const { return tally_; }

 private:
  // Only for a cell without a quotation mark in it, which lies in the text.
  [[nodiscard]] bool is_bare(std::string_view cell) const {
    return cell.data() == text_.data() || cell.data()[-1] != '"';
  }
  [[nodiscard]] bool is_gap(std::string_view cell) const {
    return cell == "NA" && !typed_ && delimiter_ != kSpaces && is_bare(cell);
  }
  [[nodiscard]] bool is_marked(std::string_view cell, char mark) const {
    return delimiter_ == kSpaces && cell.starts_with(mark) &&
           (cell.find('"') != cell.npos || is_bare(cell));
  }

  Row read_row(std::uint64_t line, NameTable& types) {
    if (cells_.size() > 1 && is_marked(cells_[1], '#')) cells_.resize(1);
    if (cells_[0].empty()) refuse(line, "the row's first cell, its node, is empty");
    if (is_gap(cells_[0])) tally_.na_line = std::min(tally_.na_line, line);
    if (cells_.size() > 1) tally_.pair_line = std::min(tally_.pair_line, line);
    const std::size_t first = names_.ends.size();
    if (add(cells_[0]) == kPooled && !tally_.text_nodes)
      tally_.text_nodes = !is_plain_integer(cells_[0]);
    const NodeId type = typed_ && cells_.size() > 1 ? read_type(line, types) : 0;
    for (std::size_t i = typed_ ? 2 : 1; i < cells_.size(); ++i) {
      const std::string_view cell = cells_[i];
      if (is_marked(cell, '{'))
        refuse(line, "{} is an edge's attributes, for which this format has no place", shown(cell));
      if (is_gap(cell)) {
        ++tally_.gaps;
      } else if (!cell.empty()) {
        const bool is_text = add(cell) == kPooled && !tally_.text_nodes && !is_plain_integer(cell);
        if (is_text) tally_.text_line = std::min(tally_.text_line, line);
        tally_.number_neighbors = tally_.number_neighbors || !is_text || to_number(cell);
      }
    }
    return {static_cast<std::uint32_t>(names_.ends.size() - first), type};
  }

  NodeId read_type(std::uint64_t line, NameTable& types) const {
    if (cells_.size() == 2 || cells_[1].empty())
      refuse(line,
             "a row of SIF is a node, a type of interaction and targets, or a node alone; for "
             "pairs of nodes use {}",
             Option{"format", "edgelist"});
    return types.add(cells_[1]);
  }

  NodeId add(std::string_view name) {
    last_name_ = name;
    const NodeId token =
        token_of(delimiter_ == kSpaces ? name : without_guard(name), names_.ends.size(), batch_);
    names_.ends.push_back(token);
    return token;
  }

  char delimiter_;
  bool typed_;
  std::string_view text_;
  Cells cells_;
  std::string_view last_name_;
  RecordBuffer names_;
  NamePool::Batch batch_;
  Tally tally_;
};

class RowsReader {
 public:
  explicit RowsReader(const Reading& reading) : reading_(reading), context_(reading.context) {}

  GraphData read(char delimiter, bool typed) {
    auto pool = std::make_unique<NamePool>();
    parse(delimiter, typed, *pool);
    if (names_.empty()) refuse(0, "the file has no nodes");
    if (typed) data_.unread.emplace_back("the types of interaction");
    judge_tally(typed);
    auto [nodes, names] = Numberer(names_, std::move(pool), context_).finish(names_);
    data_.names = std::move(names);
    if (reading_.options.header != false) ask_about_first_pair(nodes);

    ReadOptions options = reading_.options;
    const bool by_type = options.repeats == Repeats::kAuto && types_.size() > 1;
    if (options.repeats == Repeats::kAuto)
      options.repeats = by_type ? Repeats::kSum : Repeats::kMax;
    Records records = edges(by_type);
    if (options.two_mode)
      nodes = split_sides(data_, {nodes, std::move(data_.names)}, records, {}, context_);
    if (by_type) records = once_for_each_type(nodes, std::move(records));
    return Reading{reading_.input, options, context_}.finish(std::move(data_), nodes,
                                                             std::move(records), Listing::kEdges);
  }

 private:
  void parse(char delimiter, bool typed, NamePool& pool) {
    PerWorker<RowParser> parsers(context_);
    RecordStore store;
    std::map<std::size_t, Rows> chunks;
    std::mutex mutex;
    const auto parse_chunk = [&](const TextChunk& chunk, int worker) {
      // A name takes two bytes or more, so the numbers of two chunks' records never overlap.
      const std::uint64_t end = (chunk.index + 1) * reading_.input.limits().chunk_bytes;
      Rows rows;
      store.put(chunk.index, parsers.get(worker, delimiter, typed).parse(chunk, end, pool, rows));
      const std::lock_guard lock(mutex);
      if (!rows.rows.empty()) chunks.emplace(chunk.index, std::move(rows));
    };
    reading_.input.for_chunks(parse_chunk,
                              [&](std::string_view text) { return whole_rows(text, delimiter); });
    names_ = store.finish();
    for (auto& [index, rows] : chunks) {
      for (NodeId i = 0; i < rows.types.size(); ++i)
        rows.type_numbers.push_back(types_.add(rows.types[i]));
      blocks_.push_back(std::move(rows));
    }
    for (int worker = 0; worker < context_.threads(); ++worker)
      tally_.add(parsers.get(worker, delimiter, typed).tally());
  }

  void judge_tally(bool typed) {
    if (tally_.gaps > 0 && tally_.na_line != kNever)
      refuse(tally_.na_line,
             "NA is a node here, but elsewhere it may be a missing value; put quotes around the "
             "name, or empty those cells");
    // Such as a weight, a mark for "nobody", or the 2.0 that pandas writes in a column with a gap.
    if (!typed && !tally_.text_nodes && tally_.number_neighbors && tally_.text_line != kNever)
      refuse(tally_.text_line,
             "the nodes are whole numbers, but a neighbour here is not; write 2 for 2.0, leave a "
             "cell empty for nobody, or give that neighbour a row of its own. For weights use {}",
             Option{"format", "edgelist"});
    if (tally_.gaps > 0)
      data_.notes.push_back(
          fmt::format("Skipped as missing: {} with NA.", counted(tally_.gaps, "cell")));
    if (tally_.comments > 0)
      data_.notes.push_back(fmt::format("Skipped as comments: {} starting with # or %.",
                                        counted(tally_.comments, "line")));
  }

  // Calls visit(nodes of a row, its type) until that returns false.
  template <class Visit>
  bool for_rows(std::size_t block, const Visit& visit) const {
    const NodeId* first = names_[block].ends.data();
    const std::vector<NodeId>& types = blocks_[block].type_numbers;
    for (const auto [names, type] : blocks_[block].rows) {
      if (!visit(std::span(first, names), types.empty() ? 0 : types[type])) return false;
      first += names;
    }
    return true;
  }

  // Words that stand above other rows and never come again, nor does their type, may be a header.
  void ask_about_first_pair(NodeId nodes) const {
    std::vector<bool> in_first;
    bool others = false;
    const auto is_apart = [&](std::span<const NodeId> row, NodeId type) {
      if (!in_first.empty()) {
        others |= row.size() > 1;
        return (types_.size() == 0 || row.size() == 1 || type > 0) &&
               std::none_of(row.begin(), row.end(), [&](NodeId u) { return in_first[u]; });
      }
      if (row.size() == 1) return true;
      in_first.resize(nodes);
      for (const NodeId u : row) in_first[u] = true;
      return !is_plain_integer(data_.names[row[0]]);
    };
    for (std::size_t block = 0; block < blocks_.size(); ++block)
      if (!for_rows(block, is_apart)) return;
    if (!others) return;
    const auto above = static_cast<std::int64_t>(tally_.pair_line - 1);
    Advice as_header{flag("header")};
    Advice as_nodes{{"header", false}};
    for (Advice* advice : {&as_header, &as_nodes})
      if (above > 0) advice->push_back({"skip", above});
    refuse(tally_.pair_line,
           "no name of this row comes again; use {} if it is a header or a title, or {} if these "
           "are nodes",
           as_header, as_nodes);
  }

  // With `by_type`, a record's weight stands for its type.
  Records edges(bool by_type) {
    const auto add = [&](const Chunk& chunk, RecordBuffer& buffer) {
      for_rows(chunk.index, [&](std::span<const NodeId> row, NodeId type) {
        for (const NodeId v : row.subspan(1)) buffer.add(row[0], v, by_type ? type + 1 : 1);
        return true;
      });
      names_[chunk.index] = {};
      blocks_[chunk.index] = {};
    };
    return make_records(blocks_.size(), 1, add, context_);
  }

  Records once_for_each_type(NodeId nodes, Records records) {
    const EdgeId listed = count_records(records);
    const auto each_type = [](NodeId u, NodeId v, std::span<const double> types,
                              RecordBuffer& buffer) {
      for (std::size_t i = 0; i < types.size(); ++i)
        if (i == 0 || types[i] != types[i - 1]) buffer.add(u, v, 1);
    };
    const auto to_rows = reading_.options.directed == true ? rows_by_source : lower_triangle;
    records = merge_pairs(to_rows(nodes, std::move(records), context_), each_type, context_);
    if (const EdgeId repeats = listed - count_records(records); repeats > 0)
      data_.notes.push_back(
          fmt::format("Skipped: {} an earlier pair and its type.",
                      counted(repeats, "interaction repeats", "interactions repeat")));
    return records;
  }

  const Reading& reading_;
  const Context& context_;
  GraphData data_;
  Records names_;
  std::vector<Rows> blocks_;  // One for each of `names_`.
  NameTable types_;
  Tally tally_;
};

}  // namespace

GraphData read_neighbor_rows(const Reading& reading, char delimiter, bool typed) {
  return RowsReader(reading).read(delimiter, typed);
}

}  // namespace cutset::io
