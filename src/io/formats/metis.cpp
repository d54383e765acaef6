// The graph file of the METIS manual, section 4.1.1: a header "nodes edges [fmt [ncon]]", then a
// line for each node with its size, its weights, and its neighbours with theirs, as fmt says.

#include <atomic>
#include <deque>

#include "base/parallel.hpp"
#include "base/require.hpp"
#include "base/wording.hpp"
#include "graph/mirrors.hpp"
#include "graph/view.hpp"
#include "io/formats/writing.hpp"
#include "io/text/relay.hpp"
#include "io/text/scanner.hpp"

namespace cutset::io {
namespace {

struct Header {
  std::uint64_t line = 0;
  NodeId nodes = 0;
  EdgeId edges = 0;
  bool sizes = false;
  std::size_t node_weights = 0;
  bool edge_weights = false;
};

Header read_header(Input& input) {
  constexpr std::uint64_t kMostNodeWeights = 1000;
  const std::vector<std::string_view> words = next_words(input, '%');
  const std::uint64_t line = input.line() - 1;
  if (words.size() < 2 || words.size() > 4)
    refuse(line, "a METIS file starts with 'nodes edges [fmt [ncon]]'; for another format use {}",
           Option{"format"});
  Header header{line, parse_node_count(words[0], line),
                parse_count(words[1], "the number of edges", line)};
  const std::uint64_t flags = words.size() > 2 ? parse_count(words[2], "fmt", line) : 0;
  const std::uint64_t weights = words.size() > 3 ? parse_count(words[3], "ncon", line) : 0;
  if (flags > 111 || flags % 10 > 1 || flags / 10 % 10 > 1)
    refuse(line, "fmt is up to three digits, each 0 or 1, not {}", shown(words[2]));
  if (weights > kMostNodeWeights)
    refuse(line, "ncon is at most {}, not {}", kMostNodeWeights, weights);
  if (weights > 0 && flags / 10 % 10 == 0)
    refuse(line, "ncon is {}, but fmt says that nodes have no weights", weights);
  header.sizes = flags >= 100;
  header.node_weights = flags / 10 % 10 == 1 ? std::max<std::uint64_t>(weights, 1) : 0;
  header.edge_weights = flags % 10 == 1;
  return header;
}

// The rows of one chunk; which nodes they belong to is known once those before it are counted.
template <template <class> class Values>
struct Rows {
  Values<std::uint32_t> ends;
  Values<NodeId> targets;
  Values<double> weights;
  Values<double> node_weights;
  LineIndex lines;
  std::size_t filled = 0;  // Rows up to the last that is not blank.
  std::size_t first_blank = SIZE_MAX;
  NodeId first_node = 0;
  EdgeId first_entry = 0;
};
template <class T>
using Growing = Array<T>;
using Block = Rows<Piece>;

void parse_node_weights(Scanner& scanner, const Header& header, Array<double>& weights) {
  if (header.sizes) scanner.number();
  for (std::size_t i = 0; i < header.node_weights; ++i) {
    const double weight = scanner.number();
    if (weight < 0) refuse(scanner.line(), "the node weight {} is negative", weight);
    weights.push_back(checked_weight(weight, BuildOptions{}, scanner.line()));
  }
}

Block parse_chunk(const TextChunk& chunk, const Header& header, const ReadOptions& options,
                  Rows<Growing>& rows, Arena& arena) {
  Block block;
  rows.ends.clear();
  rows.weights.clear();
  rows.node_weights.clear();
  rows.targets.clear();
  rows.targets.resize(chunk.text.size() / 2);
  NodeId* const targets = rows.targets.data();
  const NodeId nodes = header.nodes;
  std::uint32_t count = 0;
  for (Scanner scanner(chunk); !scanner.done(); scanner.next_line()) {
    if (scanner.peek() == '%') continue;
    block.lines.add(rows.ends.size(), scanner.line());
    if (scanner.at_line_end()) {
      block.first_blank = std::min(block.first_blank, rows.ends.size());
    } else {
      block.filled = rows.ends.size() + 1;
      parse_node_weights(scanner, header, rows.node_weights);
    }
    if (header.edge_weights) {
      for (; !scanner.at_line_end(); ++count) {
        targets[count] = scanner.node(nodes);
        append_weight(rows.weights, count, scanner.weight(options));
      }
    } else {
      while (!scanner.at_line_end()) targets[count++] = scanner.node(nodes);
    }
    rows.ends.push_back(count);
  }
  rows.targets.resize(count);
  block.ends = arena.store(rows.ends);
  block.targets = arena.store(rows.targets);
  block.weights = arena.store(rows.weights);
  block.node_weights = arena.store(rows.node_weights);
  return block;
}

// A block for each chunk, or an empty one. No chunk waits for the count of the nodes before it.
std::deque<Block> parse_blocks(const Reading& reading, const Header& header) {
  std::deque<Block> blocks;
  std::uint64_t rows = 0;
  std::mutex mutex;
  Arena arena;
  PerWorker<Rows<Growing>> scratch(reading.context);
  reading.input.for_chunks([&](const TextChunk& chunk, int worker) {
    Block block = parse_chunk(chunk, header, reading.options, scratch.get(worker), arena);
    const std::lock_guard lock(mutex);
    if (chunk.index >= blocks.size()) {
      if (rows >= header.nodes && block.filled == 0) return;  // Blank lines after the last node.
      blocks.resize(chunk.index + 1);
    }
    rows += block.ends.size();
    blocks[chunk.index] = std::move(block);
  });
  return blocks;
}

// Gives the blocks their nodes, drops the blank lines after the last, and counts the entries.
EdgeId place_blocks(std::deque<Block>& blocks, const Header& header, std::uint64_t last_line) {
  NodeId nodes = 0;
  EdgeId entries = 0;
  for (Block& block : blocks) {
    const std::size_t own = std::min<std::size_t>(block.ends.size(), header.nodes - nodes);
    if (block.filled > own)
      refuse(block.lines[block.filled - 1], "line {} declares {}, but the file has lines for more",
             header.line, counted(header.nodes, "node"));
    if (block.first_blank < own && (header.node_weights > 0 || header.sizes))
      refuse(block.lines[block.first_blank], "the line is blank, but fmt gives each node a weight");
    static_cast<std::span<std::uint32_t>&>(block.ends) = block.ends.first(own);
    block.first_node = std::exchange(nodes, nodes + own);
    block.first_entry = std::exchange(entries, entries + block.targets.size());
  }
  if (nodes < header.nodes)
    refuse(last_line, "the file ends after {} of the {} that line {} declares", with_commas(nodes),
           counted(header.nodes, "node"), header.line);
  return entries;
}

// Moves the blocks' values out, and leaves their lines.
Adjacency join_blocks(std::deque<Block>& blocks, const Header& header, EdgeId entries,
                      GraphData& data, const Context& context) {
  Adjacency rows;
  rows.offsets.resize(header.nodes + std::size_t{1});
  rows.targets.resize(entries);
  if (std::any_of(blocks.begin(), blocks.end(), [](const Block& b) { return !b.weights.empty(); }))
    rows.weights.resize(entries);
  data.node_weights.resize(header.node_weights);
  for (Array<double>& weights : data.node_weights) weights.resize(header.nodes);
  const auto join = [&](Block& block) {
    for (std::size_t i = 0; i < block.ends.size(); ++i) {
      rows.offsets[block.first_node + i + 1] = block.first_entry + block.ends[i];
      for (std::size_t j = 0; j < header.node_weights; ++j)
        data.node_weights[j][block.first_node + i] =
            block.node_weights[i * header.node_weights + j];
    }
    std::copy(block.targets.begin(), block.targets.end(), rows.targets.data() + block.first_entry);
    if (!block.weights.empty()) {
      std::copy(block.weights.begin(), block.weights.end(), &rows.weights[block.first_entry]);
    } else if (rows.weighted()) {
      std::fill_n(rows.weights.data() + block.first_entry, block.targets.size(), 1);
    }
    block = {.lines = std::move(block.lines), .first_node = block.first_node};
  };
  // In order, or each thread would hold a slab that is half freed and a page that is half filled.
  constexpr std::size_t kBlocksInRun = 8;
  std::atomic<std::size_t> next = 0;
  context.run(chunk_count(blocks.size(), kBlocksInRun), [&](std::size_t, int) {
    const std::size_t first = next.fetch_add(kBlocksInRun);
    for (std::size_t i = first; i < std::min(first + kBlocksInRun, blocks.size()); ++i)
      join(blocks[i]);
  });
  rows.offsets[0] = 0;  // Last, since the first touch of a huge page takes long.
  return rows;
}

// The first entry of tidy rows whose mirror is absent or weighs differently.
std::pair<NodeId, NodeId> first_unmirrored(const Adjacency& rows) {
  const NodeId* const targets = rows.targets.data();
  for (NodeId u = 0; u < rows.nodes(); ++u) {
    for (EdgeId i = rows.offsets[u]; i < rows.offsets[u + 1]; ++i) {
      const NodeId v = targets[i];
      const NodeId* const end = targets + rows.offsets[v + 1];
      const NodeId* const back = std::lower_bound(targets + rows.offsets[v], end, u);
      if (back == end || *back != u ||
          (rows.weighted() && rows.weights[back - targets] != rows.weights[i]))
        return std::pair(u, v);
    }
  }
  return {};
}

[[noreturn]] void refuse_one_way(const Adjacency& rows, const std::deque<Block>& blocks) {
  const auto line_of = [&](NodeId u) {
    const Block& block = std::partition_point(
        blocks.begin(), blocks.end(), [&](const Block& each) { return each.first_node <= u; })[-1];
    return block.lines[u - block.first_node];
  };
  const auto [u, v] = first_unmirrored(rows);
  refuse(line_of(u),
         "node {} lists {}, but node {} on line {} does not list {} back{}; METIS needs each edge "
         "from both ends",
         u + 1, v + 1, v + 1, line_of(v), u + 1, rows.weighted() ? " with the same weight" : "");
}

// METIS has no loops. Programs that write them anyway count each as one edge or as half of one.
void check_edge_count(const Header& header, EdgeId entries, const Leftovers& leftovers) {
  const auto is_loop = [](const auto& pair) { return pair.first == pair.second; };
  const EdgeId loops =
      leftovers.loops.size() - std::count(leftovers.loops.begin(), leftovers.loops.end(), 0.0) +
      std::count_if(leftovers.weightless.begin(), leftovers.weightless.end(), is_loop);
  const bool plain = header.edges == entries / 2 && (entries % 2 == 0 || loops > 0);
  if (!plain && (loops == 0 || header.edges != (entries + loops) / 2))
    refuse(header.line, "the header declares {}, but the lines list {}, which make {}",
           counted(header.edges, "edge"), counted(entries, "neighbour"),
           rounded(static_cast<double>(entries) / 2));
}

void require_whole(const Array<double>& weights, const Message& advice, const Context& context) {
  constexpr double kLargest = std::numeric_limits<std::int32_t>::max();
  for_runs(context, weights.size(), kLightGrain, [&](std::size_t begin, std::size_t end) {
    for (const double weight : std::span(weights).subspan(begin, end - begin))
      require(weight == std::floor(weight) && weight <= kLargest,
              "METIS holds only whole weights below 2^31, not {}; {}", weight, advice);
  });
}

}  // namespace

GraphData read_metis(const Reading& reading) {
  const Header header = read_header(reading.input);
  std::deque<Block> blocks = parse_blocks(reading, header);
  const EdgeId entries = place_blocks(blocks, header, reading.input.line() - 1);
  GraphData data{.names = Names::counting_from(1)};
  if (header.sizes) data.unread.emplace_back("the node sizes");
  Adjacency rows = join_blocks(blocks, header, entries, data, reading.context);
  Records with_signs = reading.options.positive ? records_of(rows, {}, reading.context) : Records();
  Leftovers leftovers = tidy(rows, reading.options.repeats, reading.context);
  if (!is_symmetric(rows, reading.context)) refuse_one_way(rows, blocks);
  check_edge_count(header, entries, leftovers);
  if (reading.options.positive)
    return reading.finish(std::move(data), header.nodes, std::move(with_signs), Listing::kMatrix);
  assemble(data, std::move(rows), std::move(leftovers), true, reading.build_options(),
           reading.context);
  return data;
}

void write_metis(Writing& writing) {
  const GraphData& data = writing.graph.data();
  const Adjacency& rows = data.adjacency;
  require_whole(rows.weights, say("write .mtx instead, or use {}", flag("unweighted")),
                writing.context);
  for (const Array<double>& weights : data.node_weights)
    require_whole(weights, "scale the node weights", writing.context);
  if (!data.loops.empty())
    writing.notes.emplace_back("METIS cannot hold loops; they are left out.");
  if (!data.weightless.empty())
    writing.notes.emplace_back("METIS cannot hold edges of weight 0; they are left out.");

  writing.output.write(rows.nodes(), ' ', rows.entries() / 2);
  if (rows.weighted() || !data.node_weights.empty())
    writing.output.write(" 0", int{!data.node_weights.empty()}, int{rows.weighted()});
  if (data.node_weights.size() > 1) writing.output.write(' ', data.node_weights.size());
  writing.output.write('\n');
  writing.output.write_rows(rows.offsets, [&](NodeId u, Text& text) {
    bool first = true;
    const auto add = [&](NodeId number) {
      if (!std::exchange(first, false)) text.add(' ');
      text.add(number);
    };
    for (const Array<double>& weights : data.node_weights) add(static_cast<NodeId>(weights[u]));
    for (EdgeId i = rows.offsets[u]; i < rows.offsets[u + 1]; ++i) {
      add(rows.targets[i] + 1);
      if (rows.weighted()) add(static_cast<NodeId>(rows.weights[i]));
    }
    text.add('\n');
  });
}

}  // namespace cutset::io
