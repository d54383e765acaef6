// GraphML 1.0. Nested graphs are flattened, and ports are ignored.

#include "io/formats/writing.hpp"
#include "io/formats/xml.hpp"
#include "io/nodes/named_graph.hpp"
#include "io/text/scanner.hpp"

namespace cutset::io {
namespace {

class GraphmlReader : public XmlHandler {
 public:
  explicit GraphmlReader(const Reading& reading) : reading_(reading) {}

  GraphData read() {
    parse_xml(reading_, "graphml", *this);
    if (!listing_) refuse(0, "the GraphML document has no graph");
    reading_.require_weight(has_weight_);
    return graph_.finish(*listing_, reading_);
  }

  Content open(const XmlElement& element) override {
    line_ = element.line;
    if (drawing_depth_ > 0) return open_in_drawing(element);
    if (element.name == "data") return open_data(element);
    if (element.name == "edge") {
      open_edge(element);
    } else if (element.name == "node") {
      scopes_.push_back({Scope::kNode, graph_.add_node(element["id"], line_)});
    } else if (element.name == "graph") {
      open_graph(element);
    } else if (element.name == "key") {
      declare_key(element);
    } else if (element.name == "default" && !keys_.empty() && scopes_.empty()) {
      return Content::kText;
    } else if (element.name == "hyperedge") {
      refuse(line_, "hyperedges are not edges of a graph; replace each by edges first");
    } else {
      return Content::kIgnored;
    }
    return Content::kElements;
  }

  void close(std::string_view name, std::string_view text, bool had_children) override {
    if (drawing_depth_ > 0) return close_in_drawing(text);
    if (name == "data") return close_data(text, had_children);
    if (name == "default") return close_default(text, had_children);
    if (name == "key" || name == "graphml") return;
    const Scope& scope = scopes_.back();
    if (scope.kind == Scope::kEdge)
      graph_.add_edge(scope.node, scope.target, scope.weight, scope.line, scope.is_arc);
    if (scope.kind == Scope::kGraph) defaults_to_arcs_.pop_back();
    scopes_.pop_back();
  }

 private:
  // Some programs give one id to a key for nodes and to a key for edges. Cytoscape declares the
  // edges' keys for nodes, so a key that is declared for one kind serves the other too.
  struct Key {
    std::string node_name;
    std::string edge_name;
    std::string node_type;
    std::optional<std::size_t> attribute;
    bool is_label = false;
    bool is_drawing = false;
    bool is_weight = false;
    bool reported = false;
  };
  struct Scope {
    enum Kind { kGraph, kNode, kEdge } kind;
    NodeId node = 0;
    NodeId target = 0;
    double weight = 1;
    std::uint64_t line = 0;
    std::optional<bool> is_arc;
  };

  void declare_key(const XmlElement& element) {
    key_ = key_ids_.add(element["id"]);
    keys_.resize(key_ids_.size());
    Key& key = keys_[key_];
    const std::string_view name =
        element["attr.name"].empty() ? element["id"] : element["attr.name"];
    const std::string_view domain = element["for"].empty() ? "all" : element["for"];
    key_for_nodes_ = domain == "node" || domain == "all";
    key_for_edges_ = domain == "edge" || domain == "all";
    if (key_for_nodes_ || key.node_name.empty()) {
      key.node_name = name;
      key.node_type = element["attr.type"];
      key.is_label = lowercase(name) == "label";
      key.is_drawing = element["yfiles.type"] == "nodegraphics" || name == "NodeLabels";
      key.attribute.reset();
    }
    if (key_for_edges_ || key.edge_name.empty()) {
      key.edge_name = name;
      key.is_weight = reading_.is_weight(name);
    }
    if (key_for_nodes_ && !key.is_label) attribute_of(key);  // In the order of the keys.
    has_weight_ |= key_for_edges_ && key.is_weight;
  }

  // networkx declares a key for each type among an attribute's values.
  std::size_t attribute_of(Key& key) {
    if (!key.attribute) key.attribute = graph_.attribute_named(key.node_name, key.node_type);
    return *key.attribute;
  }

  void close_default(std::string_view text, bool had_children) {
    Key& key = keys_[key_];
    if (had_children || trimmed(text).empty()) return;
    if (key_for_nodes_ && !key.is_label) graph_.set_default(attribute_of(key), text);
    if (key_for_edges_ && key.is_weight)
      default_weight_ = parse_weight(text, reading_.options, line_);
  }

  void open_graph(const XmlElement& element) {
    if (scopes_.empty() && listing_)
      refuse(line_, "a second graph starts here; cutset reads one at a time");
    const std::string_view edges = element["edgedefault"];
    defaults_to_arcs_.push_back(edges == "directed");
    if (!listing_)
      listing_ = edges.empty()         ? Listing::kEdges
                 : edges == "directed" ? Listing::kArcs
                                       : Listing::kUndirected;
    scopes_.push_back({Scope::kGraph});
  }

