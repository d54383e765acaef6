#pragma once

// What the readers of parts, labels and node weights collect, whatever the form of the file.

#include <algorithm>
#include <string_view>
#include <vector>

#include "base/wording.hpp"
#include "cutset/io.hpp"
#include "graph/records.hpp"
#include "io/nodes/name_table.hpp"
#include "io/tables/sample.hpp"

namespace cutset::io {

struct ValueKind {
  std::string_view noun;
  std::string_view keys;
  std::string_view advice;
};
inline constexpr ValueKind kParts{
    "part",
    "part partition community cluster modularityclass membership module group class "
    "block category truth label labels parts communities clusters",
    "name its column with --part-column"};
inline constexpr ValueKind kWeights{"weight", "weight nodeweight weights size value",
                                    "call its column 'weight'"};

/// Finds nodes by name or by label. A table in node order needs no look-up.
class NodeFinder {
 public:
  NodeFinder(const Graph& graph, bool by_label) : graph_(graph), by_label_(by_label) {}

  NodeId find(std::string_view name) {
    if (!by_label_ && next_ < graph_.nodes() && graph_.names()[next_] == name) return next_++;
    for (NodeId u = nodes_.empty() ? 0 : graph_.nodes(); u < graph_.nodes(); ++u) {
      const NodeId number = table_.add(by_label_ ? graph_.label(u) : graph_.names()[u]);
      if (number == nodes_.size()) nodes_.push_back(u);
      if (nodes_[number] != u) nodes_[number] = kNoNode;  // A label of two nodes names neither.
    }
    const NodeId number = table_.find(name);
    return number == kNoNode ? kNoNode : nodes_[number];
  }

  std::size_t count_known(SampleRows rows, std::size_t column) {
    next_ = 0;
    NameTable known;
    for (const SampleRow& row : rows)
      if (!row[column].empty() && find(without_guard(row[column])) != kNoNode)
        known.add(row[column]);
    next_ = 0;
    return known.size();
  }

 private:
  const Graph& graph_;
  bool by_label_;
  NodeId next_ = 0;
  NameTable table_;
  std::vector<NodeId> nodes_;
};

struct NodeValues {
  const Graph& graph;
  const ValueKind& kind;
  bool partial;
  char delimiter = kSpaces;
  NameTable texts;
  std::vector<std::uint64_t> first_lines;  // Of each text.
  std::vector<NodeId> text_of = std::vector<NodeId>(graph.nodes(), kNoNode);
  std::uint64_t unknown = 0;

  void take(NodeId node, std::string_view name, std::string_view value, std::uint64_t line) {
    if (!partial && node == kNoNode) refuse(line, "the graph has no node {}", shown(name));
    if (!partial && value.empty())
      refuse(line, "the node {} has no {}", shown(graph.names()[node]), kind.noun);
    unknown += node == kNoNode;
    if (node == kNoNode || value.empty()) return;
    const NodeId text = texts.add(value);
    if (text == first_lines.size()) first_lines.push_back(line);
    const NodeId earlier = std::exchange(text_of[node], text);
    if (earlier != kNoNode && earlier != text)
      refuse(line, "the node {} has the {} {} here, but {} above", shown(name), kind.noun,
             shown(value), shown(texts[earlier]));
  }

  void check_complete(std::uint64_t last_line) const {
    const auto missing = std::find(text_of.begin(), text_of.end(), kNoNode);
    if (partial || missing == text_of.end()) return;
    const auto others = std::count(missing + 1, text_of.end(), kNoNode);
    refuse(last_line, "the file ends without a {} for the node {}{}", kind.noun,
           shown(graph.names()[missing - text_of.begin()]),
           others > 0 ? " and " + counted(others, "other") : "");
  }
};

[[nodiscard]] Labelling to_labelling(const NodeValues& values);
[[nodiscard]] Array<double> to_weights(const NodeValues& values, Decimal decimal);

/// What the nodes of `other` have as the attribute `name`, or else as one that is usual for `kind`.
[[nodiscard]] NodeValues values_of_attribute(const GraphData& other, const Graph& graph,
                                             const ValueKind& kind, std::string_view name,
                                             bool partial);

}  // namespace cutset::io
