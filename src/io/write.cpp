#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "base/parallel.hpp"
#include "base/require.hpp"
#include "base/wording.hpp"
#include "cutset/io.hpp"
#include "cutset/laplacian.hpp"
#include "io/nodes/make_names.hpp"
#include "io/tables/rows.hpp"
#include "io/tables/table_writer.hpp"

namespace cutset {
namespace {

using io::FormatInfo;
using io::Text;

// A result: a number for each node.
struct Result {
  std::string name;
  std::span<const PartId> parts;
  std::span<const double> values;  // Where there are no parts: every `stride`th.
  std::size_t stride = 1;

  void add(Text& text, NodeId u) const {
    values.empty() ? text.add(parts[u]) : text.add(values[u * stride]);
  }

  [[nodiscard]] NodeAttribute as_attribute(NodeId nodes, const Context& context) const {
    const auto add_value = [&](NodeId u, Text& text) { add(text, u); };
    return {name, values.empty() ? "int" : "double", io::format_names(nodes, add_value, context)};
  }
};

NodeId count_nodes_without_edges(const Graph& graph, const Context& context) {
  std::vector<bool> listed(graph.nodes());
  for (const auto& [u, v] : graph.data().weightless) listed[u] = listed[v] = true;
  const Array<EdgeId>& offsets = graph.adjacency().offsets;
  return sum_over<NodeId>(context, graph.nodes(), [&](NodeId u) {
    return offsets[u] == offsets[u + 1] && !listed[u] && graph.loop(u) == 0;
  });
}

Notes what_is_lost(const Graph& graph, const FormatInfo& info, const Context& context) {
  const GraphData& data = graph.data();
  Notes notes;
  const auto lacks = [&](unsigned feature) { return (info.holds & feature) == 0; };
  const auto lost = [&](const Message& what) {
    notes.push_back(say("This format cannot hold {}.", what));
  };
  if (lacks(io::kNames) && !io::named_from_one(graph))
    lost("names: the nodes are numbered from 1 in their order");
  if (lacks(io::kLabels) && data.labels) lost("labels beside the names; they are left out");
  if (const NodeId count =
          lacks(io::kIsolatedNodes) ? count_nodes_without_edges(graph, context) : 0;
      count > 0)
    lost(fmt::format("nodes without edges: {} left out", counted(count, "is", "are")));
  if (lacks(io::kDirection) && graph.directed())
    lost(lacks(io::kNames) ? "direction: the arcs between two nodes are added up to one edge"
                           : say("direction: read it with {}", flag("directed")));
  if (lacks(io::kNodeWeights | io::kResults) && !data.node_weights.empty())
    lost("node weights; they are left out");
  if (lacks(io::kAttributes) && !data.attributes.empty()) {
    const std::vector names(std::from_range,
                            data.attributes | std::views::transform(&NodeAttribute::name));
    lost(fmt::format("the nodes' {}; GraphML, GEXF and JSON can", io::shown(names)));
  }
  if (!data.unread.empty())
    notes.push_back(
        fmt::format("Not carried over from the input: {}.", fmt::join(data.unread, ", ")));
  return notes;
}

// A result takes its name from an attribute of the input, which stays under a longer one. GEXF
// keeps visual attributes apart, so there they clash with none.
void add_attribute(io::Writing& writing, NodeAttribute attribute, Format format) {
  const auto find = [&](const std::string& name) {
    return std::find_if(writing.attributes.begin(), writing.attributes.end(),
                        [&](const NodeAttribute& each) {
                          return each.name == name && !(each.visual && format == Format::kGexf);
                        });
  };
  if (const auto old = find(attribute.name); old != writing.attributes.end()) {
    std::string name = attribute.name;
    while (find(name) != writing.attributes.end())
      name.insert(0, old->visual ? "viz_" : "previous_");
    writing.notes.push_back(
        fmt::format("The input's attribute {} is now {}.", io::shown(old->name), io::shown(name)));
    old->name = name;
  }
  writing.attributes.push_back(std::move(attribute));
}

Notes write_as(const FormatInfo& info, const std::string& path, const Graph& graph,
               std::vector<Result> results, const WriteOptions& options, const Context& context) {
  io::Output output(path, context);
  io::Writing writing{graph, options, context, output, {}, what_is_lost(graph, info, context)};
  if ((info.holds & io::kAttributes) != 0)
    for (const NodeAttribute& attribute : graph.data().attributes)
      add_attribute(writing, attribute, info.format);
  const auto& weights = graph.data().node_weights;
  if ((info.holds & io::kResults) != 0 && !weights.empty()) {
    for (std::size_t i = 0; i < weights.size(); ++i)
      results.push_back(
          {i == 0 ? "nodeweight" : fmt::format("nodeweight{}", i + 1), {}, weights[i]});
    writing.notes.emplace_back("The node weights are written as the attribute 'nodeweight'.");
  }
  for (const Result& result : results)
    add_attribute(writing, result.as_attribute(graph.nodes(), context), info.format);
  info.write(writing);
  output.commit();
  return std::move(writing.notes);
}

// METIS's own names, such as wave.graph.part.8.
bool is_one_value_a_line(const std::string& path) {
  const std::string extension = io::extension_of(path);
  const std::string_view name = io::without_compression(path);
  if (extension.size() > 1 && io::is_plain_integer(extension.substr(1)))
    return io::extension_of(name.substr(0, name.size() - extension.size())) == ".part";
  return io::is_one_of(extension, ".part .labels");
}

// Such as /dev/stdout, which gets CSV.
bool is_device(const std::string& path) {
  return path.starts_with("/dev/") && io::extension_of(path).empty();
}

// The delimiter of a table of nodes, or 0 if the path is not that of one.
char node_delimiter(const std::string& path) {
  const std::string extension = io::extension_of(path);
  if (extension == ".csv" || is_device(path)) return ',';
  return io::is_one_of(extension, ".tsv .tab .txt") ? '\t' : 0;
}

Notes write_results(const std::string& path, const Graph& graph, std::vector<Result> results,
                    const WriteOptions& options, const Execution& execution) {
  check_node_output(path);
  const Context context(execution);
  const bool bare = is_one_value_a_line(path);
  const char delimiter = bare ? io::kSpaces : node_delimiter(path);
  Notes notes;
  for (const Column& column : options.columns) {
    const auto is_word_character = [](char c) {
      return io::is_letter(c) || io::is_digit(c) || c == '_';
    };
    require(io::is_letter(column.name[0]) &&
                std::all_of(column.name.begin(), column.name.end(), is_word_character),
            "a column's name is a letter and then letters, digits or _, not {}",
            io::shown(column.name));
    require(column.values.size() == graph.nodes(), "the column {} needs a value for each node",
            column.name);
    if (!bare) results.push_back({column.name, column.values});
  }
  if (bare && !options.columns.empty())
    notes.emplace_back("This form holds only each node's part; .csv holds the other columns too.");
  if (delimiter == 0)
    return write_as(*io::format_by_extension(path), path, graph, std::move(results), options,
                    context);

  io::Output output(path, context);
  std::optional<io::Spelling> names;
  if (!bare) {
    names.emplace(io::names_as_cells(graph, delimiter, options, notes, context));
    if (graph.data().labels)
      notes.emplace_back(
          "The table has the nodes' ids, not their labels; .graphml and .gexf hold both.");
    output.write("node");
    for (const Result& result : results) output.write(delimiter, result.name);
    output.write('\n');
  }
  output.write_nodes(graph.nodes(), graph.nodes() * (results.size() + 1),
                     [&](NodeId u, Text& text) {
                       if (names) names->add(text, u);
                       for (const Result& result : results) {
                         if (names || &result != results.data()) text.add(delimiter);
                         result.add(text, u);
                       }
                       text.add('\n');
                     });
  output.commit();
  return notes;
}

}  // namespace

void check_node_output(const std::string& path) {
  if (is_one_value_a_line(path) || node_delimiter(path) != 0) return;
  const FormatInfo* const info = io::format_by_extension(path);
  require(info != nullptr && (info->holds & io::kResults) != 0,
          "cannot write {}: {}; use .csv, .tsv, .part, .graphml, .gexf, .gml, .net, .dot or .json",
          path,
          info == nullptr ? "the extension names no format"
                          : fmt::format("{} cannot hold a value for each node", info->title));
}

Notes write_graph(const std::string& path, const Graph& graph, const WriteOptions& options,
                  const Execution& execution) {
  const FormatInfo* const info =
      is_device(path) ? &io::info_of(Format::kCsv) : io::format_by_extension(path);
  require(info != nullptr && info->write != nullptr,
          "cannot write {}: the extension must be .edges, .csv, .tsv, .graph, .mtx, .graphml, "
          ".gexf, .gml, .net, .dot or .json",
          path);
  return write_as(*info, path, graph, {}, options, Context(execution));
}

Notes write_laplacian(const std::string& path, const Graph& graph, Laplacian kind,
                      const Execution& execution) {
  require(io::format_by_extension(path) == &io::info_of(Format::kMatrixMarket),
          "cannot write {}: a Laplacian goes to a .mtx file", path);
  const SparseMatrix matrix = laplacian(graph, kind, execution);
  const Context context(execution);
  io::Output output(path, context);
  const NodeId nodes = graph.nodes();
  output.write("%%MatrixMarket matrix coordinate real symmetric\n% The ", name_of(kind),
               " Laplacian.\n", nodes, ' ', nodes, ' ', (matrix.columns.size() + nodes) / 2, '\n');
  output.write_rows(matrix.offsets, [&](NodeId u, Text& text) {
    for (EdgeId i = matrix.offsets[u]; i < matrix.offsets[u + 1]; ++i)
      if (matrix.columns[i] >= u)
        text.add(matrix.columns[i] + 1, ' ', u + 1, ' ', matrix.values[i], '\n');
  });
  output.commit();
  Notes notes;
  if (!io::named_from_one(graph))
    notes.emplace_back("Rows and columns are the nodes in their order, numbered from 1.");
  if (graph.directed()) notes.emplace_back("The Laplacian is that of the arcs taken as edges.");
  return notes;
}

Notes write_partition(const std::string& path, const Graph& graph, std::span<const PartId> labels,
                      const WriteOptions& options, const Execution& execution) {
  require(labels.size() == graph.nodes(), "{} nodes have {} labels", graph.nodes(), labels.size());
  return write_results(path, graph, {{"part", labels}}, options, execution);
}

Notes write_vectors(const std::string& path, const Graph& graph, std::span<const double> values,
                    std::size_t width, const WriteOptions& options, const Execution& execution) {
  require(values.size() == graph.nodes() * width, "{} nodes with {} values each are not {} values",
          graph.nodes(), width, values.size());
  std::vector<Result> results;
  results.reserve(width);
  for (std::size_t i = 0; i < width; ++i)
    results.push_back(
        {fmt::format("x{}", i + 1), {}, values.subspan(std::min(i, values.size())), width});
  return write_results(path, graph, std::move(results), options, execution);
}

void write_text(const std::string& path, std::string_view text) {
  const Context context;
  io::Output output(path, context);
  output.write(text);
  output.commit();
}

}  // namespace cutset
