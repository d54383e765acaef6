#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "graph/assemble.hpp"
#include "io/formats/formats.hpp"
#include "io/nodes/name_table.hpp"
#include "io/text/text.hpp"

namespace cutset::io {

/// Collects a graph from a file that declares its nodes by name, before or after their edges.
class NamedGraph {
 public:
  /// Returns the node's number.
  NodeId add_node(std::string_view name, std::uint64_t line);
  /// kNoNode if it has not been added.
  [[nodiscard]] NodeId find_node(std::string_view name) const {
    const NodeId mentioned = mentioned_.find(name);
    return mentioned == kNoNode ? kNoNode : node_of_mention_[mentioned];
  }
  [[nodiscard]] NodeId nodes() const { return static_cast<NodeId>(mention_of_node_.size()); }
  [[nodiscard]] std::string_view name_of(NodeId node) const {
    return mentioned_[mention_of_node_[node]];
  }
  /// A node that gets none, or an empty one, is labelled by its attribute `name`.
  void set_label(NodeId node, std::string_view label);
  [[nodiscard]] bool has_label(NodeId node) const {
    return node < labels_.size() && !labels_[node].empty();
  }
  /// What one call of `add_edge` takes for an end of this name.
  NodeId mention(std::string_view name, std::uint64_t line);
  /// `is_arc` is what the edge itself says; if nothing, the listing given to `finish` holds.
  void add_edge(NodeId source, NodeId target, double weight, std::uint64_t line,
                std::optional<bool> is_arc = {});
  /// Makes the edges so far weigh 1.
  void forget_weights();

  /// Returns the attribute's number.
  std::size_t add_attribute(NodeAttribute attribute);
  /// The attribute of this name, which is added if need be. One that is declared with several
  /// types gets a type that holds them all.
  std::size_t attribute_named(std::string_view name, std::string_view type = {});
  void set_default(std::size_t attribute, std::string_view value);
  void set_value(std::size_t attribute, NodeId node, std::string_view value);
  /// Notes something that is not kept, such as "the hierarchy of nodes".
  void leave_out(std::string_view what) { unread_.add(what); }
  /// The same for an attribute of edges, which the user may have meant as their weight.
  void leave_out_of_edges(std::string_view attribute) { unused_.add(attribute); }

  /// Throws BadRecord for an edge whose end was never declared.
  [[nodiscard]] GraphData finish(Listing listing, const Reading& reading);
  /// The same for a reader that has kept the edges itself, between the numbers of nodes.
  [[nodiscard]] GraphData finish(Records records, Listing listing, const Reading& reading);

 private:
  struct Attribute {
    NodeAttribute header;
    std::string default_value;
    std::vector<std::pair<NodeId, std::string>> values;
  };

  [[nodiscard]] Names values_of(const Attribute& attribute, const Context& context) const;
  void give_labels(GraphData& data, const Context& context);

  void note_mention(NodeId number, std::uint64_t line);
  void store_waiting_edges();
  [[nodiscard]] Listing mark_directions(Records& records, Listing otherwise) const;

  // Ends wait, so that many can be looked up at once.
  struct End {
    std::size_t text_end;
    std::uint64_t line;
  };
  Text waiting_names_;
  std::vector<End> waiting_ends_;
  RecordBuffer waiting_edges_;
  std::vector<NameTable::Lookup> lookups_;
  std::vector<NodeId> numbers_;
  std::size_t blocks_ = 0;
  std::size_t unweighted_blocks_ = 0;
  EdgeId edges_ = 0;
  std::vector<std::optional<bool>> is_arc_;  // Up to the last edge that says.

  NameTable mentioned_;
  std::vector<std::uint64_t> first_lines_;
  std::vector<NodeId> node_of_mention_;
  std::vector<NodeId> mention_of_node_;
  std::vector<std::string> labels_;  // Up to the last node that has one.
  std::vector<Attribute> attributes_;
  NameTable attribute_names_;
  std::vector<std::size_t> attribute_of_name_;
  NameTable unread_;
  NameTable unused_;
  RecordStore records_;
};

}  // namespace cutset::io
