// Pajek's networks: *Vertices with their labels, then any of *Edges, *Arcs, *Edgeslist, *Arcslist
// and *Matrix. What follows a label or a weight is about drawing. Edges may belong to numbered
// relations.

#include <map>

#include "base/parallel.hpp"
#include "io/formats/writing.hpp"
#include "io/nodes/make_names.hpp"
#include "io/nodes/sides.hpp"
#include "io/text/entities.hpp"
#include "io/text/scanner.hpp"

namespace cutset::io {
namespace {

class PajekReader {
 public:
  explicit PajekReader(const Reading& reading) : reading_(reading) {}

  GraphData read() {
    for (TextChunk chunk; reading_.input.next(chunk);) {
      check_utf8(chunk.text, chunk.first_line);
      has_colons_ = chunk.text.find(':') != std::string_view::npos;
      for (Scanner scanner(chunk); !scanner.done(); scanner.next_line()) read_line(scanner);
    }
    end_section(reading_.input.line() - 1);
    if (header_line_ == 0) refuse(0, "a Pajek file has a line '*Vertices N', and this has none");
    Records records = store_.finish();
    reading_.check_unlisted(nodes_, labels_.size() + 2 * count_records(records), header_line_);
    const bool only_matrices = directions_.arcs + directions_.edges == 0 && square_matrix_;
    if (square_matrix_ && !only_matrices) directions_.add(true);
    const Listing otherwise = only_matrices ? Listing::kMatrix : empty_listing_;
    return reading_.finish(describe_nodes(), nodes_, std::move(records),
                           directions_.listing(otherwise));
  }

 private:
  using NodeTexts = std::vector<std::pair<NodeId, std::string>>;
  enum class Section { kTitle, kVertices, kPairs, kLists, kMatrix, kOther };

  void read_line(Scanner& scanner) {
    const char first = scanner.peek();
    if (first == '*') return start_section(scanner);
    if (first == '%')
      named_by_labels_ |= trimmed(scanner.rest_of_line().substr(1)) == kNamedByLabels;
    if (first == '%' || first == '\n') return;
    if (section_ == Section::kPairs) return read_pair(scanner);
    if (section_ == Section::kVertices) return read_vertex(scanner);
    if (section_ == Section::kLists) return read_list(scanner);
    if (section_ == Section::kMatrix) return read_matrix_values(scanner);
  }

  void start_section(Scanner& scanner) {
    const std::uint64_t line = scanner.line();
    end_section(line);
    const std::string name = lowercase(scanner.word());
    if (name == "*vertices" && section_ == Section::kOther) return;
    if (name == "*vertices" || name == "*network") {
      if (header_line_ > 0)
        refuse(line, "a second network starts here; cutset reads one at a time");
      section_ = Section::kTitle;
      if (name == "*vertices") start_vertices(scanner);
    } else if (is_one_of(name, "*partition *vector *permutation *cluster *hierarchy")) {
      section_ = Section::kOther;
      other_data_ = true;
    } else if (!is_one_of(name, "*edges *arcs *edgeslist *arcslist *matrix")) {
      refuse(line, "Pajek has no section {}", shown(name));
    } else if (header_line_ == 0) {
      refuse(line, "*Vertices must come before {}", name);
    } else if (name == "*matrix") {
      section_ = Section::kMatrix;
      cell_ = 0;
      read_relation(scanner);
    } else {
      section_ = name.ends_with("list") ? Section::kLists : Section::kPairs;
      arcs_ = name.starts_with("*arcs");
      empty_listing_ = arcs_ ? Listing::kArcs : Listing::kUndirected;
      read_relation(scanner);
    }
  }

  // As in `*Arcs :2 "likes"`.
  void read_relation(Scanner& scanner) {
    if (scanner.peek() != ':') return;
    const std::string_view rest = trimmed(scanner.rest_of_line().substr(1));
    const std::size_t digits = std::min(rest.find_first_not_of("0123456789"), rest.size());
    std::string_view name = trimmed(rest.substr(digits));
    if (name.starts_with('"')) name = name.substr(1, name.find('"', 1) - 1);
    add_relation(rest.substr(0, digits), name, scanner.line());
  }

  // As in `2: 1 5`.
  void skip_own_relation(Scanner& scanner) {
    if (!has_colons_) return;
    Scanner ahead = scanner;
    const std::string_view word = ahead.word();
    if (!word.ends_with(':')) return;
    add_relation(word.substr(0, word.size() - 1), {}, scanner.line());
    scanner = ahead;
  }

  void add_relation(std::string_view number, std::string_view name, std::uint64_t line) {
    std::string& known = relations_[parse_count(number, "a relation's number", line)];
    if (known.empty() || !name.empty()) known = name.empty() ? number : name;
  }

  void start_vertices(Scanner& scanner) {
    section_ = Section::kVertices;
    header_line_ = scanner.line();
    nodes_ = parse_node_count(scanner.word(), header_line_);
    if (!scanner.at_line_end()) first_mode_ = parse_node_count(scanner.word(), header_line_);
    if (first_mode_ > nodes_) refuse(header_line_, "the first mode has more nodes than there are");
  }

  void end_section(std::uint64_t line) const {
    if (section_ == Section::kMatrix && cell_ < cells())
      refuse(line, "the matrix ends after {} of its {} values", cell_, cells());
  }

