// The files of the DIMACS challenges: "p edge" (colouring and cliques), "p sp" (shortest paths)
// and "p max" (maximum flow).

#include <atomic>

#include "base/parallel.hpp"
#include "io/formats/formats.hpp"
#include "io/text/scanner.hpp"

namespace cutset::io {
namespace {

enum class Problem { kEdge, kPaths, kFlow };

struct Header {
  Problem problem;
  std::uint64_t line;
  NodeId nodes;
  EdgeId records;
};

Header read_header(Input& input) {
  const std::vector<std::string_view> words = next_words(input, 'c');
  const std::uint64_t line = input.line() - 1;
  if (words.size() != 4 || words[0] != "p")
    refuse(line, "a DIMACS file starts with 'p TYPE nodes edges'; for another format use {}",
           Option{"format"});
  const std::string type = lowercase(words[1]);
  if (!is_one_of(type, "edge edges col sp max"))
    refuse(line, "the DIMACS problem {} is not one of edge, sp and max", shown(type));
  return {type == "sp"    ? Problem::kPaths
          : type == "max" ? Problem::kFlow
                          : Problem::kEdge,
          line, parse_node_count(words[2], line),
          parse_count(words[3], "the number of edges", line)};
}

// Returns whether the chunk has lines about nodes.
bool parse_chunk(const TextChunk& chunk, const Header& header, const ReadOptions& options,
                 RecordBuffer& buffer) {
  const char letter = header.problem == Problem::kEdge ? 'e' : 'a';
  bool node_lines = false;
  for (Scanner scanner(chunk); !scanner.done();) {
    const char first = scanner.peek();
    if (first == '\n' || first == 'c' || first == 'n') {
      node_lines |= first == 'n';
      scanner.next_line();
      continue;
    }
    if (const std::string_view kind = scanner.word(); first != letter || kind.size() > 1)
      refuse(scanner.line(), "a line of this problem starts with {}, n or c, not {}", letter,
             shown(kind));
    const NodeId source = scanner.node(header.nodes);
    const NodeId target = scanner.node(header.nodes);
    double weight = 1;
    if (header.problem == Problem::kPaths) {
      scanner.number();
    } else if (header.problem == Problem::kFlow || !scanner.at_line_end()) {
      weight = scanner.weight(options);
    }
    buffer.add(source, target, weight, scanner.line());
    scanner.end_line();
  }
  return node_lines;
}

}  // namespace

GraphData read_dimacs(const Reading& reading) {
  const Header header = read_header(reading.input);
  RecordStore store;
  PerWorker<RecordBuffer> buffers(reading.context);
  std::atomic<bool> node_lines = false;
  reading.input.for_chunks([&](const TextChunk& chunk, int worker) {
    if (parse_chunk(chunk, header, reading.options, buffers.get(worker))) node_lines = true;
    store.put(chunk.index, buffers.get(worker));
  });
  Records records = store.finish();
  // Some files of the colouring challenge count each edge from both ends but list it once.
  if (header.problem != Problem::kEdge || header.records != 2 * count_records(records))
    check_record_count(records, header.records, header.line, reading.input);
  reading.check_unlisted(header.nodes, 2 * header.records, header.line);

  GraphData data{.names = Names::counting_from(1)};
  if (header.records != count_records(records))
    data.notes.emplace_back("The header counts twice as many edges as the file lists.");
  if (node_lines) data.unread.emplace_back("the lines about nodes");
  if (header.problem == Problem::kPaths)
    data.notes.emplace_back(
        "The lengths of the arcs are distances, not strengths; they are left out.");
  return reading.finish(std::move(data), header.nodes, std::move(records),
                        header.problem == Problem::kEdge ? Listing::kUndirected : Listing::kArcs);
}

}  // namespace cutset::io
