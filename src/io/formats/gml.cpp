// Himsolt's Graph Modelling Language: nested lists of keys with a number, a string or a list each.

#include <algorithm>

#include "io/nodes/named_graph.hpp"
#include "io/text/entities.hpp"
#include "io/text/scanner.hpp"

namespace cutset::io {
namespace {

class Tokens {
 public:
  enum class Kind { kEnd, kOpen, kClose, kWord, kString };

  explicit Tokens(Input& input) : input_(input) {}

  /// Of the last word or string, until the next token is read.
  [[nodiscard]] std::string_view text() const { return text_; }
  [[nodiscard]] std::uint64_t line() const { return line_; }
  [[nodiscard]] bool named_by_labels() const { return named_by_labels_; }

  [[gnu::always_inline]] Kind next() {
    if (!skip_to_token()) return Kind::kEnd;
    const char* const start = at_++;
    text_ = {start, 1};
    if (*start == '[') return Kind::kOpen;
    if (*start == ']') return Kind::kClose;
    if (*start == '"') return read_string();
    while (!is_space(*at_) && *at_ != '[' && *at_ != ']' && *at_ != '"') ++at_;
    text_ = {start, at_};
    return Kind::kWord;
  }

  /// Reads the value of the key that was the last token.
  [[gnu::always_inline]] Kind next_value() {
    key_ = text_;
    return next();
  }
  /// That key, until the next token is read.
  [[nodiscard]] std::string_view key() const { return key_; }

 private:
  [[gnu::noinline]] bool refill() {
    key_ = kept_key_ = std::string(key_);
    if (!input_.next(chunk_)) return false;
    check_utf8(chunk_.text, chunk_.first_line);
    at_ = chunk_.text.data();
    end_ = at_ + chunk_.text.size();
    return true;
  }

  [[gnu::always_inline]] bool skip_to_token() {
    while (at_ != end_ || refill()) {
      if (*at_ == '#') {
        const char* const start = std::exchange(at_, std::find(at_, end_, '\n'));
        named_by_labels_ |= trimmed({start + 1, at_}) == kNamedByLabels;
      }
      if (!is_space(*at_)) return true;
      line_ += *at_++ == '\n';
    }
    --line_;
    return false;
  }

  [[gnu::noinline]] Kind read_string() {
    string_.clear();
    for (;;) {
      const char* const start = std::exchange(at_, std::find(at_, end_, '"'));
      string_.append(start, at_);
      if (at_ != end_) break;
      if (string_.size() > input_.limits().line_bytes || !refill())
        refuse(line_, "the quotation mark is not closed");
    }
    ++at_;
    if (const std::uint64_t lines = count_lines(string_); lines > 0) {
      line_ += lines;
      std::erase(string_, '\r');  // Those that are meant are written as entities.
    }
    if (string_.find('&') != std::string::npos) string_ = without_entities(string_);
    text_ = string_;
    return Kind::kString;
  }

  Input& input_;
  TextChunk chunk_;
  const char* at_ = nullptr;
  const char* end_ = nullptr;
  std::uint64_t line_ = 1;
  std::string_view text_;
  std::string string_;
  std::string_view key_;
  std::string kept_key_;  // Once its chunk is gone.
  bool named_by_labels_ = false;
};

using Kind = Tokens::Kind;

class GmlReader {
 public:
  explicit GmlReader(const Reading& reading) : reading_(reading), tokens_(reading.input) {
    graph_.attribute_named("title");  // First, where `read` looks for it.
  }

  GraphData read() {
    bool found = false;
    read_list(0, [&](std::string_view key, Kind value) {
      if (key != "graph" || value != Kind::kOpen) return false;
      if (std::exchange(found, true))
        refuse(tokens_.line(), "a second graph starts here; cutset reads one at a time");
      read_graph();
      return true;
    });
    if (!found) refuse(0, "a GML file has a list 'graph [ ... ]', and this has none");
    reading_.require_weight(has_weight_);
    if (!has_weight_ && bad_value_ && numeric_values_) throw BadRecord(*bad_value_);
    if (has_weight_ && has_value_) graph_.leave_out_of_edges("value");

    GraphData data = graph_.finish(directed_ ? Listing::kArcs : Listing::kUndirected, reading_);
    if (has_value_ && !has_weight_ && !reading_.options.unweighted)
      data.notes.emplace_back(numeric_values_
                                  ? "The weights are the edges' attribute 'value'."
                                  : "The edges' attribute 'value' is text, not a weight.");
    if (tokens_.named_by_labels()) {
      name_by_labels(data, data.adjacency.nodes(), reading_.context);
      if (!data.attributes.empty() && data.attributes[0].name == "title") {
        data.labels = std::move(data.attributes[0].values);
        data.attributes.erase(data.attributes.begin());
      }
    }
    return data;
  }

