// Graphviz's DOT language, through Graphviz's own parser.

#include <cgraph.h>

#include <charconv>

#include "base/process.hpp"
#include "io/formats/writing.hpp"
#include "io/nodes/named_graph.hpp"
#include "io/text/scanner.hpp"

namespace cutset::io {
namespace {

// The parser keeps its state in globals, and reports through a callback that has none of its own.
std::string graphviz_messages;

int keep_message(char* message) {
  graphviz_messages += message;
  return 0;
}

// Graphviz crashes or exits when memory runs out, so its text ends early if that comes near.
struct Supply {
  std::string_view text;
  std::size_t given = 0;
  bool lacks_memory = false;
};

// Room for what one piece declares, and for growing what earlier ones did.
constexpr std::size_t kRoomForPiece = std::size_t{8} << 20;
constexpr std::size_t kRoomForEarlierByte = 8;

int supply_text(void* state, char* buffer, int size) {
  auto& [text, given, lacks_memory] = *static_cast<Supply*>(state);
  lacks_memory = lacks_memory || !has_room_for(kRoomForPiece + kRoomForEarlierByte * given);
  const std::size_t length = lacks_memory ? 0 : text.copy(buffer, size, given);
  given += length;
  return static_cast<int>(length);
}

using GraphvizGraph = std::unique_ptr<Agraph_t, int (*)(Agraph_t*)>;

[[noreturn]] void refuse_message(std::string_view message) {
  constexpr std::string_view kLine = " line ";
  message = take_line(message);
  std::uint64_t line = 0;
  if (const std::size_t place = message.find(kLine); place != message.npos)
    std::from_chars(message.data() + place + kLine.size(), message.data() + message.size(), line);
  refuse(line, "Graphviz says: {}", message.substr(message.find(' ') + 1));
}

// Warnings count as errors: after one, Graphviz goes on with a guess, such as that 1a is two names.
GraphvizGraph parse(std::string_view text) {
  static Agiodisc_t input{supply_text, AgIoDisc.putstr, AgIoDisc.flush};
  static Agdisc_t discipline = [] {
    Agdisc_t ours = AgDefaultDisc;
    ours.io = &input;
    return ours;
  }();
  if (!has_room_for(kRoomForPiece)) throw std::bad_alloc();
  Supply supply{text};
  graphviz_messages.clear();
  const agusererrf previous = agseterrf(keep_message);
  agsetfile(nullptr);
  GraphvizGraph graph(agread(&supply, &discipline), agclose);
  // Reading to the end also leaves nothing in the parser for the next file.
  bool more_graphs = false;
  while (graph && GraphvizGraph(agread(&supply, &discipline), agclose)) more_graphs = true;
  agseterrf(previous);
  if (supply.lacks_memory) throw std::bad_alloc();
  if (!graphviz_messages.empty()) refuse_message(graphviz_messages);
  if (more_graphs) refuse(0, "the file has several graphs; cutset reads one at a time");
  if (!graph) refuse(0, "the file has no graph");
  return graph;
}

// Graphviz keeps no lines, so a bad weight is looked for in the text.
std::uint64_t line_of_value(std::string_view text, std::string_view key, std::string_view value) {
  for (std::size_t at = text.find(key); at != text.npos; at = text.find(key, at + 1)) {
    const std::size_t start = text.find_first_not_of("\"= \t\r\n", at + key.size());
    if (start != text.npos && text.substr(start).starts_with(value))
      return count_lines(text.substr(0, start)) + 1;
  }
  return 0;
}

std::vector<Agsym_t*> attributes_of(Agraph_t* parsed, int kind) {
  std::vector<Agsym_t*> all;
  for (Agsym_t* each = nullptr; (each = agnxtattr(parsed, kind, each)) != nullptr;)
    all.push_back(each);
  return all;
}

// In a label, a backslash makes the next character literal, or with N stands for the name.
std::string plain_label(std::string_view label, std::string_view name) {
  std::string plain;
  for (std::size_t i = 0; i < label.size(); ++i) {
    const bool escaped = label[i] == '\\' && i + 1 < label.size();
    const char c = label[escaped ? ++i : i];
    if (escaped && c == 'N') {
      plain += name;
    } else {
      plain += escaped && (c == 'n' || c == 'l' || c == 'r') ? '\n' : c;
    }
  }
  return plain;
}

void add_nodes(Agraph_t* parsed, NamedGraph& graph) {
  const std::vector<Agsym_t*> attributes = attributes_of(parsed, AGNODE);
  for (Agnode_t* node = agfstnode(parsed); node != nullptr; node = agnxtnode(parsed, node)) {
    const std::string_view name = agnameof(node);
    if (name.starts_with('%')) refuse(0, "Graphviz does not keep a name that starts with %");
    const NodeId number = graph.add_node(name, 0);
    bool labelled = false;
    for (Agsym_t* const attribute : attributes) {
      const std::string_view key = attribute->name;
      const std::string_view value = agxget(node, attribute);
      if (value.empty()) continue;
      // igraph writes what people call a node as its `name`.
      if (key == "label" || (key == "name" && !labelled))
        graph.set_label(number, plain_label(value, name));
      labelled |= key == "label";
      if (key != "label") graph.set_value(graph.attribute_named(key), number, value);
    }
  }
}

void add_edges(Agraph_t* parsed, std::string_view text, const Reading& reading, NamedGraph& graph) {
  Agsym_t* weight = nullptr;
  for (Agsym_t* const attribute : attributes_of(parsed, AGEDGE)) {
    if (weight == nullptr && reading.is_weight(attribute->name)) {
      weight = attribute;
    } else {
      graph.leave_out_of_edges(attribute->name);
    }
  }
  reading.require_weight(weight != nullptr);
  for (Agnode_t* node = agfstnode(parsed); node != nullptr; node = agnxtnode(parsed, node)) {
    for (Agedge_t* edge = agfstout(parsed, node); edge != nullptr; edge = agnxtout(parsed, edge)) {
      const std::string_view value = weight == nullptr ? "" : agxget(edge, weight);
      const NodeId source = graph.mention(agnameof(node), 0);
      const NodeId target = graph.mention(agnameof(aghead(edge)), 0);
      try {
        graph.add_edge(source, target, value.empty() ? 1 : parse_weight(value, reading.options, 0),
                       0);
      } catch (const BadRecord& error) {
        throw BadRecord(line_of_value(text, weight->name, value), error.message());
      }
    }
  }
}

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

GraphData read_dot(const Reading& reading) {
  std::string text;
  for (TextChunk chunk; reading.input.next(chunk);) text += chunk.text;
  check_utf8(text, 1);
  NamedGraph graph;
  Listing listing = Listing::kUndirected;
  {
    const auto lock = lock_global_state();
    const GraphvizGraph parsed = parse(text);
    if (agisdirected(parsed.get()) != 0) listing = Listing::kArcs;
    if (agfstsubg(parsed.get()) != nullptr) graph.leave_out("the grouping into subgraphs");
    add_nodes(parsed.get(), graph);
    add_edges(parsed.get(), text, reading, graph);
  }
  return graph.finish(listing, reading);
}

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
