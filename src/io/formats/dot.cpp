// Graphviz's DOT language (graphviz.org/doc/info/lang.html), a function for each rule of its
// grammar. Like Graphviz, it also takes a list such as `a, b` wherever one node may stand.

#include <algorithm>
#include <array>
#include <map>
#include <memory>

#include "base/wording.hpp"
#include "io/formats/dot_tokens.hpp"
#include "io/nodes/named_graph.hpp"
#include "io/text/scanner.hpp"

namespace cutset::io {
namespace {

using Kind = DotTokens::Kind;

// In a label, a backslash makes the next character literal, or with N stands for the name.
std::string plain_label(std::string_view label, std::string_view name) {
  std::string plain;
  for (std::size_t i = 0; i < label.size(); ++i) {
    const bool escaped = label[i] == '\\' && i + 1 < label.size();
    const char c = label[escaped ? ++i : i];
    if (escaped && c == 'N') {
      plain += name;
    } else {
      plain += escaped && (c == 'n' || c == 'l' || c == 'r') ? '\n' : c;
    }
  }
  return plain;
}

struct EdgeAttributes {
  std::optional<double> weight;
  NodeId key = kNoNode;  // By its number.
};

// A statement makes new edges, unless the graph is strict or their key has come before. Then it
// speaks of the earlier edge, which keeps its weight unless the statement itself gives another.
class EdgeStore {
 public:
  bool strict = false;
  bool directed = false;

  void add(NodeId tail, NodeId head, const EdgeAttributes& own, double default_weight,
           std::uint64_t line) {
    const double weight = own.weight.value_or(default_weight);
    if (!strict && own.key == kNoNode) return records_.add(tail, head, weight, line);
    std::array<NodeId, 3> identity{tail, head, strict ? kNoNode : own.key};
    if (!directed && tail > head) std::swap(identity[0], identity[1]);
    const NodeId number =
        identities_.add({reinterpret_cast<const char*>(identity.data()), sizeof identity});
    if (number == known_.size()) return known_.push_back({tail, head, own.key, weight, line});
    if (own.weight && (own.key == kNoNode || own.key == known_[number].key))
      known_[number].weight = weight;
  }

  Records finish() {
    identities_ = {};
    for (const Edge& edge : std::exchange(known_, {}))
      records_.add(edge.tail, edge.head, edge.weight, edge.line);
    return records_.finish();
  }

 private:
  struct Edge {
    NodeId tail;
    NodeId head;
    NodeId key;
    double weight;
    std::uint64_t line;
  };

  RecordStore records_;
  NameTable identities_;
  std::vector<Edge> known_;
};

// The graph or a subgraph. One that is opened again by its name has its nodes and defaults still.
struct Scope {
  std::map<std::string, std::string> node_defaults;
  std::optional<double> default_weight;
  std::map<std::string, std::shared_ptr<Scope>> subgraphs;
  // Few subgraphs are ends of edges, so their nodes stay in the reader's log until one is.
  std::vector<std::pair<std::size_t, std::size_t>> logged;
  std::vector<NodeId> nodes;
};

class DotReader {
 public:
  explicit DotReader(const Reading& reading) : reading_(reading), tokens_(reading.input) {}

  GraphData read() {
    if (at(Kind::kEnd)) refuse(0, "the file has no graph");
    edges_.strict = accept(Kind::kStrict);
    edges_.directed = accept(Kind::kDigraph);
    if (!edges_.directed) expect(Kind::kGraph, "'graph' or 'digraph'");
    accept(Kind::kId);
    Scope root;
    read_body(root);
    if (at(Kind::kStrict) || at(Kind::kGraph) || at(Kind::kDigraph))
      refuse(tokens_.line(), "a second graph starts here; cutset reads one at a time");
    require(Kind::kEnd, "the end of the file");
    reading_.require_weight(has_weight_);
    return graph_.finish(edges_.finish(), edges_.directed ? Listing::kArcs : Listing::kUndirected,
                         reading_);
  }

 private:
  // What stands between two edge operators: a subgraph, or else a run of `listed_`.
  struct End {
    std::size_t first;
    std::size_t count;
    std::shared_ptr<Scope> subgraph;
  };

  [[nodiscard]] bool at(Kind kind) const { return tokens_.kind() == kind; }
  bool accept(Kind kind) {
    if (!at(kind)) return false;
    tokens_.advance();
    return true;
  }
  void require(Kind kind, std::string_view what) const {
    if (at(kind)) return;
    if (at(Kind::kEnd)) refuse(tokens_.line(), "the file ends where {} should follow", what);
    refuse(tokens_.line(), "DOT's syntax needs {} here, not {}", what, shown(tokens_.text()));
  }
  void expect(Kind kind, std::string_view what) {
    require(kind, what);
    tokens_.advance();
  }
  void take_id(std::string& id, std::string_view what) {
    require(Kind::kId, what);
    id = tokens_.text();
    tokens_.advance();
  }

