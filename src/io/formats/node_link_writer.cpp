#include <cmath>

#include "io/formats/writing.hpp"
#include "io/text/json_events.hpp"
#include "io/text/strings.hpp"

namespace cutset::io {
namespace {

// A value that is not of its attribute's type stays text.
void add_value(Text& text, std::string_view value, std::string_view type) {
  if (is_one_of(type, "int integer long short byte float double")) {
    if (is_plain_integer(value)) return text.add(value);
    if (const std::optional<double> number = to_number(value); number && std::isfinite(*number))
      return text.add(*number, is_plain_integer(fmt::to_string(*number)) ? ".0" : "");
  } else if (type == "boolean" && is_one_of(lowercase(value), "true false 1 0")) {
    return text.add(is_one_of(lowercase(value), "true 1") ? "true" : "false");
  }
  text.add(json_string(value));
}

// Each attribute's key, of which none may be that of the name or the label.
std::vector<std::string> keys_of(Writing& writing) {
  std::vector<std::string> keys;
  for (const NodeAttribute& attribute : writing.attributes) {
    std::string name = attribute.name;
    const auto has_name = [&](const NodeAttribute& other) {
      return other.name == name && &other != &attribute;
    };
    while (name == "id" || (name == "label" && writing.graph.data().labels) ||
           std::any_of(writing.attributes.begin(), writing.attributes.end(), has_name))
      name.insert(0, "previous_");
    if (name != attribute.name)
      writing.notes.push_back(
          fmt::format("The input's attribute {} is now {}.", shown(attribute.name), shown(name)));
    keys.push_back(fmt::format(", {}: ", json_string(name)));
  }
  return keys;
}

// No comma may stand before the first edge, so the threads must know which that is.
NodeId first_node_with_edge(const Writing& writing) {
  bool found = false;
  for (NodeId u = 0; u < writing.graph.nodes(); ++u) {
    writing.edges_from(u, [&](NodeId, NodeId, double) { found = true; });
    if (found) return u;
  }
  return 0;
}

}  // namespace

void write_node_link(Writing& writing) {
  const Graph& graph = writing.graph;
  const Spelling names(graph, &json_string, writing.context);
  const std::vector<std::string> keys = keys_of(writing);
  writing.output.write("{\n\"directed\": ", graph.directed() ? "true" : "false",
                       ",\n\"multigraph\": false,\n\"graph\": {},\n\"nodes\": [");
  writing.nodes([&](NodeId u, Text& text) {
    text.add(u > 0 ? ",\n" : "\n", "  {\"id\": ");
    names.add(text, u);
    if (const std::string label = graph.data().labels ? (*graph.data().labels)[u] : "";
        !label.empty())
      text.add(", \"label\": ", json_string(label));
    for (std::size_t i = 0; i < keys.size(); ++i) {
      const std::string value = writing.attributes[i].values[u];
      if (value.empty()) continue;
      text.add(keys[i]);
      add_value(text, value, writing.attributes[i].type);
    }
    text.add('}');
  });

  writing.output.write("\n],\n\"edges\": [");
  const bool weighted = is_weighted(graph);
  const NodeId first = first_node_with_edge(writing);
  writing.output.write_rows(writing.listed_rows().offsets, [&](NodeId node, Text& text) {
    bool follows = node != first;
    writing.edges_from(node, [&](NodeId u, NodeId v, double weight) {
      text.add(std::exchange(follows, true) ? ",\n" : "\n", "  {\"source\": ");
      names.add(text, u);
      text.add(", \"target\": ");
      names.add(text, v);
      if (weighted) text.add(", \"weight\": ", weight);
      text.add('}');
    });
  });
  writing.output.write("\n]\n}\n");
}

}  // namespace cutset::io
