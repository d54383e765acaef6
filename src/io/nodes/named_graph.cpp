#include "io/nodes/named_graph.hpp"

#include "io/nodes/make_names.hpp"
#include "io/text/strings.hpp"

namespace cutset::io {

namespace {

std::string_view wider_type(std::string_view a, std::string_view b) {
  const auto both = [&](std::string_view types) {
    return is_one_of(a, types) && is_one_of(b, types);
  };
  if (both("byte short int integer long")) return "long";
  return both("byte short int integer long float double") ? "double" : "string";
}

// igraph and Cytoscape number their nodes, and keep what people call them in an attribute.
const NodeAttribute* find_names(std::span<const NodeAttribute> attributes) {
  for (const std::string_view name : {"name", "shared name", "canonicalname"})
    for (const NodeAttribute& attribute : attributes)
      if (lowercase(attribute.name) == name) return &attribute;
  return nullptr;
}

void require_name(std::string_view name, std::uint64_t line) {
  if (name.empty()) refuse(line, "a node's name is missing or empty");
}

}  // namespace

NodeId NamedGraph::mention(std::string_view name, std::uint64_t line) {
  require_name(name, line);
  waiting_names_.add(name);
  waiting_ends_.emplace_back() = {waiting_names_.size(), line};
  return static_cast<NodeId>(waiting_ends_.size() - 1);
}

void NamedGraph::add_edge(NodeId source, NodeId target, double weight, std::uint64_t line,
                          std::optional<bool> is_arc) {
  constexpr std::size_t kBlockEdges = 4096;
  ++edges_;
  if (is_arc) {
    is_arc_.resize(edges_);
    is_arc_.back() = is_arc;
  }
  waiting_edges_.add(source, target, weight, line);
  // An edge that holds others has its ends mentioned long before it is added.
  if (waiting_edges_.size() >= kBlockEdges && waiting_edges_.ends.size() == waiting_ends_.size())
    store_waiting_edges();
}

void NamedGraph::forget_weights() {
  waiting_edges_.weights.clear();
  unweighted_blocks_ = blocks_;
}

void NamedGraph::note_mention(NodeId number, std::uint64_t line) {
  if (number < first_lines_.size()) return;
  first_lines_.push_back(line);
  node_of_mention_.push_back(kNoNode);
}

void NamedGraph::store_waiting_edges() {
  lookups_.clear();
  for (std::size_t i = 0, start = 0; i < waiting_ends_.size();
       start = waiting_ends_[i++].text_end) {
    const NameKey key(waiting_names_.view().substr(start, waiting_ends_[i].text_end - start));
    lookups_.emplace_back(key, key.hash(), i);
  }
  numbers_.resize(lookups_.size());
  mentioned_.add_all(lookups_, [&](std::size_t i, NodeId number) {
    numbers_[i] = number;
    note_mention(number, waiting_ends_[i].line);
  });
  for (NodeId& end : waiting_edges_.ends) end = numbers_[end];
  records_.put(blocks_++, waiting_edges_);
  waiting_names_.clear();
  waiting_ends_.clear();
}

NodeId NamedGraph::add_node(std::string_view name, std::uint64_t line) {
  require_name(name, line);
  const NodeId mentioned = mentioned_.add(name);
  note_mention(mentioned, line);
  if (node_of_mention_[mentioned] != kNoNode) refuse(line, "two nodes have the id {}", shown(name));
  mention_of_node_.push_back(mentioned);
  return node_of_mention_[mentioned] = static_cast<NodeId>(mention_of_node_.size() - 1);
}

void NamedGraph::set_label(NodeId node, std::string_view label) {
  if (label.empty() && !has_label(node)) return;
  if (node >= labels_.size()) labels_.resize(node + 1);
  labels_[node] = label;
}

std::size_t NamedGraph::add_attribute(NodeAttribute attribute) {
  constexpr std::size_t kMostAttributes = 10000;
  if (attributes_.size() == kMostAttributes)
    refuse(0, "the nodes have over {} attributes, the limit", kMostAttributes);
  attributes_.push_back({std::move(attribute)});
  return attributes_.size() - 1;
}

std::size_t NamedGraph::attribute_named(std::string_view name, std::string_view type) {
  const NodeId number = attribute_names_.add(name);
  if (number == attribute_of_name_.size())
    attribute_of_name_.push_back(add_attribute({std::string(name), std::string(type)}));
  std::string& known = attributes_[attribute_of_name_[number]].header.type;
  if (!type.empty() && type != known) known = wider_type(known, type);
  return attribute_of_name_[number];
}

void NamedGraph::set_default(std::size_t attribute, std::string_view value) {
  attributes_[attribute].default_value = value;
}

void NamedGraph::set_value(std::size_t attribute, NodeId node, std::string_view value) {
  attributes_[attribute].values.emplace_back(node, value);
}

Names NamedGraph::values_of(const Attribute& attribute, const Context& context) const {
  std::vector<std::string_view> each(mention_of_node_.size(), attribute.default_value);
  for (const auto& [node, value] : attribute.values) each[node] = value;
  if (is_one_of(attribute.header.type, "boolean int integer long float double"))
    for (std::string_view& value : each) value = trimmed(value);
  return make_names(each.size(), [&](NodeId u) { return each[u]; }, context);
}

void NamedGraph::give_labels(GraphData& data, const Context& context) {
  if (const NodeAttribute* const names = find_names(data.attributes))
    for (NodeId u = 0; u < nodes(); ++u)
      if (!has_label(u)) set_label(u, names->values[u]);
  bool any = false;
  for (NodeId u = 0; u < labels_.size(); ++u) {
    if (labels_[u] == name_of(u)) labels_[u].clear();
    any |= has_label(u);
  }
  const auto label_of = [&](NodeId u) { return has_label(u) ? labels_[u] : std::string_view(); };
  if (any) data.labels = make_names(nodes(), label_of, context);
  labels_ = std::vector<std::string>();
}

Listing NamedGraph::mark_directions(Records& records, Listing otherwise) const {
  if (is_arc_.empty()) return otherwise;
  DirectionCount count;
  EdgeId edge = 0;
  for (RecordBlock& block : records) {
    for (std::size_t i = 0; i < block.size(); ++i, ++edge) {
      const std::optional<bool> said = edge < is_arc_.size() ? is_arc_[edge] : std::nullopt;
      const bool is_arc = said.value_or(otherwise == Listing::kArcs);
      count.add(is_arc);
      if (!is_arc) block.undirected.add(i);
    }
  }
  return count.listing(otherwise);
}

GraphData NamedGraph::finish(Listing listing, const Reading& reading) {
  store_waiting_edges();
  for (NodeId i = 0; i < mentioned_.size(); ++i)
    if (node_of_mention_[i] == kNoNode)
      refuse(first_lines_[i], "an edge ends at {}, but no node has that id", shown(mentioned_[i]));
  Records records = records_.finish();
  reading.context.run(records.size(), [&](std::size_t index, int) {
    for (NodeId& end : records[index].ends) end = node_of_mention_[end];
    if (index < unweighted_blocks_) records[index].weights = {};
  });
  listing = mark_directions(records, listing);
  return finish(std::move(records), listing, reading);
}

GraphData NamedGraph::finish(Records records, Listing listing, const Reading& reading) {
  GraphData data;
  data.names = make_names(nodes(), [&](NodeId u) { return name_of(u); }, reading.context);
  for (Attribute& attribute : attributes_) {
    if (attribute.values.empty() && attribute.default_value.empty()) continue;
    reading.context.check_cancelled();
    attribute.header.values = values_of(attribute, reading.context);
    if (attribute.header.type.empty())
      attribute.header.type = type_of(attribute.header.values, nodes());
    data.attributes.push_back(std::move(attribute.header));
  }
  give_labels(data, reading.context);
  for (NodeId i = 0; i < unread_.size(); ++i) data.unread.emplace_back(unread_[i]);
  std::vector<std::string> unused;
  for (NodeId i = 0; i < unused_.size(); ++i) {
    unused.emplace_back(unused_[i]);
    data.unread.push_back("the edge attribute " + shown(unused_[i]));
  }
  if (!unused.empty() && !reading.options.unweighted)
    data.notes.push_back(say("Not used: the edges' {}; {} takes the weights from an attribute.",
                             shown(unused), Option{"weight"}));
  return reading.finish(std::move(data), nodes(), std::move(records), listing);
}

}  // namespace cutset::io