  void read_body(Scope& scope) {
    if (scopes_.size() > kMaxNesting)
      refuse(tokens_.line(), "subgraphs are nested over {} deep, the limit", kMaxNesting);
    expect(Kind{'{'}, "'{'");
    const double outer_weight = default_weight_;
    default_weight_ = scope.default_weight.value_or(outer_weight);
    scopes_.push_back(&scope);
    while (!accept(Kind{'}'})) {
      read_statement();
      accept(Kind{';'});
    }
    scopes_.pop_back();
    default_weight_ = outer_weight;
  }

  void read_statement() {
    if (at(Kind::kGraph) || at(Kind::kNode) || at(Kind::kEdge)) return read_defaults();
    const std::size_t first_end = ends_.size();
    const std::size_t first_listed = listed_.size();
    const std::uint64_t line = tokens_.line();
    if (!read_subgraph()) {
      take_id(id_, "a statement or '}'");
      if (accept(Kind{'='})) return read_value([&](auto... parts) { describe_graph(parts...); });
      read_nodes(line);
    }
    while (accept_edge_operator()) {
      if (read_subgraph()) continue;
      const std::uint64_t next_line = tokens_.line();
      take_id(id_, "a node or a subgraph");
      read_nodes(next_line);
    }

    if (ends_.size() == first_end + 1) {
      read_node_attributes([&](const std::string& name, const std::string& value) {
        for (std::size_t i = first_listed; i < listed_.size(); ++i)
          describe_node(listed_[i], name, value);
      });
    } else {
      const EdgeAttributes attributes = read_edge_attributes();
      for (std::size_t i = first_end + 1; i < ends_.size(); ++i)
        join(ends_[i - 1], ends_[i], attributes, line);
    }
    ends_.resize(first_end);
    listed_.resize(first_listed);
  }

  bool accept_edge_operator() {
    if (at(edges_.directed ? Kind::kLine : Kind::kArc))
      refuse(tokens_.line(), "DOT's syntax has -- in a graph, and -> in a digraph");
    return accept(edges_.directed ? Kind::kArc : Kind::kLine);
  }

  // Each node is in every subgraph that is open when it is mentioned.
  bool read_subgraph() {
    if (!at(Kind::kSubgraph) && !at(Kind{'{'})) return false;
    count_step();
    graph_.leave_out("the grouping into subgraphs");
    auto subgraph = std::make_shared<Scope>();
    if (accept(Kind::kSubgraph) && at(Kind::kId)) {
      take_id(id_, "a name");
      subgraph = scopes_.back()->subgraphs.try_emplace(id_, subgraph).first->second;
    }
    const std::size_t start = log_.size();
    read_body(*subgraph);
    if (log_.size() > start) subgraph->logged.emplace_back(start, log_.size());
    ends_.push_back({0, 0, std::move(subgraph)});
    return true;
  }

  // The first name is in `id_`.
  void read_nodes(std::uint64_t line) {
    const std::size_t first = listed_.size();
    for (;;) {
      listed_.push_back(mention(line));
      // A port and a compass point say where on the node an edge is drawn.
      for (int parts = 0; parts < 2 && accept(Kind{':'}); ++parts) expect(Kind::kId, "a port");
      if (!accept(Kind{','})) break;
      line = tokens_.line();
      take_id(id_, "a node");
    }
    ends_.push_back({first, listed_.size() - first});
  }

  NodeId mention(std::uint64_t line) {
    count_step();
    ++mentions_;
    decode(id_, line);
    NodeId node = graph_.find_node(id_);
    if (node == kNoNode) {
      node = graph_.add_node(id_, line);
      for (const Scope* const scope : scopes_)
        for (const auto& [name, value] : scope->node_defaults) describe_node(node, name, value);
    }
    if (scopes_.size() > 1) log_.push_back(node);
    return node;
  }

  std::span<const NodeId> nodes_of(const End& end) {
    if (!end.subgraph) return std::span(listed_).subspan(end.first, end.count);
    std::vector<NodeId>& nodes = end.subgraph->nodes;
    if (end.subgraph->logged.empty()) return nodes;
    reading_.context.check_cancelled();
    for (const auto& [begin, stop] : std::exchange(end.subgraph->logged, {}))
      nodes.insert(nodes.end(), log_.data() + begin, log_.data() + stop);
    seen_.resize(graph_.nodes());
    std::erase_if(nodes, [&](NodeId node) { return std::exchange(seen_[node], 1) == 1; });
    for (const NodeId node : nodes) seen_[node] = 0;
    return nodes;
  }

