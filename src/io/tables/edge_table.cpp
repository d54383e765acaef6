// Edge lists and tables of edges, with any delimiter.

#include <algorithm>

#include "base/parallel.hpp"
#include "base/wording.hpp"
#include "io/nodes/name_pool.hpp"
#include "io/tables/edge_layout.hpp"
#include "io/tables/first_row.hpp"
#include "io/tables/matrix_table.hpp"
#include "io/text/scanner.hpp"

namespace cutset::io {
namespace {

constexpr std::uint64_t kNoLine = UINT64_MAX;

// What the rows had besides their edges.
struct Tally {
  DirectionCount directions;
  std::uint64_t comments = 0;
  std::uint64_t comment_like_row = kNoLine;  // The first, such as "#a b".
  bool marked_names = false;                 // Such as #a.
  bool weight_key = false;
  bool late_column = false;

  void add(const Tally& other) {
    directions.arcs += other.directions.arcs;
    directions.edges += other.directions.edges;
    comments += other.comments;
    comment_like_row = std::min(comment_like_row, other.comment_like_row);
    marked_names |= other.marked_names;
    weight_key |= other.weight_key;
    late_column |= other.late_column;
  }
};

// What a thread keeps from chunk to chunk.
struct alignas(64) Worker {
  RecordBuffer records;
  NamePool::Batch names;
  Cells cells;
  std::deque<std::string> made_names;
  Tally tally;
};

// Reads a name that can be its own token, and returns where it ends: at `at` if there is none.
const char* parse_small_integer(const char* at, NodeId& token) {
  std::uint64_t value = 0;
  const char* const stop = parse_digits(at, value);
  token = static_cast<NodeId>(value);
  return value < kPooled && (*at != '0' || stop == at + 1) ? stop : at;
}

// The value under `key` in a Python dictionary, which NumPy may have wrapped as np.float64(2.0).
std::optional<std::string_view> dictionary_value(std::string_view dictionary,
                                                 const std::string& key) {
  const std::size_t place = lowercase(dictionary).find(key);
  if (place == dictionary.npos) return {};
  std::string_view value = dictionary.substr(place + key.size());
  value = value.substr(0, value.find_first_of(",})"));
  return trimmed(value.substr(value.find('(') + 1));
}

class EdgeParser {
 public:
  EdgeParser(const Sample& sample, const EdgeLayout& layout, const ReadOptions& options,
             std::string header)
      : sample_(sample),
        layout_(layout),
        options_(options),
        header_(std::move(header)),
        weight_key_(
            fmt::format("'{}':", options.weight.empty() ? "weight" : lowercase(options.weight))),
        plain_(
            layout.source == 0 && layout.target == 1 && layout.type == kNoColumn &&
            !layout.two_mode &&
            (layout.weight == kNoColumn || (layout.weight == 2 && layout.numbers.reads_as_c()))) {}

  void parse(const TextChunk& chunk, Worker& worker, NamePool& pool) const {
    RowReader reader(chunk.text, chunk.first_line, sample_.delimiter);
    for (bool checked = false;;) {
      if (plain_) read_plain_rows(reader, worker.records);
      if (reader.done()) break;
      if (!std::exchange(checked, true)) check_utf8(chunk.text, chunk.first_line);
      read_row(reader, worker);
    }
    pool.resolve(worker.names, worker.records.ends);
    worker.made_names.clear();
  }

 private:
  // The way of most large files: rows of two integers, and perhaps a weight, with nothing else.
  void read_plain_rows(RowReader& reader, RecordBuffer& records) const {
    const char delimiter = sample_.delimiter;
    const char other = delimiter == kSpaces ? '\t' : delimiter;
    const bool weighted = layout_.weight != kNoColumn;
    const char* const end = reader.end();
    const char* row = reader.position();
    std::uint64_t line = reader.line();
    for (; row != end; ++line) {
      NodeId source = 0;
      NodeId target = 0;
      double weight = 1;
      const char* cell = row;
      const char* at = parse_small_integer(cell, source);
      if (at == cell || (*at != delimiter && *at != other)) break;
      at = parse_small_integer(cell = at + 1, target);
      if (weighted) {
        if (at == cell || (*at != delimiter && *at != other)) break;
        at = parse_real(cell = at + 1, end, weight);
      }
      if (at == cell) break;
      if (*at != '\n' && (!is_blank(*at) || *++at != '\n')) break;
      records.add(source, target, checked_weight(weight, options_.abs_weights, line), line);
      row = at + 1;
    }
    reader.jump(row, line - reader.line());
  }

