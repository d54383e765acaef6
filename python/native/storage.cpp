// A graph as plain Python values, for pickle. Pickles outlive releases, so these values name
// nothing of how the engine lays a graph out; a change to them needs a new version in _graph.py.

#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "call.hpp"
#include "cutset/build.hpp"
#include "graph/view.hpp"

namespace cutset::python {
namespace {

using StoredAttribute = std::tuple<std::string, std::string, nb::object, bool>;

// An array of whole numbers, or a list of texts.
nb::object store(const Names& names, NodeId nodes) {
  if (names.are_integers()) {
    Array<std::int64_t> integers(nodes);
    for (NodeId u = 0; u < nodes; ++u) integers[u] = names.integer(u);
    return to_numpy(std::move(integers));
  }
  nb::list texts;
  for (NodeId u = 0; u < nodes; ++u) texts.append(to_python(names.text(u)));
  return texts;
}

Names restore_names(nb::handle stored, NodeId nodes) {
  require(nb::len(stored) == nodes, "{} names for {} nodes", nb::len(stored), nodes);
  if (nb::isinstance<nb::list>(stored)) return Names::texts(texts_of(stored));
  const auto integers = nb::cast<Vector<std::int64_t>>(stored);
  return Names::integers({integers.data(), integers.data() + integers.size()});
}

// Each edge or arc once. There are no weights if all are 1.
void store_edges(const Graph& graph, nb::dict& stored) {
  const GraphData& data = graph.data();
  const Adjacency& rows = graph.directed() ? *data.arcs : data.adjacency;
  const bool weighted = rows.weighted() || !data.loops.empty() || !data.weightless.empty();
  Array<NodeId> sources;
  Array<NodeId> targets;
  Array<double> weights;
  sources.reserve(graph.edges());
  targets.reserve(graph.edges());
  const auto add = [&](NodeId u, NodeId v, double weight) {
    sources.push_back(u);
    targets.push_back(v);
    if (weighted) weights.push_back(weight);
  };
  with_view(rows, [&](const auto& view) {
    for (NodeId u = 0; u < view.nodes(); ++u) {
      if (graph.loop(u) > 0) add(u, u, graph.loop(u));
      for (const auto [v, weight] : view.neighbors(u))
        if (graph.directed() || v < u) add(u, v, weight);
    }
  });
  for (const auto& [u, v] : data.weightless) add(u, v, 0);
  stored["sources"] = to_numpy(std::move(sources));
  stored["targets"] = to_numpy(std::move(targets));
  stored["weights"] = to_numpy(std::move(weights));
}

nb::dict store_graph(const Graph& graph) {
  const GraphData& data = graph.data();
  nb::dict stored;
  store_edges(graph, stored);
  stored["directed"] = graph.directed();
  stored["names"] = store(data.names, graph.nodes());
  stored["labels"] = data.labels ? store(*data.labels, graph.nodes()) : nb::none();
  nb::list node_weights;
  for (const Array<double>& column : data.node_weights) node_weights.append(to_numpy(column));
  stored["node_weights"] = node_weights;
  std::vector<StoredAttribute> attributes;
  for (const auto& [name, type, values, visual] : data.attributes)
    attributes.emplace_back(name, type, store(values, graph.nodes()), visual);
  stored["attributes"] = attributes;
  stored["notes"] = to_python(data.notes);
  stored["unread"] = data.unread;
  return stored;
}

// On one thread, since it is mostly the workers of a pool of processes that come here.
Graph restore_graph(const nb::dict& stored) {
  const NodeId nodes = nb::len(nb::object(stored["names"]));
  const auto sources = nb::cast<Vector<NodeId>>(stored["sources"]);
  const auto targets = nb::cast<Vector<NodeId>>(stored["targets"]);
  const auto weights = nb::cast<Vector<double>>(stored["weights"]);
  const BuildOptions options{nb::cast<bool>(stored["directed"]), Repeats::kSum};
  GraphData data = make_graph({nodes, span_of(sources), span_of(targets), span_of(weights)},
                              options, {.threads = 1})
                       .release();
  data.names = restore_names(stored["names"], nodes);
  if (!stored["labels"].is_none()) data.labels = restore_names(stored["labels"], nodes);
  for (const auto& column : nb::cast<std::vector<Vector<double>>>(stored["node_weights"])) {
    require(column.size() == nodes, "{} weights for {} nodes", column.size(), nodes);
    data.node_weights.emplace_back(column.data(), column.data() + nodes);
  }
  for (const auto& [name, type, values, visual] :
       nb::cast<std::vector<StoredAttribute>>(stored["attributes"]))
    data.attributes.push_back({name, type, restore_names(values, nodes), visual});
  for (const std::string& note : texts_of(stored["notes"])) data.notes.emplace_back(note);
  data.unread = texts_of(stored["unread"]);
  return Graph(std::move(data));
}

}  // namespace

void bind_storage(nb::module_& module) {
  module.def("store_graph", store_graph, kMayRunOut);
  module.def("restore_graph", restore_graph, kMayRunOut);
}

}  // namespace cutset::python
