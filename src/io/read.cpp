#include "io/read.hpp"

#include <algorithm>
#include <filesystem>

#include "base/require.hpp"
#include "io/formats/foreign.hpp"
#include "io/formats/formats.hpp"
#include "io/nodes/sides.hpp"
#include "io/tables/node_table.hpp"
#include "io/tables/node_values.hpp"
#include "io/tables/nodes_file.hpp"

namespace cutset {
namespace {

// Opens the file for `use`, and gives the faults that it finds the file's name.
template <class Use>
auto with_input(const std::string& path, const std::string& encoding, const Context& context,
                const io::Limits& limits, const Use& use) {
  try {
    io::Input input(path, encoding, context, limits);
    return use(input);
  } catch (const BadRecord& fault) {
    throw ParseError(path == "-" ? "standard input" : path, fault.line(), fault.message());
  }
}

// --encoding speaks of the graph's file. One about its nodes may be cutset's own, which is UTF-8.
std::string node_file_encoding(const std::string& path, const ReadOptions& options,
                               const Context& context) {
  if (options.encoding.empty() || !std::filesystem::is_regular_file(path)) return options.encoding;
  try {
    io::Input input(path, "", context);
    for (io::TextChunk chunk; input.next(chunk);) io::check_utf8(chunk.text, chunk.first_line);
    return "";
  } catch (const BadRecord&) {
    return options.encoding;
  }
}

// Expat decodes XML itself, and only attributes can be chosen by name.
void check_options_apply(const io::FormatInfo& info, const io::Input& input,
                         const ReadOptions& options) {
  const bool xml = info.format == Format::kGraphml || info.format == Format::kGexf;
  if (!xml && !info.is_binary()) input.require_text();
  if (info.read == io::read_table) return;
  if (!options.source.empty() || !options.target.empty())
    refuse(0, "{} and {} name the columns of a table, but this is {}", Option{"source"},
           Option{"target"}, info.title);
  if (!options.weight.empty() && !xml && info.format != Format::kGml &&
      info.format != Format::kDot && info.format != Format::kJson)
    refuse(0, "{} names a column or an attribute, and {} has neither", Option{"weight"},
           info.title);
}

// Gives use(values, numbers) what a table, a list or a graph's attribute has for each node.
template <class Use>
auto with_node_values(const std::string& path, const io::Wanted& wanted, const ReadOptions& options,
                      const io::Limits& limits, const Context& context, const Use& use) {
  const std::string encoding = node_file_encoding(path, options, context);
  return with_input(path, encoding, context, limits, [&](io::Input& input) {
    io::refuse_if_foreign(input.head());
    const io::FormatInfo* const info = io::format_by_extension(path);
    if (info == nullptr || (info->holds & io::kResults) == 0) {
      input.require_text();
      const io::NodeTable table = io::read_node_table({input, options, context}, wanted);
      return use(table.values, io::TableNumbers(table.delimiter, options.decimal));
    }
    const ReadOptions nodes_only{
        .repeats = Repeats::kMax, .unweighted = true, .encoding = encoding};
    const GraphData other = info->read({input, nodes_only, context});
    const std::string attribute = &wanted.kind == &io::kParts ? options.part_column : "";
    return use(io::values_of_attribute(other, attribute, wanted, context),
               io::TableNumbers(io::kSpaces, Decimal::kPoint));
  });
}

Array<double> weights_of_attribute(const Graph& graph, const ReadOptions& options,
                                   const Context& context) {
  const std::string& name = options.node_weights;
  try {
    return io::values_of_attribute(graph.data(), name, {graph, io::kWeights}, context)
        .to_weights({io::kSpaces, options.decimal});
  } catch (const BadRecord& fault) {
    throw InvalidArgument(say("{} names no file, and as an attribute: {}",
                              Option{"node_weights", name}, fault.message()));
  }
}

Labelling read_labelling(const std::string& path, const io::Wanted& wanted,
                         const ReadOptions& options, const Execution& execution) {
  const std::span<const NodeId> needed = wanted.needed;
  require(
      std::adjacent_find(needed.begin(), needed.end(), std::greater_equal<>()) == needed.end() &&
          (needed.empty() || needed.back() < wanted.graph.nodes()),
      "the needed nodes must ascend, and be below {}", wanted.graph.nodes());
  return with_node_values(
      path, wanted, options, {}, Context(execution),
      [](const io::NodeValues& values, io::TableNumbers) { return values.to_labelling(); });
}

}  // namespace

io::GraphFile io::read_graph_file(const std::string& path, const ReadOptions& options,
                                  const Context& context, const Limits& limits) {
  // Beside an array, an encoding can only speak of the files about its nodes.
  const FormatInfo* const named = format_by_extension(path);
  const bool binary = (named != nullptr && named->is_binary()) ||
                      (options.format != Format::kAuto && info_of(options.format).is_binary());
  return with_input(path, binary ? "" : options.encoding, context, limits, [&](Input& input) {
    const FormatInfo& info = detect_format(path, input, options);
    check_options_apply(info, input, options);
    const Reading reading{input, options, context};
    check_build_options(reading.build_options());
    GraphData data = info.read(reading);
    if (options.two_mode &&
        std::ranges::count(data.attributes, kSideAttribute, &NodeAttribute::name) == 0)
      refuse(0,
             "{} is for a list of edges or a matrix; {} declares its nodes, and these have no "
             "attribute '{}'",
             flag("two_mode"), info.title, kSideAttribute);
    const bool only_edges = info.holds != 0 && (info.holds & kIsolatedNodes) == 0;
    try {
      return GraphFile{Graph(std::move(data), {.threads = context.threads()}),
                       only_edges ? NodeOrder::kOfList : NodeOrder::kOfGraph};
    } catch (const InvalidArgument& error) {
      throw BadRecord(0, error.message());
    }
  });
}

io::Joined io::join_nodes_file(GraphFile file, const ReadOptions& options, const Context& context,
                               const Limits& limits) {
  const std::string encoding = node_file_encoding(options.nodes, options, context);
  return with_input(options.nodes, encoding, context, limits, [&](Input& input) {
    refuse_if_foreign(input.head());
    input.require_text();
    if (const FormatInfo* info = format_by_extension(options.nodes);
        info != nullptr && info->read != read_table)
      refuse(0, "{} takes a table or a list of names, but this is {}", Option{"nodes"},
             info->title);
    const NodeIndex index(file.graph, context);
    const NodeList list = read_node_list({input, options, context}, file.graph, index);
    return join_nodes(std::move(file.graph), index, list, file.order, context);
  });
}

Graph io::with_node_weights(Graph graph, const ReadOptions& options, const Context& context,
                            const Limits& limits) {
  const std::string& source = options.node_weights;
  std::error_code unknown;
  const bool is_file =
      source == "-" || graph.data().attributes.empty() || std::filesystem::exists(source, unknown);
  const auto to_weights = [](const NodeValues& values, TableNumbers numbers) {
    return values.to_weights(numbers);
  };
  Array<double> weights =
      is_file ? with_node_values(source, {graph, kWeights}, options, limits, context, to_weights)
              : weights_of_attribute(graph, options, context);
  GraphData data = std::move(graph).release();
  if (!data.node_weights.empty())
    data.notes.push_back(say("{} replaces the file's own node weights.", Option{"node_weights"}));
  data.node_weights = {std::move(weights)};
  return Graph(std::move(data), {.threads = context.threads()});
}

Graph io::read_within(const Limits& limits, const std::string& path, const ReadOptions& options,
                      const Context& context) {
  GraphFile file = read_graph_file(path, options, context, limits);
  Graph graph = options.nodes.empty()
                    ? std::move(file.graph)
                    : join_nodes_file(std::move(file), options, context, limits).graph;
  if (options.node_weights.empty()) return graph;
  return with_node_weights(std::move(graph), options, context, limits);
}

Graph read(const std::string& path, const ReadOptions& options, const Execution& execution) {
  return io::read_within({}, path, options, Context(execution));
}

Labelling read_partition(const std::string& path, const Graph& graph, const ReadOptions& options,
                         const Execution& execution, std::span<const NodeId> needed) {
  return read_labelling(path, {graph, io::kParts, false, needed}, options, execution);
}

Labelling read_partial_partition(const std::string& path, const Graph& graph,
                                 const ReadOptions& options, const Execution& execution,
                                 std::span<const NodeId> needed) {
  return read_labelling(path, {graph, io::kParts, true, needed}, options, execution);
}

}  // namespace cutset