  [[nodiscard]] bool is_like_row(std::string_view comment) const {
    if (comment.size() < 2 || is_space(comment[1]) || comment[1] == comment[0] ||
        comment == header_)
      return false;
    return layout_.width ==
           (sample_.delimiter == kSpaces
                ? split_words(comment).size()
                : 1U + std::count(comment.begin(), comment.end(), sample_.delimiter));
  }

  void read_row(RowReader& reader, Worker& worker) const {
    const std::uint64_t line = reader.line();
    const char* const start = reader.position();
    if (reader.skip_comment(!sample_.numbered)) {
      ++worker.tally.comments;
      if (is_like_row(trimmed({start, reader.position()})))
        worker.tally.comment_like_row = std::min(worker.tally.comment_like_row, line);
      return;
    }
    Cells& cells = worker.cells;
    reader.read(cells);
    // Files that were joined repeat their header.
    if (cells.empty() || trimmed({start, reader.position()}) == header_) return;
    if (cells.size() > layout_.width)
      refuse(line, "the row has {} where the table has {}; a name with a {} in it needs quotes",
             counted(cells.size(), "column"), layout_.width,
             sample_.delimiter == kSpaces ? "space"
             : sample_.delimiter == '\t'  ? "tab"
                                          : shown({&sample_.delimiter, 1}));
    const auto cell = [&](std::size_t column) {
      return column < cells.size() ? cells[column] : std::string_view();
    };
    auto [source, target] = std::pair(cell(layout_.source), cell(layout_.target));
    if (layout_.source == layout_.target) std::tie(source, target) = cytoscape_ends(source, line);
    if (source.empty() || target.empty())
      refuse(line, "the row has no {} node", source.empty() ? "source" : "target");
    worker.tally.marked_names |= target[0] == '#' || target[0] == '%';
    worker.tally.late_column |= cells.size() > layout_.filled;
    if (layout_.two_mode) {
      source = worker.made_names.emplace_back("L").append(source);
      target = worker.made_names.emplace_back("R").append(target);
    }
    if (layout_.type != kNoColumn)
      worker.tally.directions.add(lowercase(cell(layout_.type)) == "directed");
    const std::size_t place = worker.records.ends.size();
    const NodeId source_token = token(source, place, worker.names);
    worker.records.add(
        source_token, token(target, place + 1, worker.names),
        layout_.weight == kNoColumn ? 1 : weight(cell(layout_.weight), line, worker.tally), line);
  }

  static std::pair<std::string_view, std::string_view> cytoscape_ends(std::string_view cell,
                                                                      std::uint64_t line) {
    const std::size_t open = cell.find(" (");
    const std::size_t close = cell.find(") ", open);
    if (close == cell.npos || cell.find(") ", close + 1) != cell.npos)
      refuse(line,
             "{} is not of the one form 'A (interaction) B'; name two columns with --source and "
             "--target",
             shown(cell));
    return {cell.substr(0, open), cell.substr(close + 2)};
  }

  NodeId token(std::string_view name, std::size_t place, NamePool::Batch& batch) const {
    if (is_digit(name[0])) {
      const std::optional<std::int64_t> integer = plain_integer(name);
      if (integer && *integer < kPooled) return static_cast<NodeId>(*integer);
    }
    batch.add(sample_.delimiter == kSpaces ? name : without_guard(name), place);
    return kPooled;
  }

  [[nodiscard]] double weight(std::string_view cell, std::uint64_t line, Tally& tally) const {
    if (layout_.dictionary) {
      const std::optional<std::string_view> value = dictionary_value(cell, weight_key_);
      tally.weight_key |= value.has_value();
      return value ? parse_weight(*value, options_, line) : 1;
    }
    return checked_weight(layout_.numbers.parse(cell, line), options_.abs_weights, line);
  }

