// Node-link JSON: an object with a list of nodes and a list of links, as networkx and D3 have it.
// graphology keeps the fields of each under "attributes", and Cytoscape.js under "data".

#include <algorithm>

#include "io/nodes/make_names.hpp"
#include "io/nodes/named_graph.hpp"
#include "io/text/json_events.hpp"
#include "io/text/scanner.hpp"

namespace cutset::io {
namespace {

struct Field {
  std::string key;
  JsonKind kind = JsonKind::kNull;
  std::string text;  // A list, which is how networkx writes a tuple, is spelled out.
  bool inner = false;
};

// A node or a link. Its fields keep their memory for the next one.
class Item {
 public:
  [[nodiscard]] std::span<const Field> fields() const { return {fields_.data(), size_}; }
  /// Null if there is none with a value. One of the item's own comes before an inner one.
  [[nodiscard]] const Field* find(std::string_view key) const {
    const Field* found = nullptr;
    for (const Field& field : fields())
      if (field.key == key && field.kind != JsonKind::kNull && (found == nullptr || !field.inner))
        found = &field;
    return found;
  }

  void start(std::uint64_t first_line) {
    size_ = 0;
    line = first_line;
  }
  void add(std::string_view key, JsonKind kind, std::string_view text, bool inner) {
    if (size_ == fields_.size()) fields_.emplace_back();
    Field& field = fields_[size_++];
    if (field.key != key) field.key = key;
    field.kind = kind;
    field.text = kind == JsonKind::kList ? "[" : text;
    field.inner = inner;
  }
  std::string& last_text() { return fields_[size_ - 1].text; }

  std::uint64_t line = 0;

 private:
  std::vector<Field> fields_;
  std::size_t size_ = 0;
};

// For Python and JavaScript, 2.0 is the same node as 2.
std::string_view name_in(const Field& field, std::uint64_t line) {
  if (field.kind == JsonKind::kObject) refuse(line, "{} cannot be an object", shown(field.key));
  const std::string_view text = field.text;
  return text.substr(0,
                     text.size() - (field.kind == JsonKind::kReal && text.ends_with(".0") ? 2 : 0));
}

bool is_number(const Field& field) {
  return field.kind == JsonKind::kInteger || field.kind == JsonKind::kReal;
}

// Collects the graph. Its nodes wait, since only all the links tell how these refer to them.
class Collector {
 public:
  explicit Collector(const Reading& reading) : reading_(reading) {}

  void add_node(const Item& item) {
    const auto node = static_cast<NodeId>(nodes_.size());
    if (node == kMaxNodes) refuse(item.line, "there are more nodes than the limit of {}", node);
    if (node == 0) choose_name_key(item);
    const Field* const name = item.find(name_key_.empty() ? "id" : name_key_);
    if (name_key_ != "name" && name_key_.empty() != (name == nullptr))
      refuse(item.line, "some nodes have {} and others have none",
             shown(name_key_.empty() ? "id" : name_key_));
    numeric_ids_ |= name_key_ == "id" && is_number(*name);
    const Field* const label = item.find("label");
    nodes_.push_back({std::string(name != nullptr ? name_in(*name, item.line) : ""), item.line});
    if (label != nullptr && label->kind != JsonKind::kList) graph_.set_label(node, label->text);
    for (const Field& field : item.fields())
      if (&field != name && &field != label) add_value(node, field);
  }

  void add_link(const Item& item) {
    const Field* const source = item.find("source");
    const Field* const target = item.find("target");
    if (source == nullptr || target == nullptr)
      refuse(item.line, "the link has no {}", source == nullptr ? "'source'" : "'target'");
    double weight = 1;
    double value = 1;
    std::optional<bool> is_arc;
    for (const Field& field : item.fields()) {
      if (&field == source || &field == target) continue;
      if (reading_.is_weight(field.key)) {
        if (!std::exchange(has_weight_, true)) graph_.forget_weights();  // Those from `value`.
        weight = parse_weight(field.text, reading_.options, item.line);
      } else if (field.key == "value") {
        value = read_value(field, item.line);
      } else if (field.kind == JsonKind::kBoolean && is_one_of(field.key, "directed undirected")) {
        is_arc = (field.text == "true") == (field.key == "directed");
      } else if (field.key != "key" && field.key != "id") {
        graph_.leave_out_of_edges(field.key);
      }
    }
    const NodeId from = mention(*source, item.line);
    graph_.add_edge(from, mention(*target, item.line), has_weight_ ? weight : value, item.line,
                    is_arc);
  }

