#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/vector.h>

#include "call.hpp"
#include "io/read.hpp"
#include "io/tables/edge_row.hpp"
#include "io/tables/question.hpp"

namespace cutset::python {
namespace {

using Path = std::filesystem::path;

// Also returns whether the file sets the order of the nodes.
nb::tuple read_file(const Path& path, const nb::dict& keywords) {
  Call call(keywords);
  const ReadOptions options = take_read_options(call);
  auto [graph, order] = call.run(
      [&](const Execution& how) { return io::read_graph_file(path, options, Context(how)); });
  return nb::make_tuple(std::move(graph), order == io::NodeOrder::kOfGraph);
}

nb::tuple read_labels(const Path& path, const Graph& graph, bool partial,
                      const Vector<NodeId>& needed, const nb::dict& keywords) {
  Call call(keywords);
  const ReadOptions options = take_read_options(call);
  const Labelling labelling = call.run([&](const Execution& how) {
    return (partial ? read_partial_partition : read_partition)(path, graph, options, how,
                                                               span_of(needed));
  });
  return nb::make_tuple(to_numpy(labelling.labels), labelling.names, labelling.highest);
}

// What a file's reader would make of a table that starts with these rows. `indexed` says that the
// first column is a data frame's index, and `edges` that the table is no matrix.
nb::dict table_layout(const nb::list& rows, bool whole, bool indexed, bool edges,
                      const nb::dict& keywords) {
  const ReadOptions options = take_read_options(Call(keywords));
  io::Sample sample{
      .delimiter = '\t', .whole = whole, .declared = edges, .first_column = indexed ? 0 : 1};
  for (const nb::handle cells : rows) {
    io::SampleRow& row = sample.rows.emplace_back(
        io::SampleRow{texts_of(cells), nb::len(cells), sample.rows.size() + 1});
    while (row.cells.size() > 1 && row.cells.back().empty()) row.cells.pop_back();
  }
  const io::Layout layout = [&] {
    try {
      return decide_layout(sample, options);
    } catch (const io::Doubt& doubt) {
      ask(sample, options, doubt);
    }
  }();
  nb::dict found;
  if (layout.matrix) {
    found["first_value"] = layout.first_value;
    found["named_rows"] = layout.named_rows;
    return found;
  }
  require(layout.source != layout.target, "name the edges' ends with {} and {}", Option{"source"},
          Option{"target"});
  found["source"] = layout.source;
  found["target"] = layout.target;
  if (layout.weight != io::kNoColumn) found["weight"] = layout.weight;
  if (layout.type != io::kNoColumn) found["type"] = layout.type;
  GraphData described;
  describe_columns(layout, options, described);
  found["notes"] = to_python(described.notes);
  return found;
}

template <class Write>
nb::list write_with(const nb::dict& keywords, const Write& write) {
  Call call(keywords);
  WriteOptions options;
  call.take("raw_names", options.raw_names);
  for (const auto [name, values] : nb::cast<nb::dict>(keywords.get("columns", nb::dict()))) {
    const auto parts = nb::cast<Vector<PartId>>(values);
    options.columns.push_back(
        {std::string(text_of(name)), {parts.data(), parts.data() + parts.size()}});
  }
  return to_python(call.run([&](const Execution& how) { return write(options, how); }));
}

nb::list write_graph_file(const Path& path, const Graph& graph, const nb::dict& keywords) {
  return write_with(keywords, [&](const auto&... how) { return write_graph(path, graph, how...); });
}

nb::list write_labels(const Path& path, const Graph& graph, const Vector<PartId>& labels,
                      const nb::dict& keywords) {
  require(labels.size() == graph.nodes(), "{} labels for {} nodes", labels.size(), graph.nodes());
  return write_with(keywords, [&](const auto&... how) {
    return write_partition(path, graph, span_of(labels), how...);
  });
}

nb::list write_rows(const Path& path, const Graph& graph, const Vector<double>& values,
                    std::size_t width, const nb::dict& keywords) {
  require(values.size() == graph.nodes() * width, "{} values for {} nodes", values.size(),
          graph.nodes());
  return write_with(keywords, [&](const auto&... how) {
    return write_vectors(path, graph, span_of(values), width, how...);
  });
}

}  // namespace

ReadOptions take_read_options(const Call& call) {
  auto options = take_build_options<ReadOptions>(call);
  call.take("nodes", options.nodes);
  call.take("node_weights", options.node_weights);
  call.take("format", options.format);
  call.take("encoding", options.encoding);
  call.take_column("source", options.source);
  call.take_column("target", options.target);
  call.take_column("weight", options.weight);
  call.take("part_column", options.part_column);
  call.take("header", options.header);
  call.take("decimal", options.decimal);
  call.take("skip", options.skip);
  call.take("two_mode", options.two_mode);
  call.take("node_column", options.node_column);
  return options;
}

void bind_files(nb::module_& module) {
  module.attr("sample_rows") = io::kSampleRows;
  module.def("is_header",
             [](const nb::list& cells) { return io::is_sure_header({texts_of(cells)}, {}); });
  module.def("table_layout", table_layout);
  module.def("read", read_file);
  module.def("read_partition", read_labels);
  module.def("write_graph", write_graph_file);
  module.def("write_partition", write_labels);
  module.def("write_vectors", write_rows);
  module.def("write_text",
             [](const Path& path, nb::handle text) { write_text(path, text_of(text)); });
  module.def(
      "check_outputs", [](const std::vector<Path>& outputs, const std::vector<Path>& inputs) {
        using Texts = std::vector<std::string>;
        check_outputs(Texts(outputs.begin(), outputs.end()), Texts(inputs.begin(), inputs.end()));
      });
  module.def("check_node_output", [](const Path& path) { check_node_output(path); });
}

}  // namespace cutset::python
