#include "io/formats/writing.hpp"

#include "io/nodes/make_names.hpp"
#include "io/nodes/name_table.hpp"
#include "io/text/strings.hpp"

namespace cutset::io {

bool is_weighted(const Graph& graph) {
  const GraphData& data = graph.data();
  const auto is_weighted_loop = [](double weight) { return weight != 0 && weight != 1; };
  return (data.arcs ? *data.arcs : data.adjacency).weighted() || !data.weightless.empty() ||
         std::any_of(data.loops.begin(), data.loops.end(), is_weighted_loop);
}

bool named_from_one(const Graph& graph) {
  if (!graph.names().are_integers()) return false;
  for (NodeId u = 0; u < graph.nodes(); ++u)
    if (graph.names().integer(u) != u + 1) return false;
  return true;
}

bool has_distinct_labels(const Graph& graph) {
  if (!graph.data().labels) return false;
  NameTable seen;
  for (NodeId u = 0; u < graph.nodes(); ++u)
    if (seen.add(graph.label(u)) != u) return false;
  return true;
}

std::string with_entities(std::string_view text, bool gml) {
  std::string spelled;
  while (!text.empty()) {
    const char* const start = text.data();
    const char32_t code = take_character(text);
    const bool starts_entity = code == '&' && text.find(';') != text.npos;
    if (gml && (code == '&' || code == '"')) {
      spelled += code == '&' ? "&amp;" : "&quot;";
    } else if (code < ' ' || code == '"' || starts_entity || (gml ? code > '~' : code == '\\')) {
      spelled += fmt::format("&#{};", static_cast<std::uint32_t>(code));
    } else {
      spelled.append(start, text.data());
    }
  }
  return spelled;
}

Spelling::Spelling(const Graph& graph, FunctionRef<std::string(std::string_view)> spell,
                   const Context& context)
    : names_(graph.names()) {
  const auto add_spelled = [&](NodeId u, Text& text) { text.add(spell(names_.text(u))); };
  if (!names_.are_integers()) spelled_ = format_names(graph.nodes(), add_spelled, context);
}

}  // namespace cutset::io
