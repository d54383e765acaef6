// NIST's Matrix Market exchange format: a banner, comments, the size, and then the entries with
// their coordinates, or all values column by column.

#include "base/parallel.hpp"
#include "base/wording.hpp"
#include "graph/mirrors.hpp"
#include "io/formats/writing.hpp"
#include "io/nodes/sides.hpp"
#include "io/text/scanner.hpp"

namespace cutset::io {
namespace {

struct Header {
  bool dense = false;
  bool pattern = false;
  bool complex = false;
  bool general = false;
  bool skew = false;
  std::uint64_t size_line = 0;
  NodeId rows = 0;
  NodeId columns = 0;
  EdgeId entries = 0;
};

Header read_banner(Input& input, const ReadOptions& options) {
  while (trimmed(input.head_lines().substr(0, input.head().find('\n'))).empty() &&
         input.next_line()) {
  }
  const std::uint64_t line = input.line();
  const std::string banner = lowercase(input.next_line().value_or(""));
  const std::vector<std::string_view> words = split_words(banner);
  // Network Repository's files have one percent sign.
  if (words.size() != 5 || !is_one_of(words[0], "%%matrixmarket %matrixmarket") ||
      words[1] != "matrix" || !is_one_of(words[2], "coordinate array") ||
      !is_one_of(words[3], "real double integer unsigned-integer complex pattern") ||
      !is_one_of(words[4], "general symmetric skew-symmetric hermitian") ||
      (words[2] == "array" && words[3] == "pattern"))
    refuse(line,
           "Matrix Market starts with a line such as '%%MatrixMarket matrix coordinate real "
           "symmetric'; for another format use {}",
           Option{"format"});
  const Header header{words[2] == "array", words[3] == "pattern", words[3] == "complex",
                      words[4] == "general", words[4] == "skew-symmetric"};
  if (ignores_weights(options) || options.abs_weights) return header;
  if (header.complex)
    refuse(line, "the entries of a complex matrix are not weights of 0 or more; use {} or {}{}",
           flag("unweighted"), flag("abs_weights"),
           options.positive ? say(" in place of {}", Option{"positive"}) : Message());
  if (header.skew && !options.positive)
    refuse(line, "half the entries of a skew-symmetric matrix are negative; use {}, {} or {}",
           flag("positive"), flag("abs_weights"), flag("unweighted"));
  return header;
}

Header read_header(Input& input, const ReadOptions& options) {
  Header header = read_banner(input, options);
  const std::vector<std::string_view> words = next_words(input, '%');
  const std::uint64_t line = header.size_line = input.line() - 1;
  if (words.size() != (header.dense ? 2U : 3U))
    refuse(line, "the size, 'rows columns{}', should be here", header.dense ? "" : " entries");
  header.rows = parse_node_count(words[0], line);
  header.columns = parse_node_count(words[1], line);
  if (header.rows != header.columns && !header.general)
    refuse(line, "the matrix is {} by {}, but one with symmetry is square", words[0], words[1]);
  if (header.rows != header.columns && !options.two_mode)
    refuse(line,
           "the matrix is {} by {}, but that of a graph is square; use {} if its rows and columns "
           "are different kinds of thing",
           words[0], words[1], flag("two_mode"));
  if (!header.dense) header.entries = parse_count(words[2], "the number of entries", line);
  return header;
}

double read_value(Scanner& scanner, const Header& header) {
  const double real = scanner.number();
  return header.complex ? std::hypot(real, scanner.number()) : real;
}

Records read_coordinates(const Reading& reading, const Header& header) {
  RecordStore store;
  PerWorker<RecordBuffer> buffers(reading.context);
  reading.input.for_chunks([&](const TextChunk& chunk, int worker) {
    RecordBuffer& buffer = buffers.get(worker);
    const NodeId rows = header.rows;
    const NodeId columns = header.columns;
    for (Scanner scanner(chunk); !scanner.done();) {
      if (scanner.at_line_end() || scanner.peek() == '%') {
        scanner.next_line();
        continue;
      }
      const NodeId row = scanner.node(rows);
      const NodeId column = scanner.node(columns);
      double weight = 1;
      if (ignores_weights(reading.options)) {
        scanner.rest_of_line();
      } else if (!header.pattern) {
        weight = reading.weight(read_value(scanner, header), scanner.line());
      }
      buffer.add(row, column, weight, scanner.line());
      scanner.end_line();
    }
    store.put(chunk.index, buffer);
  });
  Records records = store.finish();
  check_record_count(records, header.entries, header.size_line, reading.input);
  return records;
}

// Here a 0 is no edge. Of a matrix with symmetry only the lower triangle is listed.
Records read_array(const Reading& reading, const Header& header) {
  const auto first_row = [&](NodeId column) { return header.general ? 0 : column + header.skew; };
  RecordStore store;
  NodeId column = 0;
  NodeId row = first_row(0);
  const auto is_full = [&] { return row >= header.rows || column >= header.columns; };
  for (TextChunk chunk; reading.input.next(chunk);) {
    for (Scanner scanner(chunk); !scanner.done(); scanner.next_line()) {
      while (!scanner.at_line_end() && scanner.peek() != '%') {
        if (is_full())
          refuse(scanner.line(), "the matrix has more values than line {} declares",
                 header.size_line);
        const double value = read_value(scanner, header);
        if (value != 0)
          store.add(row, column, reading.weight(value, scanner.line()), scanner.line());
        if (++row == header.rows) row = first_row(++column);
      }
    }
  }
  if (!is_full())
    refuse(reading.input.line() - 1, "the file ends in column {} of the {} that line {} declares",
           column + 1, header.columns, header.size_line);
  return store.finish();
}

}  // namespace

GraphData read_matrix_market(const Reading& reading) {
  const auto& [input, options, context] = reading;
  const Header header = read_header(input, options);
  Records records = header.dense ? read_array(reading, header) : read_coordinates(reading, header);
  const EdgeId mentions = header.dense ? EdgeId{header.rows} * header.columns : 2 * header.entries;
  reading.check_unlisted(header.rows + (options.two_mode ? header.columns : 0), mentions,
                         header.size_line);
  const bool negated = header.skew && options.positive;
  if (negated || (options.two_mode && !header.general)) add_mirrors(records, negated, context);

  GraphData data{.names = Names::counting_from(1)};
  if (!options.two_mode)
    return reading.finish(std::move(data), header.rows, std::move(records),
                          header.general || negated ? Listing::kMatrix : Listing::kUndirected);
  const NodeId nodes = join_sides(data, {header.rows, data.names}, {header.columns, data.names},
                                  records, {}, context);
  return reading.finish(std::move(data), nodes, std::move(records), Listing::kEdges);
}

void write_matrix_market(Writing& writing) {
  const Graph& graph = writing.graph;
  const bool weighted = is_weighted(graph);
  if (graph.directed() && is_symmetric(*graph.data().arcs, writing.context))
    writing.notes.emplace_back("The matrix is symmetric, so it reads back as undirected.");
  writing.output.write("%%MatrixMarket matrix coordinate ", weighted ? "real " : "pattern ",
                       graph.directed() ? "general\n" : "symmetric\n", graph.nodes(), ' ',
                       graph.nodes(), ' ', graph.edges(), '\n');
  writing.edges([&](NodeId u, NodeId v, double weight, Text& text) {
    if (!graph.directed()) std::swap(u, v);
    text.add(u + 1, ' ', v + 1);
    if (weighted) text.add(' ', weight);
    text.add('\n');
  });
}

}  // namespace cutset::io