  void read_vertex(Scanner& scanner) {
    const NodeId node = scanner.node(nodes_);
    std::string_view label;
    std::string_view parameters;
    if (scanner.peek() == '"') {
      const std::string_view rest = scanner.rest_of_line();
      const std::size_t close = rest.find('"', 1);
      if (close == rest.npos) refuse(scanner.line(), "the label's quotation mark is not closed");
      label = rest.substr(1, close - 1);
      parameters = trimmed(rest.substr(close + 1));
    } else {
      label = scanner.word();
      parameters = trimmed(scanner.rest_of_line());
    }
    labels_.emplace_back(node, without_entities(label));
    drawing_ |= !parameters.empty();
    constexpr std::string_view kPart = " part ";
    if (const std::size_t place = parameters.find(kPart); place != parameters.npos)
      parts_.emplace_back(node, split_words(parameters.substr(place + kPart.size()))[0]);
  }

  void add(NodeId source, NodeId target, double weight, std::uint64_t line) {
    directions_.add(arcs_);
    store_.add(source, target, weight, line, !arcs_);
  }

  void read_pair(Scanner& scanner) {
    skip_own_relation(scanner);
    const NodeId source = scanner.node(nodes_);
    const NodeId target = scanner.node(nodes_);
    double weight = 1;
    if (is_letter(scanner.peek())) {
      const std::string_view word = scanner.word();  // A drawing parameter, or NaN.
      if (to_number(word) || word == "NA")
        weight = parse_weight(word, reading_.options, scanner.line());
    } else if (!scanner.at_line_end() && scanner.peek() != '[') {
      weight = scanner.weight(reading_.options);
    }
    add(source, target, weight, scanner.line());
  }

  void read_list(Scanner& scanner) {
    skip_own_relation(scanner);
    const NodeId source = scanner.node(nodes_);
    while (!scanner.at_line_end()) add(source, scanner.node(nodes_), 1, scanner.line());
  }

  // The matrix of a two-mode network has a row for each node of the first mode, and a column for
  // each of the second.
  [[nodiscard]] EdgeId columns() const { return nodes_ - first_mode_; }
  [[nodiscard]] EdgeId cells() const {
    return (first_mode_ > 0 ? first_mode_ : nodes_) * columns();
  }

  void read_matrix_values(Scanner& scanner) {
    square_matrix_ = first_mode_ == 0;
    for (; !scanner.at_line_end(); ++cell_) {
      if (cell_ == cells())
        refuse(scanner.line(), "the matrix has more than its {} values", cells());
      const double value = scanner.number();
      if (value == 0) continue;
      if (!square_matrix_) directions_.add(false);
      store_.add(cell_ / columns(), first_mode_ + cell_ % columns(),
                 reading_.weight(value, scanner.line()), scanner.line(), !square_matrix_);
    }
  }

  [[nodiscard]] Names texts_of(const NodeTexts& texts) const {
    std::vector<std::string_view> each(nodes_);
    for (const auto& [node, text] : texts) each[node] = text;
    return make_names(nodes_, [&](NodeId u) { return each[u]; }, reading_.context);
  }

  [[nodiscard]] GraphData describe_nodes() const {
    GraphData data{.names = Names::counting_from(1)};
    if (relations_.size() > 1) {
      std::vector<std::string> names;
      for (const auto& [number, name] : relations_) names.push_back(name);
      data.notes.push_back(say("The relations {} are read together, as one graph.", shown(names)));
    }
    if (drawing_) data.unread.emplace_back("the nodes' positions and styles");
    if (other_data_) data.unread.emplace_back("the partitions and vectors");
    if (!parts_.empty()) data.attributes.push_back({"part", "string", texts_of(parts_)});
    if (first_mode_ > 0) {
      const auto side = [&](NodeId u) { return u < first_mode_ ? 0 : 1; };
      data.attributes.push_back(
          side_attribute(tabulate<std::int64_t>(reading_.context, nodes_, side)));
    }
    if (!labels_.empty()) data.labels = texts_of(labels_);
    if (named_by_labels_) name_by_labels(data, nodes_, reading_.context);
    return data;
  }

  const Reading& reading_;
  Section section_ = Section::kTitle;
  std::uint64_t header_line_ = 0;
  NodeId nodes_ = 0;
  NodeId first_mode_ = 0;
  EdgeId cell_ = 0;
  bool arcs_ = false;
  bool square_matrix_ = false;
  bool named_by_labels_ = false;
  bool has_colons_ = false;  // In this chunk.
  bool drawing_ = false;
  bool other_data_ = false;
  Listing empty_listing_ = Listing::kEdges;
  DirectionCount directions_;
  std::map<std::uint64_t, std::string> relations_;
  NodeTexts labels_;
  NodeTexts parts_;
  RecordStore store_;
};

}  // namespace

GraphData read_pajek(const Reading& reading) { return PajekReader(reading).read(); }

void write_pajek(Writing& writing) {
  const Graph& graph = writing.graph;
  const bool by_labels = named_from_one(graph) && has_distinct_labels(graph);
  if (graph.data().labels && !by_labels)
    writing.notes.emplace_back(
        "Pajek has one text for each node: its name; the labels are left out.");
  if (!named_from_one(graph)) writing.output.write("% ", kNamedByLabels, '\n');
  writing.output.write("*Vertices ", graph.nodes(), '\n');
  writing.nodes([&](NodeId u, Text& text) {
    text.add(u + 1, " \"", with_entities(by_labels ? graph.label(u) : graph.names()[u], false),
             '"');
    // Parameters come after a position and a shape.
    if (!writing.attributes.empty()) text.add(" 0.5 0.5 ellipse");
    for (const NodeAttribute& attribute : writing.attributes)
      text.add(' ', attribute.name, ' ', attribute.values[u]);
    text.add('\n');
  });
  writing.output.write(graph.directed() ? "*Arcs\n" : "*Edges\n");
  const bool weighted = is_weighted(graph);
  writing.edges([&](NodeId u, NodeId v, double weight, Text& text) {
    text.add(u + 1, ' ', v + 1);
    if (weighted) text.add(' ', weight);
    text.add('\n');
  });
}

}  // namespace cutset::io
