#include <nanobind/stl/vector.h>

#include <cmath>

#include "call.hpp"
#include "cutset/laplacian.hpp"
#include "graph/build.hpp"

namespace cutset::python {
namespace {

Graph from_edges(NodeId nodes, const Vector<NodeId>& sources, const Vector<NodeId>& targets,
                 const Vector<double>& weights, const Vector<bool>& undirected,
                 const nb::dict& keywords) {
  Call call(keywords);
  const auto options = take_build_options<BuildOptions>(call);
  const EdgeList edges{nodes, span_of(sources), span_of(targets), span_of(weights),
                       span_of(undirected)};
  return call.run([&](const Execution& how) { return make_graph(edges, options, how); });
}

template <class Index>
Graph from_matrix(const Vector<Index>& offsets, const Vector<Index>& columns,
                  const Vector<double>& values, const nb::dict& keywords) {
  Call call(keywords);
  const auto options = take_build_options<BuildOptions>(call);
  require(values.size() == columns.size(), "the matrix has {} indices but {} values",
          columns.size(), values.size());
  const MatrixView<Index> matrix{span_of(offsets), span_of(columns), span_of(values)};
  return call.run([&, lent = keywords.contains("lent")](const Execution& how) {
    return lent ? borrow_graph(matrix, options, how) : make_graph(matrix, options, how);
  });
}

bool borrows(const Graph& graph, const nb::ndarray<nb::ro>& array) {
  const Adjacency& rows = graph.directed() ? *graph.data().arcs : graph.adjacency();
  const void* const start = array.data();
  return start == rows.offsets.data() || start == rows.targets.data() ||
         start == rows.weights.data();
}

// Only for a graph that no job is reading.
void stop_borrowing(Graph& graph, const nb::dict& keywords) {
  graph = Call(keywords).run(
      [&](const Execution& how) { return owning(std::move(graph).release(), Context(how)); });
}

// Only for a graph that is still being made, which no job can be reading.
template <class Change>
void amend(Graph& graph, const Change& change) {
  GraphData data = std::move(graph).release();
  change(data);
  graph = Graph(std::move(data));
}

void add_notes(Graph& graph, const std::vector<std::string>& notes) {
  amend(graph, [&](GraphData& data) {
    data.notes.insert(data.notes.begin(), notes.begin(), notes.end());
  });
}

void set_names(Graph& graph, Names names, const std::vector<std::string>& notes) {
  amend(graph, [&](GraphData& data) { data.names = std::move(names); });
  if (!notes.empty()) add_notes(graph, notes);
}

void set_integer_names(Graph& graph, const Vector<std::int64_t>& names,
                       const std::vector<std::string>& notes) {
  require(names.size() == graph.nodes(), "{} names for {} nodes", names.size(), graph.nodes());
  set_names(graph, Names::integers({names.data(), names.data() + names.size()}), notes);
}

void set_text_names(Graph& graph, const nb::list& names, const std::vector<std::string>& notes) {
  require(names.size() == graph.nodes(), "{} names for {} nodes", names.size(), graph.nodes());
  set_names(graph, Names::texts(texts_of(names)), notes);
}

void set_node_weights(Graph& graph, const std::vector<Vector<double>>& columns) {
  std::vector<Array<double>> weights;
  for (const Vector<double>& column : columns) {
    require(column.size() == graph.nodes(), "{} weights for {} nodes", column.size(),
            graph.nodes());
    double total = 0;
    for (NodeId u = 0; u < graph.nodes(); ++u) {
      total += column(u);
      if (column(u) < 0 || !std::isfinite(total))
        throw InvalidArgument(
            fmt::format("node {} has weight {}; weights must be 0 or more, with a finite sum",
                        graph.names()[u], column(u)));
    }
    weights.emplace_back(column.data(), column.data() + column.size());
  }
  amend(graph, [&](GraphData& data) { data.node_weights = std::move(weights); });
}

nb::list names_of(const Graph& graph) {
  nb::list names;
  for (NodeId u = 0; u < graph.nodes(); ++u) names.append(to_python(graph.names()[u]));
  return names;
}

nb::list labels_of(const Graph& graph) {
  nb::list labels;
  if (!graph.data().labels) return labels;
  for (NodeId u = 0; u < graph.nodes(); ++u) labels.append(to_python(graph.label(u)));
  return labels;
}

nb::tuple largest_of(const Graph& graph, const nb::dict& keywords) {
  Subgraph part =
      Call(keywords).run([&](const Execution& how) { return largest_component(graph, how); });
  return nb::make_tuple(std::move(part.graph), to_numpy(part.original));
}

nb::tuple laplacian_of(const Graph& graph, const nb::dict& keywords) {
  Call call(keywords);
  Laplacian kind = Laplacian::kNormalized;
  call.take("laplacian", kind);
  SparseMatrix matrix = call.run([&](const Execution& how) { return laplacian(graph, kind, how); });
  return nb::make_tuple(to_numpy(std::move(matrix.values)), to_numpy(std::move(matrix.columns)),
                        to_numpy(std::move(matrix.offsets)));
}

}  // namespace

void bind_graphs(nb::module_& module) {
  nb::class_<Graph>(module, "Graph")
      .def_prop_ro("nodes", &Graph::nodes)
      .def_prop_ro("edges", &Graph::edges)
      .def_prop_ro("directed", &Graph::directed)
      .def("names", names_of, kMayRunOut)
      .def("labels", labels_of, kMayRunOut)
      .def("add_notes", add_notes)
      .def("set_integer_names", set_integer_names)
      .def("set_text_names", set_text_names)
      .def("set_node_weights", set_node_weights)
      .def("borrows", borrows)
      .def("stop_borrowing", stop_borrowing)
      .def("largest_component", largest_of)
      .def("laplacian", laplacian_of);
  module.def("from_edges", from_edges);
  module.def("from_matrix", from_matrix<std::int32_t>);
  module.def("from_matrix", from_matrix<std::int64_t>);
}

}  // namespace cutset::python
