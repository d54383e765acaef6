#include "io/nodes/named_graph.hpp"

#include "io/text/strings.hpp"

namespace cutset::io {

namespace {

std::string type_of(const Names& values, NodeId nodes) {
  if (values.are_integers()) return "long";
  std::string type = "long";
  for (NodeId u = 0; u < nodes; ++u) {
    const std::string_view text = values.text(u);
    if (text.empty() || plain_integer(text)) continue;
    if (!to_number(text) || text.find('.') == text.npos) return "string";
    type = "double";
  }
  return type;
}

}  // namespace

NodeId NamedGraph::mention(std::string_view name, std::uint64_t line) {
  if (name.empty()) refuse(line, "a node's name is missing or empty");
  const NodeId mention = mentioned_.add(name);
  if (mention == first_lines_.size()) {
    first_lines_.push_back(line);
    node_of_mention_.push_back(kNoNode);
  }
  return mention;
}

NodeId NamedGraph::add_node(std::string_view name, std::uint64_t line) {
  const NodeId mentioned = mention(name, line);
  if (node_of_mention_[mentioned] != kNoNode) refuse(line, "two nodes have the id {}", shown(name));
  mention_of_node_.push_back(mentioned);
  return node_of_mention_[mentioned] = static_cast<NodeId>(mention_of_node_.size() - 1);
}

void NamedGraph::set_label(NodeId node, std::string_view label) {
  if (!label.empty() && label != mentioned_[mention_of_node_[node]])
    labels_.values.emplace_back(node, label);
}

std::size_t NamedGraph::add_attribute(NodeAttribute attribute) {
  constexpr std::size_t kMostAttributes = 10000;
  if (attributes_.size() == kMostAttributes)
    refuse(0, "the nodes have over {} attributes, the limit", kMostAttributes);
  attributes_.push_back({std::move(attribute)});
  return attributes_.size() - 1;
}

std::size_t NamedGraph::attribute_named(std::string_view name) {
  const NodeId number = undeclared_.add(name);
  if (number == attribute_of_undeclared_.size())
    attribute_of_undeclared_.push_back(add_attribute({std::string(name)}));
  return attribute_of_undeclared_[number];
}

void NamedGraph::set_default(std::size_t attribute, std::string_view value) {
  attributes_[attribute].default_value = value;
}

void NamedGraph::set_value(std::size_t attribute, NodeId node, std::string_view value) {
  attributes_[attribute].values.emplace_back(node, value);
}

Names NamedGraph::values_of(const Attribute& attribute) const {
  std::vector<std::string_view> each(mention_of_node_.size(), attribute.default_value);
  for (const auto& [node, value] : attribute.values) each[node] = value;
  if (is_one_of(attribute.header.type, "boolean int integer long float double"))
    for (std::string_view& value : each) value = trimmed(value);
  return make_names(each.size(), [&](NodeId u) { return each[u]; });
}

GraphData NamedGraph::finish(Listing listing, const Reading& reading) {
  for (NodeId i = 0; i < mentioned_.size(); ++i)
    if (node_of_mention_[i] == kNoNode)
      refuse(first_lines_[i], "an edge ends at {}, but no node has that id", shown(mentioned_[i]));
  Records records = records_.finish();
  reading.context.run(records.size(), [&](std::size_t index, int) {
    for (NodeId& end : records[index].ends) end = node_of_mention_[end];
  });

  GraphData data;
  const NodeId nodes = mentioned_.size();
  data.names = make_names(nodes, [&](NodeId u) { return mentioned_[mention_of_node_[u]]; });
  if (!labels_.values.empty()) data.labels = values_of(labels_);
  for (Attribute& attribute : attributes_) {
    if (attribute.values.empty() && attribute.default_value.empty()) continue;
    reading.context.check_cancelled();
    attribute.header.values = values_of(attribute);
    if (attribute.header.type.empty())
      attribute.header.type = type_of(attribute.header.values, nodes);
    data.attributes.push_back(std::move(attribute.header));
  }
  for (NodeId i = 0; i < unread_.size(); ++i) data.unread.emplace_back(unread_[i]);
  std::vector<std::string> unused;
  for (NodeId i = 0; i < unused_.size(); ++i) {
    unused.emplace_back(unused_[i]);
    data.unread.push_back("the edge attribute " + shown(unused_[i]));
  }
  if (!unused.empty() && !reading.options.unweighted)
    data.notes.push_back(fmt::format(
        "Not used: the edges' {}; --weight takes the weights from an attribute.", shown(unused)));
  return reading.finish(std::move(data), nodes, std::move(records), listing);
}

}  // namespace cutset::io
