// GEXF 1.1 to 1.3. Hierarchies are flattened, and a dynamic graph is read as the union over time.

#include <array>
#include <charconv>
#include <map>

#include "io/formats/xml.hpp"
#include "io/nodes/named_graph.hpp"
#include "io/text/scanner.hpp"

namespace cutset::io {
namespace {

// The viz module's values, under the names that Gephi gives them in GraphML.
struct Visual {
  std::string_view element;
  std::string_view field;
  std::string_view name;
  std::string_view type;
};
constexpr std::array<Visual, 11> kVisuals{{{"color", "r", "r", "int"},
                                           {"color", "g", "g", "int"},
                                           {"color", "b", "b", "int"},
                                           {"color", "a", "alpha", "float"},
                                           {"color", "hex", "color", "string"},
                                           {"position", "x", "x", "float"},
                                           {"position", "y", "y", "float"},
                                           {"position", "z", "z", "float"},
                                           {"size", "value", "size", "float"},
                                           {"shape", "value", "shape", "string"},
                                           {"shape", "uri", "image", "string"}}};

class GexfReader : public XmlHandler {
 public:
  // The visual attributes come first, so each has the number of its place in kVisuals.
  explicit GexfReader(const Reading& reading) : reading_(reading) {
    for (const Visual& visual : kVisuals)
      graph_.add_attribute({std::string(visual.name), std::string(visual.type), {}, true});
  }

  GraphData read() {
    parse_xml(reading_, "gexf", *this);
    if (!listing_) refuse(0, "the GEXF document has no graph");
    reading_.require_weight(weight_id_ || own_weights_);
    return graph_.finish(*listing_, reading_);
  }

  Content open(const XmlElement& element) override {
    const std::string_view name = element.name;
    line_ = element.line;
    if (edge_) return open_in_edge(element);
    if (name == "edge") {
      open_edge(element);
    } else if (name == "node") {
      open_node(element);
    } else if (name == "graph") {
      open_graph(element);
    } else if (name == "attributes") {
      declaring_for_edges_ = element["class"] == "edge";
    } else if (name == "attribute") {
      declare(element);
    } else if (name == "default") {
      return Content::kText;
    } else if (!is_one_of(name, "nodes edges attvalues")) {
      if (!nodes_.empty()) describe_node(element);
      return Content::kIgnored;
    }
    return Content::kElements;
  }

  void close(std::string_view name, std::string_view text, bool /*had_children*/) override {
    if (name == "edge") {
      graph_.add_edge(edge_->source, edge_->target, edge_->weight, edge_->line, edge_->is_arc);
      edge_.reset();
    } else if (name == "node") {
      nodes_.pop_back();
    } else if (name == "default" && declaring_weight_) {
      default_weight_ = parse_weight(text, reading_.options, line_);
    } else if (name == "default" && !declaring_for_edges_ && declared_) {
      graph_.set_default(*declared_, text);
    }
  }

 private:
  struct Edge {
    NodeId source;
    NodeId target;
    double weight;
    std::uint64_t line;
    std::optional<bool> is_arc;
    bool has_value = false;
  };

  // A mutual edge goes both ways, as an undirected one does.
  [[nodiscard]] bool is_directed(std::string_view type) const {
    if (type == "directed" || type == "undirected" || type.empty()) return type == "directed";
    const std::string word = lowercase(trimmed(type));
    if (!is_one_of(word, "directed undirected mutual"))
      refuse(line_, "an edge is directed, undirected or mutual, not {}", shown(type));
    return word == "directed";
  }

  void open_graph(const XmlElement& element) {
    if (listing_) refuse(line_, "a second graph starts here; cutset reads one at a time");
    listing_ = is_directed(element["defaultedgetype"]) ? Listing::kArcs : Listing::kUndirected;
    if (element["mode"] == "dynamic") graph_.leave_out("the times of nodes, edges and values");
  }

  void declare(const XmlElement& element) {
    const std::string id(element["id"]);
    const std::string title(element["title"].empty() ? id : element["title"]);
    declaring_weight_ = declaring_for_edges_ && reading_.is_weight(title);
    if (declaring_weight_) {
      weight_id_ = id;
    } else if (declaring_for_edges_) {
      graph_.leave_out_of_edges(title);
    } else {
      declared_ = node_attributes_[id] = graph_.attribute_named(title, element["type"]);
    }
  }

  void open_node(const XmlElement& element) {
    if (!nodes_.empty() || !element["pid"].empty()) graph_.leave_out("the hierarchy of nodes");
    nodes_.push_back(graph_.add_node(element["id"], line_));
    graph_.set_label(nodes_.back(), element["label"]);
  }

  // Before version 1.1 a value named its attribute by `id`.
  static std::string_view attribute_id(const XmlElement& value) {
    return value["for"].empty() ? value["id"] : value["for"];
  }

  void describe_node(const XmlElement& element) {
    if (element.name == "parents") graph_.leave_out("the hierarchy of nodes");
    if (element.name == "attvalue") {
      const std::string id(attribute_id(element));
      const auto declared = node_attributes_.find(id);
      graph_.set_value(
          declared == node_attributes_.end() ? graph_.attribute_named(id) : declared->second,
          nodes_.back(), element["value"]);
    }
    for (std::size_t i = 0; i < kVisuals.size(); ++i)
      if (kVisuals[i].element == element.name && !element[kVisuals[i].field].empty())
        graph_.set_value(i, nodes_.back(), element[kVisuals[i].field]);
  }

  void open_edge(const XmlElement& element) {
    const std::string_view weight = own_weights_ ? element["weight"] : "";
    const NodeId source = graph_.mention(element["source"], line_);
    edge_ = {source, graph_.mention(element["target"], line_),
             weight.empty() ? default_weight_ : parse_weight(weight, reading_.options, line_),
             line_};
    if (!element["type"].empty()) edge_->is_arc = is_directed(element["type"]);
    if (!element["label"].empty()) graph_.leave_out("the labels of edges");
  }