 private:
  struct Edge {
    NodeId source = kNoNode;
    NodeId target = kNoNode;
    double weight = 1;
    double value = 1;
    std::uint64_t line = 0;
    std::optional<bool> is_arc;
  };

  // Calls take(key, kind of its value), which returns whether it has read a value that is a list.
  template <class Take>
  void read_list(int depth, const Take& take) {
    const std::uint64_t start = tokens_.line();
    if (depth > kMaxNesting) refuse(start, "lists are nested over {} deep, the limit", kMaxNesting);
    for (Kind kind = tokens_.next(); kind != (depth > 0 ? Kind::kClose : Kind::kEnd);
         kind = tokens_.next()) {
      if (kind == Kind::kEnd)
        refuse(tokens_.line(), "the file ends inside the list that starts on line {}", start);
      if (kind != Kind::kWord || !(is_letter(tokens_.text()[0]) || tokens_.text()[0] == '_'))
        refuse(tokens_.line(), "a key should be here, not {}", shown(tokens_.text()));
      const Kind value = tokens_.next_value();
      const std::string_view key = tokens_.key();
      if (value == Kind::kEnd || value == Kind::kClose)
        refuse(tokens_.line(), "the key {} has no value", shown(key));
      if (!take(key, value) && value == Kind::kOpen) skip_list(depth + 1);
    }
  }

  void skip_list(int depth) {
    read_list(depth, [](std::string_view, Kind) { return false; });
  }

  void read_graph() {
    read_list(1, [&](std::string_view key, Kind value) {
      if (key == "directed") directed_ = is_true();
      if (value != Kind::kOpen || (key != "node" && key != "edge")) return false;
      key == "node" ? read_node() : read_edge();
      return true;
    });
  }

  [[nodiscard]] bool is_true() const { return is_one_of(lowercase(tokens_.text()), "1 true"); }

  std::string_view id(Kind kind) {
    const std::string_view text = tokens_.text();
    if (kind == Kind::kOpen) refuse(tokens_.line(), "a node's id cannot be a list");
    return kind == Kind::kWord && text.starts_with('+') ? text.substr(1) : text;
  }

  void leave_out_of_nodes(std::string_view key) {
    const NodeId known = node_keys_.size();
    if (node_keys_.add(key) == known) graph_.leave_out("the node attribute " + shown(key));
  }

  void read_node() {
    const std::uint64_t line = tokens_.line();
    std::string name;
    std::string label;
    values_.clear();
    read_list(2, [&](std::string_view key, Kind value) {
      if (key == "id") {
        name = id(value);
      } else if (value == Kind::kOpen) {
        leave_out_of_nodes(key);
      } else if (key == "label") {
        label = tokens_.text();
      } else {
        values_.emplace_back(graph_.attribute_named(key), tokens_.text());
      }
      return false;
    });
    const NodeId node = graph_.add_node(name, line);
    graph_.set_label(node, label);
    for (const auto& [attribute, text] : values_) graph_.set_value(attribute, node, text);
  }

  void read_edge() {
    Edge edge{.line = tokens_.line()};
    read_list(2, [&](std::string_view key, Kind value) {
      if (key == "source" || key == "target") {
        (key == "source" ? edge.source : edge.target) = graph_.mention(id(value), tokens_.line());
      } else if (reading_.is_weight(key)) {
        if (!std::exchange(has_weight_, true)) graph_.forget_weights();  // Those from `value`.
        edge.weight = parse_weight(tokens_.text(), reading_.options, tokens_.line());
      } else if (key == "value") {
        edge.value = read_value();
      } else if (key == "directed") {
        edge.is_arc = is_true();
      } else if (key != "id") {
        graph_.leave_out_of_edges(key);
      }
      return false;
    });
    if (edge.source == kNoNode || edge.target == kNoNode)
      refuse(edge.line, "the edge has no {}", edge.source == kNoNode ? "source" : "target");
    graph_.add_edge(edge.source, edge.target, has_weight_ ? edge.weight : edge.value, edge.line,
                    edge.is_arc);
  }

  // A bad value is a fault only if the values turn out to be the weights.
  double read_value() {
    has_value_ = true;
    const std::optional<double> number = to_number(trimmed(tokens_.text()));
    numeric_values_ |= number.has_value();
    try {
      return bad_value_ ? 1 : parse_weight(tokens_.text(), reading_.options, tokens_.line());
    } catch (const BadRecord& error) {
      bad_value_ = error;
      return 1;
    }
  }

  const Reading& reading_;
  Tokens tokens_;
  NamedGraph graph_;
  std::vector<std::pair<std::size_t, std::string>> values_;  // Of the node being read.
  NameTable node_keys_;
  std::optional<BadRecord> bad_value_;
  bool directed_ = false;
  bool has_weight_ = false;
  bool has_value_ = false;
  bool numeric_values_ = false;
};

}  // namespace

GraphData read_gml(const Reading& reading) { return GmlReader(reading).read(); }

}  // namespace cutset::io