  void join(const End& from, const End& to, const EdgeAttributes& attributes, std::uint64_t line) {
    const std::span<const NodeId> tails = nodes_of(from);
    const std::span<const NodeId> heads = nodes_of(to);
    joined_ += tails.size() * heads.size();
    if (const NodeId most = reading_.input.limits().unlisted_nodes; joined_ > mentions_ + most)
      refuse(line, "groups of nodes make over {} edges that are not written out, the limit",
             with_commas(most));
    for (const NodeId tail : tails) {
      for (const NodeId head : heads) {
        count_step();
        edges_.add(tail, head, attributes, default_weight_, line);
      }
    }
  }

  // Defaults hold for what is made after them, in their scope and those within.
  void read_defaults() {
    const Kind kind = tokens_.kind();
    tokens_.advance();
    require(Kind{'['}, "'['");
    Scope& scope = *scopes_.back();
    if (kind == Kind::kGraph) {
      read_attributes([&](auto... parts) { describe_graph(parts...); });
    } else if (kind == Kind::kNode) {
      read_node_attributes([&](const std::string& name, const std::string& value) {
        if (name != "label") graph_.attribute_named(name);  // It counts towards the limit.
        scope.node_defaults[name] = value;
      });
    } else if (const std::optional<double> weight = read_edge_attributes().weight) {
      scope.default_weight = default_weight_ = *weight;
    }
  }

  // Calls use(value, its line) for the attribute whose name is in `id_`.
  template <class Use>
  void read_value(const Use& use) {
    count_step();
    require(Kind::kId, "a value");
    use(tokens_.text(), tokens_.line());
    tokens_.advance();
  }

  template <class Use>
  void read_attributes(const Use& use) {
    while (accept(Kind{'['})) {
      while (!accept(Kind{']'})) {
        take_id(id_, "an attribute or ']'");
        expect(Kind{'='}, "'='");
        read_value(use);
        if (!accept(Kind{','})) accept(Kind{';'});
      }
    }
  }

  template <class Use>
  void read_node_attributes(const Use& use) {
    read_attributes([&](std::string_view value, std::uint64_t line) {
      decode(id_, line);
      decode(value_ = value, line);
      use(id_, value_);
    });
  }

  EdgeAttributes read_edge_attributes() {
    EdgeAttributes attributes;
    read_attributes([&](std::string_view value, std::uint64_t line) {
      decode(id_, line);
      if (reading_.is_weight(id_)) {
        has_weight_ = true;
        attributes.weight = value.empty() ? 1 : parse_weight(value, reading_.options, line);
      } else if (id_ == "key") {
        attributes.key = keys_.add(value);
      } else {
        graph_.leave_out_of_edges(id_);
      }
    });
    return attributes;
  }

  // igraph writes what people call a node as its `name`, with the escapes of a label.
  void describe_node(NodeId node, const std::string& name, const std::string& value) {
    count_step();
    if (name == "label") return graph_.set_label(node, plain_label(value, graph_.name_of(node)));
    graph_.set_value(graph_.attribute_named(name), node,
                     name == "name" ? plain_label(value, graph_.name_of(node)) : value);
  }

  // Text that was read as UTF-8, or that the options have had decoded, settles the matter.
  void describe_graph(std::string_view value, std::uint64_t /*line*/) {
    if (id_ != "charset" || scopes_.size() > 1 || decoded_ || !reading_.options.encoding.empty())
      return;
    latin1_ =
        is_one_of(lowercase(value), "latin1 latin-1 l1 iso-8859-1 iso_8859-1 iso8859-1 iso-ir-100");
  }

  void decode(std::string& text, std::uint64_t line) {
    if (std::ranges::all_of(text, [](signed char c) { return c > 0; })) return;
    decoded_ = true;
    if (latin1_) text = from_latin1(text);
    check_utf8(text, line);
  }

  // One line may hold a whole graph, and one statement make any number of edges.
  void count_step() {
    constexpr std::uint64_t kStepsACheck = 1 << 14;
    if (++steps_ % kStepsACheck == 0) reading_.context.check_cancelled();
  }

  const Reading& reading_;
  DotTokens tokens_;
  std::string id_;
  std::string value_;
  bool latin1_ = false;
  bool decoded_ = false;

  NamedGraph graph_;
  EdgeStore edges_;
  NameTable keys_;
  bool has_weight_ = false;

  std::vector<Scope*> scopes_;  // Those that are open.
  double default_weight_ = 1;
  std::vector<End> ends_;  // Of the statements that are open.
  std::vector<NodeId> listed_;
  std::vector<NodeId> log_;  // Each mention of a node inside a subgraph.
  std::vector<char> seen_;
  EdgeId mentions_ = 0;
  EdgeId joined_ = 0;
  std::uint64_t steps_ = 0;
};

}  // namespace

GraphData read_dot(const Reading& reading) { return DotReader(reading).read(); }

}  // namespace cutset::io