  GraphData finish(Listing listing) {
    reading_.require_weight(has_weight_);
    if (!has_weight_ && bad_value_ && numeric_values_) throw BadRecord(*bad_value_);
    if (has_value_ && (has_weight_ || !numeric_values_)) graph_.leave_out_of_edges("value");
    const bool by_place = links_give_places();
    const bool renamed = by_place && names_are_distinct();
    for (NodeId u = 0; u < nodes_.size(); ++u) {
      const auto& [name, line] = nodes_[u];
      graph_.add_node(by_place ? std::to_string(u) : name, line);
      if (by_place && !renamed && !graph_.has_label(u)) graph_.set_label(u, name);
    }
    GraphData data = graph_.finish(listing, reading_);
    const auto name_of = [&](NodeId u) { return std::string_view(nodes_[u].name); };
    if (renamed) data.names = make_names(nodes_.size(), name_of, reading_.context);
    if (by_place && name_key_ == "id")
      data.notes.emplace_back("The links give their nodes' places in the list, not their ids.");
    if (numeric_values_ && !has_weight_ && !reading_.options.unweighted)
      data.notes.emplace_back("The weights are the edges' attribute 'value'.");
    return data;
  }

 private:
  struct Node {
    std::string name;
    std::uint64_t line;
  };

  void choose_name_key(const Item& first) {
    for (const std::string_view key : {"name", "key", "id"})
      if (first.find(key) != nullptr) name_key_ = key;
  }

  void add_value(NodeId node, const Field& field) {
    if (field.kind == JsonKind::kNull) return;
    if (field.kind == JsonKind::kList || field.kind == JsonKind::kObject) {
      if (const NodeId known = nested_.size(); nested_.add(field.key) == known)
        graph_.leave_out("the node attribute " + shown(field.key));
      return;
    }
    const std::string_view type = field.kind == JsonKind::kBoolean   ? "boolean"
                                  : field.kind == JsonKind::kInteger ? "long"
                                  : field.kind == JsonKind::kReal    ? "double"
                                                                     : "string";
    graph_.set_value(graph_.attribute_named(field.key, type), node, field.text);
  }

  NodeId mention(const Field& end, std::uint64_t line) {
    const std::string_view name = name_in(end, line);
    const std::optional<std::int64_t> number =
        is_number(end) && !end.inner ? plain_integer(name) : std::nullopt;
    least_end_ = std::min(least_end_, number.value_or(-1));
    most_end_ = std::max(most_end_, number.value_or(-1));
    return graph_.mention(name, line);
  }

  // A bad value is a fault only if the values turn out to be the weights.
  double read_value(const Field& field, std::uint64_t line) {
    has_value_ = true;
    numeric_values_ = numeric_values_ || to_number(trimmed(field.text));
    try {
      return bad_value_ ? 1 : parse_weight(field.text, reading_.options, line);
    } catch (const BadRecord& error) {
      bad_value_ = error;
      return 1;
    }
  }

  // D3 and the first releases of networkx give a node's place in the list, whatever its name.
  [[nodiscard]] bool links_give_places() const {
    const auto count = static_cast<std::int64_t>(nodes_.size());
    if (name_key_.empty()) return true;
    if (most_end_ < 0) return name_key_ == "name" && !names_are_distinct();
    if (numeric_ids_ || least_end_ < 0 || most_end_ >= count) return false;
    const auto is_name = [&](std::int64_t end) {
      const std::string text = std::to_string(end);
      return std::any_of(nodes_.begin(), nodes_.end(),
                         [&](const Node& node) { return node.name == text; });
    };
    if (!is_name(least_end_) || !is_name(most_end_)) return true;
    for (std::int64_t u = least_end_; u <= most_end_; ++u)
      if (plain_integer(nodes_[u].name) != u)
        refuse(nodes_[u].line,
               "the links' numbers may be the nodes' names or their places in the list, and node "
               "{} is named {}; give each node as its 'id' the number that its links have",
               u, shown(nodes_[u].name));
    return false;
  }

  [[nodiscard]] bool names_are_distinct() const {
    NameTable seen;
    for (NodeId u = 0; u < nodes_.size(); ++u)
      if (nodes_[u].name.empty() || seen.add(nodes_[u].name) != u) return false;
    return true;
  }

  const Reading& reading_;
  NamedGraph graph_;
  std::vector<Node> nodes_;
  std::string_view name_key_;
  NameTable nested_;
  std::int64_t least_end_ = INT64_MAX;  // An end that is no number counts as -1.
  std::int64_t most_end_ = -1;
  std::optional<BadRecord> bad_value_;
  bool numeric_ids_ = false;
  bool has_weight_ = false;
  bool has_value_ = false;
  bool numeric_values_ = false;
};

// Finds the nodes and links in the document.
class Walker : public JsonHandler {
 public:
  explicit Walker(const Reading& reading) : collector_(reading) {}

