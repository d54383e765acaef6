// libFuzzer's entry for every parser: --target=NAME picks a format, or "nodes" for the tables of
// parts and node weights, or "node-list" for those of --nodes. The last byte of an input chooses
// the options.

#include <sys/mman.h>
#include <unistd.h>
#include <zlib.h>

#include <cstdio>
#include <cstdlib>

#include "graph/mirrors.hpp"
#include "io/formats/formats.hpp"
#include "io/read.hpp"
#include "io/tables/node_table.hpp"
#include "io/text/strings.hpp"

namespace cutset {
namespace {

std::string_view target = "auto";

void check(bool condition, const char* claim) {
  if (condition) return;
  std::fprintf(stderr, "untrue: %s\n", claim);
  std::abort();
}

std::string as_file(std::string_view text) {
  static const int descriptor = memfd_create("input", 0);
  check(ftruncate(descriptor, 0) == 0 && pwrite(descriptor, text.data(), text.size(), 0) >= 0,
        "the input is written");
  return "/proc/self/fd/" + std::to_string(descriptor);
}

// Gives each stored member of a zip archive its checksum, so that a changed array is still read.
std::string with_checksums(std::string zip) {
  const auto half = [&](std::size_t at) { return io::load_word<std::uint16_t>(&zip[at]); };
  const auto word = [&](std::size_t at) { return io::load_word<std::uint32_t>(&zip[at]); };
  for (std::size_t entry = 0; (entry = zip.find("PK\1\2", entry)) != zip.npos; ++entry) {
    if (entry + 46 > zip.size() || half(entry + 10) != 0) continue;
    const std::size_t header = word(entry + 42);
    if (header + 30 > zip.size()) continue;
    const std::size_t start = header + 30 + half(header + 26) + half(header + 28);
    if (start + word(entry + 24) > zip.size()) continue;
    const auto sum = static_cast<std::uint32_t>(
        crc32_z(0, reinterpret_cast<const Bytef*>(zip.data() + start), word(entry + 24)));
    for (const std::size_t at : {entry + 16, header + 14}) std::memcpy(&zip[at], &sum, sizeof sum);
  }
  return zip;
}

ReadOptions options_of(unsigned bits) {
  ReadOptions options{.unweighted = (bits & 1) != 0, .abs_weights = (bits & 4) != 0};
  if ((bits & 16) != 0) options.directed = (bits & 32) != 0;
  if ((bits & 64) != 0) options.repeats = Repeats::kMax;
  if ((bits & 128) != 0) options.header = (bits & 32) != 0;
  if ((bits & 10) == 0) options.weight = options.part_column = "3";
  options.positive = (bits & 14) == 2;
  options.two_mode = (bits & 10) == 8;
  return options;
}

std::optional<Graph> try_read(const std::string& path, const ReadOptions& options,
                              std::size_t chunk_bytes, const Context& context) {
  try {
    return io::read_within({.chunk_bytes = chunk_bytes, .unlisted_nodes = 1000}, path, options,
                           context);
  } catch (const Error&) {
    return {};
  }
}

void read_graph(const std::string& path, ReadOptions options, const Context& context) {
  options.format = parse_choice<Format>("--target", target);
  const std::optional<Graph> graph = try_read(path, options, 4096, context);
  if (!graph) return;
  const Adjacency& rows = graph->adjacency();
  check(is_symmetric(rows, context), "the rows are symmetric");
  for (const double weight : rows.weights) check(weight > 0, "weights are positive");

  const std::optional<Graph> again = try_read(path, options, 7, context);
  check(again && again->adjacency().offsets == rows.offsets &&
            again->adjacency().targets == rows.targets &&
            again->adjacency().weights == rows.weights,
        "the size of the chunks changes no edge");
  for (NodeId u = 0; again && u < graph->nodes(); ++u)
    check(graph->label(u) == again->label(u), "the size of the chunks changes no name");
}

void read_node_table(const std::string& path, const ReadOptions& options, const Context& context) {
  const std::vector<std::string> names = {"1", "a", "b c"};
  const std::vector<std::string> labels = {"x", "y", "y"};
  const Graph graph(GraphData{.adjacency = {.offsets = {0, 0, 0, 0}},
                              .names = Names::texts(names),
                              .labels = Names::texts(labels)});
  try {
    io::Input input(path, "", context, {.chunk_bytes = 16});
    const std::vector<NodeId> needed = {0, 2};
    io::Wanted wanted{graph, options.unweighted ? io::kWeights : io::kParts};
    wanted.partial = !options.unweighted && options.abs_weights;
    if (!options.unweighted && options.directed) wanted.needed = needed;
    const auto [read, delimiter] = io::read_node_table({input, options, context}, wanted);
    const std::size_t values = options.unweighted
                                   ? read.to_weights({delimiter, options.decimal}).size()
                                   : read.to_labelling().labels.size();
    check(values == graph.nodes(), "each node has a value");
  } catch (const Error&) {
    return;
  }
}

void read_node_list(const std::string& path, ReadOptions options, const Context& context) {
  const std::vector<std::string> names = {"1", "a", "b c"};
  const std::vector<std::string> prefixed = {"L1", "R1", "La"};
  const std::vector<std::string> labels = {"x", "y", "y"};
  GraphData data{.adjacency = {.offsets = {0, 1, 2, 2}, .targets = {1, 0}},
                 .names = options.unweighted ? Names::counting_from(1)
                                             : Names::texts(options.two_mode ? prefixed : names)};
  if (options.abs_weights) data.labels = Names::texts(labels);
  if (options.two_mode)
    data.attributes.push_back({"bipartite", "long", Names::integers({0, 1, 0})});
  options.nodes = path;
  options.node_column = options.weight;
  const auto order = options.directed ? io::NodeOrder::kOfGraph : io::NodeOrder::kOfList;
  try {
    const Graph graph =
        io::join_nodes_file({Graph(std::move(data)), order}, options, context, {.chunk_bytes = 16})
            .graph;
    check(graph.nodes() >= 3 && graph.edges() == 1 && is_symmetric(graph.adjacency(), context),
          "the graph keeps its nodes and its edge");
    const io::NodeIndex index(graph, context);
    for (NodeId u = 0; u < graph.nodes(); ++u)
      check(index.find(graph.names()[u], false) == u, "each node has a name of its own");
  } catch (const Error&) {
    return;
  }
}

}  // namespace
}  // namespace cutset

extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
  constexpr std::string_view kOption = "--target=";
  for (const std::string_view argument : std::span(*arguments, *count))
    if (argument.starts_with(kOption)) cutset::target = argument.substr(kOption.size());
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace cutset;
  if (size == 0) return 0;
  const Context context({.threads = 1});
  // A binary file has no byte to spare, so its hash chooses the options.
  const bool binary = target == "npy" || target == "npz";
  const std::string path =
      binary ? as_file(with_checksums({data, size})) : as_file({data, size - 1});
  ReadOptions options = options_of(static_cast<unsigned char>(data[size - 1]));
  if (binary) {
    const std::size_t bits = std::hash<std::string_view>()({data, size});
    options = options_of(static_cast<unsigned>(bits) | 2);
    options.two_mode = (bits & 256) != 0;
  }
  if (target == "nodes") {
    read_node_table(path, options, context);
  } else if (target == "node-list") {
    read_node_list(path, options, context);
  } else {
    read_graph(path, options, context);
  }
  return 0;
}