  const Sample& sample_;
  const EdgeLayout& layout_;
  const ReadOptions& options_;
  std::string header_;
  std::string weight_key_;
  bool plain_;
};

GraphData read_edges(const Reading& reading, const Sample& sample) {
  const TableStart start = find_start(sample, reading.options);
  EdgeLayout layout = find_layout(sample, start, reading.options);
  Input& input = reading.input;
  const bool header_row = start.header && start.header->end > 0;
  const EdgeParser parser(
      sample, layout, reading.options,
      std::string(header_row     ? trimmed(input.head().substr(start.header->begin,
                                                               start.header->end - start.header->begin))
                  : start.header ? std::string_view(sample.comments.back())
                                 : ""));
  input.skip(header_row         ? start.header->end
             : start.titles > 0 ? sample.rows[start.titles - 1].end
                                : 0);

  std::vector<Worker> workers(reading.context.threads());
  RecordStore store;
  NamePool pool;
  input.for_chunks(
      [&](const TextChunk& chunk, int worker) {
        parser.parse(chunk, workers[worker], pool);
        store.put(chunk.index, workers[worker].records);
      },
      [&](std::string_view text) { return whole_rows(text, sample.delimiter); });
  Tally tally;
  for (const Worker& worker : std::exchange(workers, {})) tally.add(worker.tally);
  if (layout.dictionary && layout.weight != kNoColumn) reading.require_weight(tally.weight_key);
  if (tally.marked_names && tally.comment_like_row != kNoLine)
    refuse(tally.comment_like_row,
           "this may be a comment or an edge, as other names start with # or %; put quotes "
           "around a name, or a space after the mark of a comment");

  Records records = store.finish();
  const bool guessed = !start.header && !reading.options.header;
  if (guessed) check_for_counts(start.body, records);
  auto [nodes, names] = pool.number(records, reading.context);
  GraphData data{.names = std::move(names),
                 .notes = std::move(layout.notes),
                 .unread = std::move(layout.unread)};
  if (start.titles > 0)
    data.notes.push_back(fmt::format("Skipped as a title: {}.", counted(start.titles, "row")));
  if (tally.late_column)
    data.notes.push_back(fmt::format(
        "Not used: what follows column {}, which is empty in the first rows.", layout.filled));
  if (tally.comment_like_row != kNoLine ||
      tally.comments > (header_row || start.titles > 0 ? 0 : sample.comments.size()))
    data.notes.push_back(fmt::format("Skipped as comments: {} starting with # or %.",
                                     counted(tally.comments, "line")));
  data = reading.finish(std::move(data), nodes, std::move(records),
                        tally.directions.listing(layout.listing));
  if (guessed) check_for_header(start.body, layout.source, layout.target, data.adjacency);
  return data;
}

}  // namespace

GraphData read_table(const Reading& reading) {
  const ReadOptions& options = reading.options;
  const Sample sample = sample_table(reading.input, [&](const SampleRow& row) {
    return options.header != false && is_edge_header(row, options);
  });
  if (sample.rows.empty()) {
    // Either there is nothing, or no row's quotes are right, which the reader will say.
    Cells cells;
    for (TextChunk chunk; reading.input.next(chunk);)
      for (RowReader reader(chunk.text, chunk.first_line, sample.delimiter); !reader.done();)
        if (!reader.skip_comment(false)) reader.read(cells);
    refuse(0, "the file has no edges");
  }
  const bool matrix = options.format == Format::kMatrix;
  const bool may_be_matrix = !sample.declared && options.source.empty() && options.target.empty() &&
                             options.weight.empty();
  if (may_be_matrix && options.header != true && is_bare_matrix(sample))
    return read_matrix_table(reading, sample, {});
  const auto header = (matrix || may_be_matrix) && options.header != false
                          ? find_matrix_header(sample)
                          : std::nullopt;
  return matrix || header ? read_matrix_table(reading, sample, header)
                          : read_edges(reading, sample);
}

}  // namespace cutset::io