  void value(std::string_view key, JsonKind kind, std::string_view text,
             std::uint64_t line) override {
    const Place inside = take(key, kind, text, line);
    if (kind == JsonKind::kList || kind == JsonKind::kObject) places_.push_back(inside);
  }

  void close() override {
    const Place closed = places_.back();
    places_.pop_back();
    if (closed == Place::kTuple) item_.last_text() += ']';
    if (closed != Place::kItem) return;
    const bool is_link = places_.back() == Place::kElements
                             ? item_.find("source") != nullptr && item_.find("target") != nullptr
                             : places_.back() == Place::kLinks;
    is_link ? collector_.add_link(item_) : collector_.add_node(item_);
  }

  GraphData finish() {
    if (!has_nodes_ || !has_links_)
      refuse(0,
             "node-link JSON has a list 'nodes' and a list 'links' or 'edges', but this has no {}; "
             "networkx.node_link_data gives that form",
             has_nodes_ ? "links" : "nodes");
    return collector_.finish(listing_);
  }

 private:
  enum class Place {
    kOutside,
    kGraph,
    kOptions,
    kNodes,
    kLinks,
    kElements,  // Cytoscape.js's list of both.
    kItem,
    kInner,
    kTuple,
    kOther,
  };

  // Returns the place inside the value, if that has one.
  Place take(std::string_view key, JsonKind kind, std::string_view text, std::uint64_t line) {
    const Place place = places_.back();
    switch (place) {
      case Place::kOutside:
        return kind == JsonKind::kObject ? Place::kGraph : Place::kOther;
      case Place::kGraph:
        return take_of_graph(key, kind, text, line);
      case Place::kOptions:
        if (key == "type") listing_ = text == "undirected" ? Listing::kUndirected : Listing::kArcs;
        return Place::kOther;
      case Place::kNodes:
      case Place::kLinks:
      case Place::kElements:
        if (kind != JsonKind::kObject)
          refuse(line, "each node and each link must be an object, in braces");
        item_.start(line);
        return Place::kItem;
      case Place::kItem:
        if (kind == JsonKind::kObject && is_one_of(key, "data attributes")) return Place::kInner;
        [[fallthrough]];
      case Place::kInner:
        item_.add(key, kind, text, place == Place::kInner);
        return kind == JsonKind::kList ? Place::kTuple : Place::kOther;
      case Place::kTuple:
        if (!item_.last_text().ends_with('[')) item_.last_text() += ", ";
        item_.last_text() += kind == JsonKind::kList     ? "["
                             : kind == JsonKind::kString ? json_string(text)
                                                         : std::string(text);
        return kind == JsonKind::kList ? Place::kTuple : Place::kOther;
      case Place::kOther:
        break;
    }
    return Place::kOther;
  }

  Place take_of_graph(std::string_view key, JsonKind kind, std::string_view text,
                      std::uint64_t line) {
    if (key == "directed" && kind != JsonKind::kNull) {
      if (!is_one_of(text, "true false 1 0")) refuse(line, "'directed' must be true or false");
      listing_ = is_one_of(text, "true 1") ? Listing::kArcs : Listing::kUndirected;
    }
    if (kind == JsonKind::kObject)
      return key == "elements" ? Place::kGraph : key == "options" ? Place::kOptions : Place::kOther;
    if (kind != JsonKind::kList || !is_one_of(key, "nodes links edges elements"))
      return Place::kOther;
    const auto claim = [&](bool& found, std::string_view what) {
      if (std::exchange(found, true))
        refuse(line, "{} is a second list of {}; cutset reads one graph at a time", shown(key),
               what);
    };
    if (key == "elements" || key == "nodes") claim(has_nodes_, "nodes");
    if (key != "nodes") claim(has_links_, "links");
    return key == "elements" ? Place::kElements : key == "nodes" ? Place::kNodes : Place::kLinks;
  }

  Collector collector_;
  std::vector<Place> places_{Place::kOutside};
  Item item_;
  Listing listing_ = Listing::kEdges;
  bool has_nodes_ = false;
  bool has_links_ = false;
};

}  // namespace

GraphData read_node_link(const Reading& reading) {
  Walker walker(reading);
  parse_json(reading.input, walker);
  return walker.finish();
}

}  // namespace cutset::io
