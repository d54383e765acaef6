#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "cutset/io.hpp"
#include "io/formats/formats.hpp"
#include "io/text/output.hpp"

namespace cutset::io {

/// Whether any edge weighs other than 1.
[[nodiscard]] bool is_weighted(const Graph& graph);
[[nodiscard]] bool named_from_one(const Graph& graph);
/// Whether the graph has labels, and they tell all nodes apart.
[[nodiscard]] bool has_distinct_labels(const Graph& graph);

/// `text` with entities for whatever could end or upset a quoted string of Pajek or, which is in
/// ASCII, of GML.
[[nodiscard]] std::string with_entities(std::string_view text, bool gml);

/// The names of the nodes as a format spells them. Integers are the same in all.
class Spelling {
 public:
  /// `spell` is called on all threads.
  Spelling(const Graph& graph, FunctionRef<std::string(std::string_view)> spell,
           const Context& context);

  void add(Text& text, NodeId node) const {
    if (spelled_) return text.add(spelled_->text(node));
    text.add(names_.integer(node));
  }

 private:
  const Names& names_;
  std::optional<Names> spelled_;
};

struct Writing {
  const Graph& graph;
  const WriteOptions& options;
  const Context& context;
  Output& output;
  std::vector<NodeAttribute> attributes;  ///< Those that the format can hold, results included.
  Notes notes;

  /// Writes what format(node, text) adds for each node.
  void nodes(FunctionRef<void(NodeId, Text&)> format) const {
    output.write_nodes(graph.nodes(), graph.nodes() * (attributes.size() + 1), format);
  }

  [[nodiscard]] const Adjacency& listed_rows() const {
    return graph.directed() ? *graph.data().arcs : graph.adjacency();
  }

  /// Calls visit(u, target, weight) for each edge or arc, loops and weights of 0 included. An edge
  /// comes once, from its lower end.
  template <class Visit>
  void edges_from(NodeId u, const Visit& visit) const {
    const GraphData& data = graph.data();
    const Adjacency& rows = listed_rows();
    if (graph.loop(u) > 0) visit(u, u, graph.loop(u));
    for (EdgeId i = rows.offsets[u]; i < rows.offsets[u + 1]; ++i)
      if (data.arcs || rows.targets[i] > u)
        visit(u, rows.targets[i], rows.weighted() ? rows.weights[i] : 1);
    auto pair = std::lower_bound(data.weightless.begin(), data.weightless.end(), std::pair(u, 0U));
    for (; pair != data.weightless.end() && pair->first == u; ++pair) visit(u, pair->second, 0.0);
  }

  /// Writes what format(source, target, weight, text) adds for each of these.
  template <class Format>
  void edges(const Format& format) const {
    output.write_rows(listed_rows().offsets, [&](NodeId node, Text& text) {
      edges_from(node, [&](NodeId u, NodeId v, double weight) { format(u, v, weight, text); });
    });
  }
};

}  // namespace cutset::io
