#pragma once

// What the readers of parts, labels and node weights collect, whatever the form of the file.

#include <span>
#include <string_view>
#include <vector>

#include "cutset/io.hpp"
#include "graph/records.hpp"
#include "io/nodes/name_table.hpp"
#include "io/tables/numbers.hpp"

namespace cutset::io {

struct ValueKind {
  std::string_view noun;
  std::string_view keys;
  Message advice;
};
inline const ValueKind kParts{
    "part",
    "part partition community cluster modularityclass membership module group class "
    "block category truth label labels parts communities clusters",
    say("name its column with {}", Option{"part_column"})};
inline const ValueKind kWeights{"weight", "weight nodeweight weights size value",
                                say("call its column 'weight', or read the table with {} and name "
                                    "the column in place of the file",
                                    Option{"nodes"})};

/// Which values a file must have.
struct Wanted {
  const Graph& graph;
  const ValueKind& kind;
  bool partial = false;  ///< Nodes may be missing or unknown.
  /// Ascending. Unless empty, other nodes may be missing, and a list may be of these alone.
  std::span<const NodeId> needed;
};

/// Some rows of a file, which one thread has read.
struct ValueRows {
  std::vector<std::string_view> names;
  std::vector<NodeId> nodes;   ///< kNoNode for an unknown name.
  std::vector<NodeId> values;  ///< In `texts`; kNoNode for none.
  LineIndex lines;
  NameTable texts;
  std::vector<std::uint64_t> first_lines;  ///< Of each text.

  void add(std::string_view value, std::uint64_t line);
};

class NodeValues {
 public:
  NodeValues(const Wanted& wanted, const Context& context);

  /// Throws BadRecord for the first row that is wrong in itself, and drops the rows from there on.
  /// Any thread may call it.
  void check(ValueRows& rows) const;
  /// Takes the next rows of the file. Without nodes they are those of a list, in node order.
  void take(ValueRows rows);
  /// Gives the nodes the values that were taken. Throws BadRecord if one gets two.
  void place();
  /// Throws BadRecord if a node is missing.
  void finish(std::uint64_t last_line);

  [[nodiscard]] Labelling to_labelling() const;
  [[nodiscard]] Array<double> to_weights(TableNumbers numbers) const;

 private:
  // Texts are numbered through all blocks, and distinct only inside each.
  struct Block : ValueRows {
    NodeId first_text;
    NodeId first_listed;
  };

  [[nodiscard]] std::string_view text(NodeId number) const;
  [[nodiscard]] bool is_needed(NodeId node) const;
  [[nodiscard]] NodeId count_missing() const;
  [[nodiscard]] std::optional<Array<PartId>> plain_numbers() const;

  Wanted wanted_;
  const Context& context_;
  std::vector<Block> blocks_;
  NodeId texts_ = 0;
  Array<NodeId> text_of_;
  NodeId listed_ = 0;
  std::uint64_t unknown_ = 0;
};

/// What the nodes of `other` have as the attribute `name`, or else as one that is usual.
[[nodiscard]] NodeValues values_of_attribute(const GraphData& other, std::string_view name,
                                             const Wanted& wanted, const Context& context);

}  // namespace cutset::io
