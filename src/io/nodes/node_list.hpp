#pragma once

// A table of nodes and their attributes, from a file or from Python, and how it joins a graph.

#include <string>
#include <vector>

#include "base/context.hpp"
#include "cutset/graph.hpp"
#include "io/nodes/name_table.hpp"
#include "io/tables/columns.hpp"

namespace cutset::io {

struct NodeList {
  NodeId rows = 0;
  std::vector<Names> columns;        ///< As text.
  std::vector<std::string> titles;   ///< One for each column, or none.
  std::vector<std::uint64_t> lines;  ///< One for each row, or none.
  std::size_t chosen = kNoColumn;    ///< The column of ids, if the user has named it.
};

/// Finds a graph's nodes by name or by label. Unlike NodeFinder it keeps nothing of what it is
/// asked, which here may be every cell of a table.
class NodeIndex {
 public:
  NodeIndex(const Graph& graph, const Context& context);
  /// kNoNode where there is none, or where two nodes have the label.
  [[nodiscard]] NodeId find(std::string_view text, bool by_label) const {
    const Table& table = by_label ? labels_ : names_;
    const NodeId number = table.texts.find(text);
    return number == kNoNode ? kNoNode : table.nodes[number];
  }

 private:
  struct Table {
    NameTable texts;
    std::vector<NodeId> nodes;

    void add(std::string_view text, NodeId node);
  };
  Table names_;
  Table labels_;
};

/// The usual titles of a column of nodes, the surest first.
constexpr std::string_view kNodeKeys = "node nodeid id name vertex nodename nodes sharedname label";

/// 0 for a title that surely heads ids, more for one that may, and kNoColumn for any other.
[[nodiscard]] std::size_t rank_as_ids(std::string_view title);

/// Whose order the nodes take. A graph's own matters where its file lists or numbers them.
enum class NodeOrder { kOfList, kOfGraph };

struct Joined {
  Graph graph;
  Array<NodeId> origins;  ///< For each node its former number, or the former count plus its row.
  std::size_t column;     ///< Of the ids; kNoColumn if the rows are simply in node order.
};

/// Gives the graph the nodes that it lacks, and the labels and attributes of all. Throws BadRecord
/// if it is not clear which column names the nodes, or if a node has two different rows.
[[nodiscard]] Joined join_nodes(Graph graph, const NodeIndex& index, const NodeList& list,
                                NodeOrder order, const Context& context);

}  // namespace cutset::io
