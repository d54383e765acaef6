#include "io/formats/writing.hpp"
#include "io/text/strings.hpp"

namespace cutset::io {
namespace {

// In a quoted name only \" is an escape, and \\ stays as it is. Graphviz drops a line break that
// has nothing but quotation marks or backslashes beside it.
std::string escaped_name(std::string_view name) {
  const auto is_special = [&](std::size_t i) {
    return i >= name.size() || name[i] == '"' || name[i] == '\\';
  };
  std::string escaped = "\"";
  bool holds = !name.starts_with('%');
  bool odd_backslash = false;
  for (std::size_t i = 0; i < name.size(); ++i) {
    const char c = name[i];
    if (odd_backslash && (c == '"' || c == '\n')) holds = false;
    if (c == '\n' && is_special(i - 1) && is_special(i + 1)) holds = false;
    odd_backslash = c == '\\' && !odd_backslash;
    escaped += c == '"' ? "\\\"" : name.substr(i, 1);
  }
  if (!holds || odd_backslash)
    throw InvalidArgument("DOT cannot hold the name " + shown(name) + "; GraphML can");
  return escaped + '"';
}

std::string escaped_label(std::string_view label) {
  std::string escaped;
  for (const char c : label) {
    if (c == '"' || c == '\\' || c == '\n') escaped += '\\';
    escaped += c == '\n' ? 'n' : c;
  }
  return escaped;
}

}  // namespace

void write_dot(Writing& writing) {
  const Graph& graph = writing.graph;
  const Spelling names(graph, &escaped_name, writing.context);
  writing.output.write(graph.directed() ? "digraph {\n" : "graph {\n");
  writing.nodes([&](NodeId u, Text& text) {
    text.add("  ");
    names.add(text, u);
    const char* separator = " [";
    if (graph.data().labels)
      text.add(std::exchange(separator, ", "), "label=\"", escaped_label(graph.label(u)), '"');
    for (const NodeAttribute& attribute : writing.attributes)
      text.add(std::exchange(separator, ", "), attribute.name, "=\"", attribute.values[u], '"');
    text.add(separator[0] == ',' ? "];\n" : ";\n");
  });
  const bool weighted = is_weighted(graph);
  writing.edges([&](NodeId u, NodeId v, double weight, Text& text) {
    text.add("  ");
    names.add(text, u);
    text.add(graph.directed() ? " -> " : " -- ");
    names.add(text, v);
    if (weighted) text.add(" [weight=\"", weight, "\"]");
    text.add(";\n");
  });
  writing.output.write("}\n");
}

}  // namespace cutset::io
