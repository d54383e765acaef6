// What is added to a graph while it is being made: its sides, a table of nodes, and their weights.
// The graph that is passed in is used up.

#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/vector.h>

#include "call.hpp"
#include "graph/build.hpp"
#include "io/nodes/sides.hpp"
#include "io/read.hpp"

namespace cutset::python {
namespace {

Numbering numbering_of(const nb::list& names) {
  return {static_cast<NodeId>(names.size()), Names::texts(texts_of(names))};
}

// Without `columns` the ends are of one list of nodes, and with them of two. Also returns whether
// the names got prefixes.
nb::tuple from_sides(const nb::list& rows, const std::optional<nb::list>& columns,
                     const std::pair<std::string, std::string>& titles,
                     const Vector<NodeId>& sources, const Vector<NodeId>& targets,
                     const Vector<double>& weights, const Vector<bool>& undirected,
                     const nb::dict& keywords) {
  Call call(keywords);
  const auto options = take_build_options<BuildOptions>(call);
  const Numbering first = numbering_of(rows);
  const Numbering second = columns ? numbering_of(*columns) : Numbering{};
  const io::Sides sides{titles.first, titles.second};
  const EdgeList edges{std::max(first.nodes, second.nodes), span_of(sources), span_of(targets),
                       span_of(weights), span_of(undirected)};
  Graph graph = call.run([&](const Execution& how) {
    const Context context(how);
    const auto number = [&](GraphData& data, Records& records) {
      return columns ? io::join_sides(data, first, second, records, sides, context)
                     : io::split_sides(data, first, records, sides, context);
    };
    return make_graph(edges, number, options, context);
  });
  const bool prefixed = graph.nodes() != first.nodes + second.nodes ||
                        (first.nodes > 0 && graph.names()[0] != first.names[0]);
  return nb::make_tuple(std::move(graph), prefixed);
}

Graph with_sides(Graph& graph, const Vector<std::int64_t>& sides) {
  require(sides.size() == graph.nodes(), "{} sides for {} nodes", sides.size(), graph.nodes());
  GraphData data = std::move(graph).release();
  data.attributes.push_back(io::side_attribute({sides.data(), sides.data() + sides.size()}));
  return Graph(std::move(data));
}

io::NodeList list_of(const nb::list& titles, const nb::list& columns) {
  io::NodeList list{.rows = static_cast<NodeId>(nb::len(nb::object(columns[0]))),
                    .titles = texts_of(titles)};
  for (const nb::handle column : columns) {
    require(nb::len(column) == list.rows, "the columns of a table must be equally long");
    list.columns.push_back(Names::texts(texts_of(column)));
  }
  return list;
}

// Without columns, the table is the file that the keywords name.
nb::tuple join_nodes(Graph& graph, bool own_order, const nb::list& titles, const nb::list& columns,
                     const nb::dict& keywords) {
  Call call(keywords);
  const ReadOptions options = take_read_options(call);
  const auto order = own_order ? io::NodeOrder::kOfGraph : io::NodeOrder::kOfList;
  io::NodeList list = columns.empty() ? io::NodeList() : list_of(titles, columns);
  io::Joined joined = call.run([&](const Execution& how) {
    const Context context(how);
    if (list.columns.empty())
      return io::join_nodes_file({std::move(graph), order}, options, context);
    const io::SampleRow header{list.titles, list.titles.size()};
    if (!options.node_column.empty())
      list.chosen =
          io::chosen_column(&header, list.columns.size(), "node_column", options.node_column);
    const io::NodeIndex index(graph, context);
    return io::join_nodes(std::move(graph), index, list, order, context);
  });
  return nb::make_tuple(std::move(joined.graph), to_numpy(std::move(joined.origins)),
                        joined.column == io::kNoColumn ? 0 : joined.column);
}

Graph with_node_weights(Graph& graph, const nb::dict& keywords) {
  Call call(keywords);
  const ReadOptions options = take_read_options(call);
  return call.run([&](const Execution& how) {
    return io::with_node_weights(std::move(graph), options, Context(how));
  });
}

std::vector<std::string> attributes_of(const Graph& graph) {
  std::vector<std::string> names;
  for (const NodeAttribute& attribute : graph.data().attributes) names.push_back(attribute.name);
  return names;
}

}  // namespace

void bind_nodes(nb::module_& module) {
  module.def("from_sides", from_sides, nb::arg(), nb::arg().none(), nb::arg(), nb::arg(), nb::arg(),
             nb::arg(), nb::arg(), nb::arg());
  module.def("with_sides", with_sides);
  module.def("join_nodes", join_nodes);
  module.def("with_node_weights", with_node_weights);
  module.def("attributes_of", attributes_of);
}

}  // namespace cutset::python