  Content open_in_edge(const XmlElement& element) {
    if (element.name == "attvalues") return Content::kElements;
    if (element.name != "attvalue") {
      graph_.leave_out("the styles and spells of edges");
    } else if (attribute_id(element) == weight_id_ ||
               (own_weights_ && attribute_id(element) == "weight")) {
      const double weight = parse_weight(element["value"], reading_.options, line_);
      if (std::exchange(edge_->has_value, true) && weight != edge_->weight)
        refuse(line_, "the edge's weight changes over time; export one time from Gephi, or use {}",
               flag("unweighted"));
      edge_->weight = weight;
    }
    return Content::kIgnored;
  }

  const Reading& reading_;
  const bool own_weights_ = reading_.is_weight("weight");
  NamedGraph graph_;
  std::map<std::string, std::size_t> node_attributes_;
  std::optional<std::size_t> declared_;
  std::optional<std::string> weight_id_;
  bool declaring_for_edges_ = false;
  bool declaring_weight_ = false;
  double default_weight_ = 1;
  std::vector<NodeId> nodes_;
  std::optional<Edge> edge_;
  std::optional<Listing> listing_;
  std::uint64_t line_ = 0;
};

std::string_view gexf_type(std::string_view type) {
  if (type == "int") return "integer";
  if (is_one_of(type, "integer long float double boolean liststring anyURI")) return type;
  return is_one_of(type, "short byte") ? "integer" : "string";
}

// Version 1.2 has no colours in hexadecimal.
void add_hex_color(Text& text, std::string_view hex) {
  constexpr std::size_t kLength = 7;
  if (hex.size() < kLength) return;
  for (std::size_t i = 0; i < 3; ++i) {
    int value = 0;
    std::from_chars(hex.data() + 1 + 2 * i, hex.data() + 3 + 2 * i, value, 16);
    text.add(' ', "rgb"[i], "=\"", value, '"');
  }
}

void add_visuals(Text& text, NodeId u, const std::array<const Names*, kVisuals.size()>& values) {
  std::string_view open;
  for (std::size_t i = 0; i < kVisuals.size(); ++i) {
    const std::string value = values[i] == nullptr ? "" : (*values[i])[u];
    const bool has_red = values[0] != nullptr && !(*values[0])[u].empty();
    if (value.empty() || (kVisuals[i].field == "hex" && has_red)) continue;
    if (kVisuals[i].element != open)
      text.add(open.empty() ? "" : "/>", "<viz:", kVisuals[i].element);
    open = kVisuals[i].element;
    if (kVisuals[i].field == "hex") {
      add_hex_color(text, value);
    } else {
      text.add(' ', kVisuals[i].field, "=\"", xml_escaped(value), '"');
    }
  }
  if (!open.empty()) text.add("/>");
}

void write_gexf_nodes(const Writing& writing, const Spelling& names) {
  std::array<const Names*, kVisuals.size()> visuals{};
  std::vector<const Names*> plain;
  writing.output.write("  <attributes class=\"node\">\n");
  for (const NodeAttribute& attribute : writing.attributes) {
    const auto is_it = [&](const Visual& visual) {
      return attribute.visual && visual.name == attribute.name;
    };
    if (const auto* const visual = std::find_if(kVisuals.begin(), kVisuals.end(), is_it);
        visual != kVisuals.end()) {
      visuals[visual - kVisuals.begin()] = &attribute.values;
      continue;
    }
    writing.output.write("    <attribute id=\"", plain.size(), "\" title=\"",
                         xml_escaped(attribute.name), "\" type=\"", gexf_type(attribute.type),
                         "\"/>\n");
    plain.push_back(&attribute.values);
  }
  writing.output.write("  </attributes>\n  <nodes>\n");
  writing.nodes([&](NodeId u, Text& text) {
    text.add("    <node id=\"");
    names.add(text, u);
    text.add("\" label=\"", xml_escaped(writing.graph.label(u)),
             plain.empty() ? "\">" : "\"><attvalues>");
    for (std::size_t i = 0; i < plain.size(); ++i)
      if (const std::string value = (*plain[i])[u]; !value.empty())
        text.add("<attvalue for=\"", i, "\" value=\"", xml_escaped(value), "\"/>");
    if (!plain.empty()) text.add("</attvalues>");
    add_visuals(text, u, visuals);
    text.add("</node>\n");
  });
  writing.output.write("  </nodes>\n");
}

}  // namespace

GraphData read_gexf(const Reading& reading) { return GexfReader(reading).read(); }

void write_gexf(Writing& writing) {
  const Graph& graph = writing.graph;
  writing.output.write(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
      "<gexf xmlns=\"http://www.gexf.net/1.2draft\" "
      "xmlns:viz=\"http://www.gexf.net/1.2draft/viz\" version=\"1.2\">\n"
      "<graph mode=\"static\" defaultedgetype=\"",
      graph.directed() ? "" : "un", "directed\">\n");
  const Spelling names(graph, &xml_escaped, writing.context);
  write_gexf_nodes(writing, names);
  writing.output.write("  <edges>\n");
  const bool weighted = is_weighted(graph);
  writing.edges([&](NodeId u, NodeId v, double weight, Text& text) {
    add_edge_tag(text, names, u, v);
    text.add(" id=\"", u, '-', v, '"');
    if (weighted) text.add(" weight=\"", weight, '"');
    text.add("/>\n");
  });
  writing.output.write("  </edges>\n</graph>\n</gexf>\n");
}

}  // namespace cutset::io
