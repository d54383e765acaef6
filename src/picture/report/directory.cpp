#include "picture/report/directory.hpp"

#include <numeric>

#include "graph/volumes.hpp"
#include "picture/report/encoding.hpp"
#include "picture/svg/text.hpp"

namespace cutset::picture {
namespace {

constexpr std::size_t kBlockNodes = 16384;
/// Scripts count exactly up to here.
constexpr std::int64_t kLargestCounted = std::int64_t{1} << 53;

std::string encode_block(const Graph& graph, const Parts& parts, std::span<const NodeId> nodes) {
  const Names& names = graph.names();
  const bool labelled = graph.data().labels.has_value();
  const auto follows = [&](NodeId previous, NodeId u) {
    return names.are_integers() && !labelled && names.integer(u) > 0 &&
           names.integer(u) < kLargestCounted && names.integer(u) - 1 == names.integer(previous);
  };
  std::string lines;
  std::string part;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const NodeId u = nodes[i];
    if (i == 0 || parts.labels[u] != parts.labels[nodes[i - 1]])
      part = printable(parts.name(parts.labels[u]));
    lines += part;
    if (i == 0 || !follows(nodes[i - 1], u)) (lines += '\t') += printable(names[u]);
    if (labelled && graph.label(u) != names[u]) (lines += '\t') += printable(graph.label(u));
    lines += '\n';
  }
  return base64(deflated(lines));
}

Directory encode(const Graph& graph, const Parts& parts, std::span<const NodeId> nodes,
                 const Context& context) {
  Directory directory{std::vector<std::string>(chunk_count(nodes.size(), kBlockNodes)),
                      static_cast<NodeId>(nodes.size())};
  for_chunks(context, nodes.size(), kBlockNodes, [&](const Chunk& chunk) {
    directory.blocks[chunk.index] =
        encode_block(graph, parts, nodes.subspan(chunk.begin, chunk.end - chunk.begin));
  });
  return directory;
}

void keep_highest(std::vector<NodeId>& nodes, std::span<const double> values, std::size_t count) {
  const auto is_higher = [&](NodeId a, NodeId b) {
    return std::pair(-values[a], a) < std::pair(-values[b], b);
  };
  std::nth_element(nodes.begin(), nodes.begin() + count, nodes.end(), is_higher);
  nodes.resize(count);
  std::sort(nodes.begin(), nodes.end());
}

}  // namespace

Directory make_directory(const Graph& graph, const Parts& parts, std::size_t most_bytes,
                         const Context& context) {
  constexpr double kSafety = 0.9;
  std::vector<NodeId> nodes(graph.nodes());
  std::iota(nodes.begin(), nodes.end(), 0);
  while (true) {
    Directory directory = encode(graph, parts, nodes, context);
    std::size_t bytes = 0;
    for (const std::string& block : directory.blocks) bytes += block.size();
    if (bytes <= most_bytes) return directory;
    keep_highest(nodes, volumes(graph, context), kSafety * most_bytes / bytes * nodes.size());
  }
}

}  // namespace cutset::picture
