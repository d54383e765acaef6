#include "io/formats/writing.hpp"

namespace cutset::io {
namespace {

// In GML an integer has 32 bits, and any other number a decimal point.
void add_number(Text& text, std::string_view number) {
  constexpr std::size_t kSafeDigits = 9;
  const std::size_t exponent = std::min(number.find('e'), number.size());
  if (number.find('.') != number.npos || (exponent == number.size() && exponent <= kSafeDigits))
    return text.add(number);
  text.add(number.substr(0, exponent), ".0", number.substr(exponent));
}

bool names_can_be_ids(const Graph& graph) {
  if (!graph.names().are_integers()) return false;
  for (NodeId u = 0; u < graph.nodes(); ++u)
    if (graph.names().integer(u) != static_cast<std::int32_t>(graph.names().integer(u)))
      return false;
  return true;
}

}  // namespace

// networkx names nodes by their labels, so every node gets one, and no two the same.
void write_gml(Writing& writing) {
  const Graph& graph = writing.graph;
  const bool labelled = graph.data().labels.has_value();
  const bool own_ids = names_can_be_ids(graph) && (!labelled || has_distinct_labels(graph));
  const auto id = [&](NodeId u) { return own_ids ? graph.names().integer(u) : u; };
  if (!own_ids) writing.output.write("# ", kNamedByLabels, '\n');
  writing.output.write("graph [\n  directed ", int{graph.directed()}, '\n');
  writing.nodes([&](NodeId u, Text& text) {
    text.add("  node [\n    id ", id(u), "\n    label \"",
             with_entities(own_ids ? graph.label(u) : graph.names()[u], true), "\"\n");
    if (labelled && !own_ids) text.add("    title \"", with_entities(graph.label(u), true), "\"\n");
    for (const NodeAttribute& attribute : writing.attributes) {
      text.add("    ", attribute.name, ' ');
      add_number(text, attribute.values[u]);
      text.add('\n');
    }
    text.add("  ]\n");
  });
  const bool weighted = is_weighted(graph);
  writing.edges([&](NodeId u, NodeId v, double weight, Text& text) {
    text.add("  edge [\n    source ", id(u), "\n    target ", id(v));
    if (weighted) {
      text.add("\n    weight ");
      add_number(text, fmt::to_string(weight));
    }
    text.add("\n  ]\n");
  });
  writing.output.write("]\n");
}

}  // namespace cutset::io