  void open_edge(const XmlElement& element) {
    if (defaults_to_arcs_.empty()) refuse(line_, "the edge is outside any graph");
    const NodeId source = graph_.mention(element["source"], line_);
    scopes_.push_back(
        {Scope::kEdge, source, graph_.mention(element["target"], line_), default_weight_, line_});
    if (const std::string_view directed = element["directed"]; !directed.empty()) {
      scopes_.back().is_arc = is_one_of(lowercase(directed), "true 1");
    } else if (defaults_to_arcs_.back() != defaults_to_arcs_.front()) {
      scopes_.back().is_arc = defaults_to_arcs_.back();
    }
  }

  Content open_data(const XmlElement& element) {
    if (scopes_.empty() || scopes_.back().kind == Scope::kGraph) {
      graph_.leave_out("the attributes of the graph itself");
      return Content::kIgnored;
    }
    key_ = key_ids_.find(element["key"]);
    if (key_ == kNoNode) declare_missing_key(element["key"]);
    Key& key = keys_[key_];
    if (scopes_.back().kind == Scope::kNode) {
      if (!key.is_drawing) return Content::kText;
      graph_.leave_out("the nodes' positions and styles");
      drawing_depth_ = 1;
      return Content::kElements;
    }
    has_weight_ |= key.is_weight;
    if (key.is_weight) return Content::kText;
    if (!std::exchange(key.reported, true)) graph_.leave_out_of_edges(key.edge_name);
    return Content::kIgnored;
  }

  // yEd has a node's labels inside its drawing, of which the first counts.
  Content open_in_drawing(const XmlElement& element) {
    ++drawing_depth_;
    if (element.name == "Label") offer_label(element["Text"]);
    return is_one_of(element.name, "NodeLabel Label.Text") ? Content::kText : Content::kElements;
  }

  void close_in_drawing(std::string_view text) {
    --drawing_depth_;
    offer_label(trimmed(text));
  }

  void offer_label(std::string_view label) {
    if (!graph_.has_label(scopes_.back().node)) graph_.set_label(scopes_.back().node, label);
  }

  // Data without a key is taken to be named by its id, so that no weight is missed.
  void declare_missing_key(std::string_view id) {
    const std::array<std::string_view, 2> attributes{"id", id};
    declare_key({"key", attributes, line_});
  }

  void close_data(std::string_view text, bool had_children) {
    Scope& scope = scopes_.back();
    Key& key = keys_[key_];
    if (scope.kind == Scope::kEdge) {
      if (!trimmed(text).empty()) scope.weight = parse_weight(text, reading_.options, line_);
    } else if (had_children) {
      graph_.leave_out("the XML inside the node attribute " + shown(key.node_name));
    } else if (key.is_label) {
      if (!text.empty()) graph_.set_label(scope.node, text);
    } else {
      graph_.set_value(attribute_of(key), scope.node, text);
    }
  }

  const Reading& reading_;
  NamedGraph graph_;
  NameTable key_ids_;
  std::vector<Key> keys_;
  NodeId key_ = 0;
  bool key_for_nodes_ = false;
  bool key_for_edges_ = false;
  int drawing_depth_ = 0;
  bool has_weight_ = false;
  double default_weight_ = 1;
  std::vector<Scope> scopes_;
  std::vector<bool> defaults_to_arcs_;
  std::optional<Listing> listing_;
  std::uint64_t line_ = 0;
};

std::string_view graphml_type(std::string_view type) {
  if (is_one_of(type, "boolean int long float double")) return type;
  return is_one_of(type, "integer short byte") ? "int" : "string";
}

}  // namespace

GraphData read_graphml(const Reading& reading) { return GraphmlReader(reading).read(); }

void write_graphml(Writing& writing) {
  const Graph& graph = writing.graph;
  const bool weighted = is_weighted(graph);
  const auto declare = [&](std::string_view id, std::string_view domain, std::string_view name,
                           std::string_view type) {
    writing.output.write("  <key id=\"", id, "\" for=\"", domain, "\" attr.name=\"",
                         xml_escaped(name), "\" attr.type=\"", type, "\"/>\n");
  };
  writing.output.write(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
      "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n");
  if (graph.data().labels) declare("label", "node", "label", "string");
  for (std::size_t i = 0; i < writing.attributes.size(); ++i)
    declare(fmt::format("d{}", i), "node", writing.attributes[i].name,
            graphml_type(writing.attributes[i].type));
  if (weighted) declare("weight", "edge", "weight", "double");
  writing.output.write("  <graph edgedefault=\"", graph.directed() ? "" : "un", "directed\">\n");

  const Spelling names(graph, &xml_escaped, writing.context);
  writing.nodes([&](NodeId u, Text& text) {
    text.add("    <node id=\"");
    names.add(text, u);
    text.add("\">");
    if (graph.data().labels)
      text.add("<data key=\"label\">", xml_escaped(graph.label(u)), "</data>");
    for (std::size_t i = 0; i < writing.attributes.size(); ++i)
      if (const std::string value = writing.attributes[i].values[u]; !value.empty())
        text.add("<data key=\"d", i, "\">", xml_escaped(value), "</data>");
    text.add("</node>\n");
  });
  writing.edges([&](NodeId u, NodeId v, double weight, Text& text) {
    add_edge_tag(text, names, u, v);
    if (!weighted) return text.add("/>\n");
    text.add("><data key=\"weight\">", weight, "</data></edge>\n");
  });
  writing.output.write("  </graph>\n</graphml>\n");
}

}  // namespace cutset::io
