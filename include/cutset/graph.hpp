#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "cutset/array.hpp"
#include "cutset/execution.hpp"
#include "cutset/message.hpp"
#include "cutset/names.hpp"

namespace cutset {

using EdgeId = std::uint64_t;
using PartId = std::int32_t;

constexpr NodeId kMaxNodes = 2'000'000'000;

/// Compressed rows: node u's neighbours are targets[offsets[u], offsets[u + 1]). A row holds no
/// node twice, no loop and no weight of 0.
struct Adjacency {
  Array<EdgeId> offsets = {0};
  Array<NodeId> targets;
  Array<double> weights;  ///< Empty when every weight is 1.

  [[nodiscard]] NodeId nodes() const { return static_cast<NodeId>(offsets.size() - 1); }
  [[nodiscard]] EdgeId entries() const { return targets.size(); }
  [[nodiscard]] bool weighted() const { return !weights.empty(); }
  /// The same rows without a copy; see `borrow`.
  [[nodiscard]] Adjacency borrowed() const {
    return {borrow<EdgeId>(offsets), borrow<NodeId>(targets), borrow<double>(weights)};
  }
};

/// What a file says about its nodes besides their names, kept to be written out again.
struct NodeAttribute {
  std::string name;
  std::string type;     ///< As GraphML or GEXF calls it.
  Names values;         ///< Empty text where a node has none.
  bool visual = false;  ///< Part of GEXF's colour, position, size or shape.
};

/// What a Graph is made of. `make_graph` and `read` fill it from input that they have checked.
struct GraphData {
  Adjacency adjacency;            ///< Symmetric, with ascending rows; A + Aᵀ when directed.
  std::optional<Adjacency> arcs;  ///< A, with ascending rows, when directed.
  Array<double> loops;            ///< Each node's loop weight; empty when there is no loop.
  std::vector<std::pair<NodeId, NodeId>> weightless;  ///< Distinct pairs whose weight is 0.
  std::vector<Array<double>> node_weights;            ///< One array for each balance constraint.
  Names names;
  std::optional<Names> labels;  ///< What to show to people, where the file gives that too.
  Notes notes;                  ///< What the reader decided, in sentences for the summary.
  std::vector<NodeAttribute> attributes;
  std::vector<std::string> unread;  ///< What else the file held, which no output will.
};

/// An immutable graph with named nodes, numbered from 0 in node order.
class Graph {
 public:
  Graph() = default;
  explicit Graph(GraphData data, const Execution& execution = {.threads = 1});
  /// A copy owns its data, and an assignment never writes to arrays that are borrowed.
  Graph(const Graph&) = default;
  Graph& operator=(const Graph& other) { return *this = Graph(other); }
  Graph(Graph&&) = default;
  Graph& operator=(Graph&&) = default;

  [[nodiscard]] NodeId nodes() const { return data_.adjacency.nodes(); }
  /// Distinct pairs (ordered when directed), loops and weights of 0 included.
  [[nodiscard]] EdgeId edges() const { return edges_; }
  /// The sum of the weights, loops once.
  [[nodiscard]] double total_weight() const { return total_weight_; }
  [[nodiscard]] bool directed() const { return data_.arcs.has_value(); }

  [[nodiscard]] const Adjacency& adjacency() const { return data_.adjacency; }
  [[nodiscard]] double loop(NodeId node) const {
    return data_.loops.empty() ? 0 : data_.loops[node];
  }
  /// The node's first weight, or 1 in a graph without node weights.
  [[nodiscard]] double node_weight(NodeId node) const {
    return data_.node_weights.empty() ? 1 : data_.node_weights[0][node];
  }
  [[nodiscard]] const Names& names() const { return data_.names; }
  /// The node's label where it has one, else its name.
  [[nodiscard]] std::string label(NodeId node) const;

  [[nodiscard]] const GraphData& data() const { return data_; }
  /// Gives the data back, to make a changed graph without a copy.
  [[nodiscard]] GraphData release() && { return std::move(data_); }

 private:
  GraphData data_;
  EdgeId edges_ = 0;
  double total_weight_ = 0;
};

/// Part of a graph, and where its nodes came from.
struct Subgraph {
  Graph graph;
  Array<NodeId> original;  ///< Ascending.
  NodeId original_nodes = 0;

  /// Values of the subgraph's nodes, `width` a node, in the whole graph's node order.
  template <class T>
  [[nodiscard]] std::vector<T> spread(std::span<const T> values, T elsewhere,
                                      std::size_t width = 1) const {
    std::vector<T> all(original_nodes * width, elsewhere);
    for (std::size_t i = 0; i < values.size(); ++i)
      all[original[i / width] * width + i % width] = values[i];
    return all;
  }
};

/// The component with the most nodes (the first of them on a tie); weakly connected if directed.
[[nodiscard]] Subgraph largest_component(const Graph& graph, const Execution& execution = {});

}  // namespace cutset
