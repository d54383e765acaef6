#include "io/nodes/node_list.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

#include "base/parallel.hpp"
#include "base/wording.hpp"
#include "graph/subgraph.hpp"
#include "io/nodes/make_names.hpp"
#include "io/nodes/sides.hpp"

namespace cutset::io {
namespace {

// The same graph, in which node u is the former node order[u].
Graph reordered(const Graph& graph, Array<NodeId> order, const Context& context) {
  GraphData data = std::move(subgraph(graph, std::move(order), context).graph).release();
  tidy(data.adjacency, Repeats::kSum, context);
  if (data.arcs) tidy(*data.arcs, Repeats::kSum, context);
  std::ranges::sort(data.weightless);
  if (!data.arcs) undirect_weightless(data);
  return Graph(std::move(data));
}

// How a column names nodes. Bare names lack the prefixes of a two-mode graph.
enum class Naming { kNames, kBareNames, kLabels };

struct Match {
  std::size_t column = kNoColumn;
  Naming naming = Naming::kNames;
  NodeId known = 0;  // Distinct nodes of the graph.
  NodeId repeats = 0;
};

class Joiner {
 public:
  Joiner(Graph graph, const NodeIndex& index, const NodeList& list, NodeOrder order,
         const Context& context)
      : former_(graph.nodes()),
        data_(std::move(graph).release()),
        index_(index),
        list_(list),
        order_(order),
        context_(context),
        prefixes_(prefixes_in(data_)),
        side_column_(titled(kSideAttribute)),
        row_of_(former_, kNoNode) {}

  Joined join() {
    ids_ = choose_ids();
    if (ids_.column == kNoColumn) std::iota(row_of_.begin(), row_of_.end(), 0);
    Array<NodeId> order = ids_.column == kNoColumn ? Array<NodeId>() : place_rows();
    add_nodes();
    take_attributes();
    describe();

    if (order_ == NodeOrder::kOfGraph) order.clear();
    for (NodeId u = 0; u < nodes(); ++u)
      if (order_ == NodeOrder::kOfGraph || row_of_[u] == kNoNode) order.push_back(u);
    Array<NodeId> origins = tabulate<NodeId>(context_, nodes(), [&](NodeId u) {
      return order[u] < former_ ? order[u] : former_ + row_of_[order[u]];
    });
    Graph graph(std::move(data_));
    if (!std::ranges::is_sorted(order)) graph = reordered(graph, std::move(order), context_);
    return {std::move(graph), std::move(origins), ids_.column};
  }

 private:
  [[nodiscard]] NodeId nodes() const { return static_cast<NodeId>(row_of_.size()); }
  [[nodiscard]] std::uint64_t line(NodeId row) const {
    return list_.lines.empty() ? 0 : list_.lines[row];
  }
  [[nodiscard]] std::string_view title(std::size_t column) const {
    return column < list_.titles.size() ? std::string_view(list_.titles[column]) : "";
  }
  [[nodiscard]] std::size_t titled(std::string_view wanted) const {
    for (std::size_t column = 0; column < list_.titles.size(); ++column)
      if (lowercase(title(column)) == wanted) return column;
    return kNoColumn;
  }
  [[nodiscard]] std::string called(std::size_t column) const {
    return title(column).empty() ? std::to_string(column + 1) : std::string(title(column));
  }
  [[nodiscard]] std::string_view cell(std::size_t column, NodeId row) const {
    return column == kNoColumn || row == kNoNode ? "" : list_.columns[column].text(row);
  }

  // A row's side shows in its own cell, or in the title that gave the side its prefix.
  [[nodiscard]] std::string_view prefix(std::size_t column, NodeId row) const {
    if (const std::string_view side = cell(side_column_, row); side == "0" || side == "1")
      return prefixes_[side[0] - '0'];
    for (const std::string& prefix : prefixes_)
      if (column_key(prefix) == column_key(title(column))) return prefix;
    return "";
  }
  [[nodiscard]] std::string id(const Match& match, NodeId row) const {
    return std::string(match.naming == Naming::kBareNames ? prefix(match.column, row) : "")
        .append(cell(match.column, row));
  }

  [[nodiscard]] NodeId node_of(const Match& match, NodeId row) const {
    if (match.naming == Naming::kBareNames) return index_.find(id(match, row), false);
    return index_.find(cell(match.column, row), match.naming == Naming::kLabels);
  }

  [[nodiscard]] Match match_of(std::size_t column) const {
    Match best{column};
    const auto attempt = [&](Match match) {
      std::vector<bool> seen(former_);
      for (NodeId row = 0; row < list_.rows; ++row) {
        const NodeId node = node_of(match, row);
        if (node == kNoNode) continue;
        ++(seen[node] ? match.repeats : match.known);
        seen[node] = true;
      }
      if (match.known > best.known) best = match;
    };
    attempt({column, Naming::kNames});
    if (!prefixes_[0].empty()) attempt({column, Naming::kBareNames});
    if (data_.labels) attempt({column, Naming::kLabels});
    return best;
  }

  [[nodiscard]] std::size_t best_titled() const {
    std::size_t best = 0;
    for (std::size_t column = 0; column < list_.titles.size(); ++column)
      if (rank_as_ids(title(column)) < rank_as_ids(title(best))) best = column;
    return best;
  }

  // The columns that may hold the ids: those with all of the graph's nodes, else with many.
  [[nodiscard]] std::vector<Match> candidates() const {
    std::vector<Match> matches(list_.columns.size());
    context_.run(matches.size(),
                 [&](std::size_t column, int) { matches[column] = match_of(column); });
    std::erase_if(matches, [&](const Match& match) {
      if (match.known == former_) return false;
      if (rank_as_ids(title(match.column)) != kNoColumn || list_.columns.size() == 1)
        return match.known == 0;
      return 2 * match.known <= std::min(former_, list_.rows) || 10 * match.repeats > match.known;
    });
    if (matches.empty()) return matches;
    const NodeId most = std::ranges::max(matches, {}, &Match::known).known;
    std::erase_if(matches, [&](const Match& match) {
      return most == former_ ? match.known < most : 2 * match.known <= most;
    });
    return matches;
  }

  [[nodiscard]] Match choose_ids() const {
    if (list_.chosen != kNoColumn) return match_of(list_.chosen);
    if (list_.rows == 0) return match_of(0);
    // Most tables end here, which spares looking up the cells of their other columns.
    if (const std::size_t usual = best_titled(); rank_as_ids(title(usual)) != kNoColumn)
      if (const Match match = match_of(usual); match.known == former_) return match;
    std::vector<Match> matches = candidates();
    const bool numbered = order_ == NodeOrder::kOfGraph && data_.names.are_integers();
    if (matches.empty() && numbered && list_.rows == former_) return {};
    if (matches.empty()) refuse_strangers();

    const auto rank = [&](const Match& match) { return rank_as_ids(title(match.column)); };
    std::ranges::stable_sort(matches, {}, rank);
    const Match& best = matches[0];
    for (const Match& other : std::span(matches).subspan(1))
      if (rank(other) == rank(best) && !name_the_same(best, other))
        refuse(0, "two columns could name the graph's nodes; choose with {} or {}",
               Option{"node_column", called(best.column)},
               Option{"node_column", called(other.column)});
    // As where one counts from 0 and the other from 1.
    if (numbered && best.known < former_ && best.known + best.repeats < list_.rows)
      refuse(0,
             "the column {} lacks {} of the graph's nodes, which start at {}, and has others; if "
             "it is right all the same, use {}",
             shown(called(best.column)), with_commas(former_ - best.known), data_.names[0],
             Option{"node_column", called(best.column)});
    return best;
  }

  [[nodiscard]] bool name_the_same(const Match& a, const Match& b) const {
    for (NodeId row = 0; row < list_.rows; ++row)
      if (node_of(a, row) != node_of(b, row)) return false;
    return true;
  }

  [[noreturn]] void refuse_strangers() const {
    const std::size_t likely = best_titled();
    const Message way =
        list_.columns.size() > 1 && rank_as_ids(title(likely)) == kNoColumn
            ? say("name the column with {}", Option{"node_column"})
            : say("to take {} and the rest of its column as nodes all the same, use {}",
                  shown(cell(likely, 0)), Option{"node_column", called(likely)});
    const std::string sides =
        fmt::format(", with their prefix or beside a column '{}' of 0 and 1", kSideAttribute);
    refuse(0, "no column clearly names the graph's nodes, such as {}{}; {}", shown(data_.names[0]),
           prefixes_[0].empty() ? "" : sides, way);
  }

  // Returns the nodes in the order of their rows.
  Array<NodeId> place_rows() {
    const Array<NodeId> found =
        tabulate<NodeId>(context_, list_.rows, [&](NodeId row) { return node_of(ids_, row); });
    Array<NodeId> order;
    for (NodeId row = 0; row < list_.rows; ++row) {
      if (row % kLightGrain == 0) context_.check_cancelled();
      if (cell(ids_.column, row).empty())
        refuse(line(row), "a row has no node in the column {}", shown(called(ids_.column)));
      const std::string name = id(ids_, row);
      NodeId node = found[row];
      if (node == kNoNode && ids_.naming == Naming::kLabels)
        refuse(line(row), "the table goes by labels, but no one node has the label {}",
               shown(name));
      if (node == kNoNode) node = former_ + added_.add(name);
      if (node >= kMaxNodes) refuse(line(row), "a graph has at most {} nodes", kMaxNodes);
      if (node == nodes()) row_of_.push_back(kNoNode);
      if (row_of_[node] == kNoNode) {
        row_of_[node] = row;
        order.push_back(node);
        continue;
      }
      for (const Names& column : list_.columns)
        if (column.text(row) != column.text(row_of_[node]))
          refuse(line(row), "the node {} has a second row, with {} where the first has {}",
                 shown(name), shown(column.text(row)), shown(column.text(row_of_[node])));
    }
    return order;
  }

  // For each node its own text if it has one, and else what `former` has for it.
  template <class Own>
  [[nodiscard]] Names merged(const Own& own, const Names* former) const {
    const auto add = [&](NodeId u, Text& text) {
      const std::string_view value = own(u);
      if (value.empty() && former != nullptr && u < former_) return text.add((*former)[u]);
      text.add(value);
    };
    const Names texts = format_names(nodes(), add, context_);
    return make_names(nodes(), [&](NodeId u) { return texts.text(u); }, context_);
  }

  void add_nodes() {
    if (nodes() == former_) return;
    const auto extend = [&](Adjacency& rows) {
      rows.offsets.resize(nodes() + std::size_t{1}, rows.entries());
    };
    extend(data_.adjacency);
    if (data_.arcs) extend(*data_.arcs);
    if (!data_.loops.empty()) data_.loops.resize(nodes(), 0);
    for (Array<double>& weights : data_.node_weights) weights.resize(nodes(), 1);
    data_.names =
        merged([&](NodeId u) { return u < former_ ? "" : added_[u - former_]; }, &data_.names);
    const auto nothing = [](NodeId) { return ""; };
    if (data_.labels) data_.labels = merged(nothing, &*data_.labels);
    for (NodeAttribute& attribute : data_.attributes)
      attribute.values = attribute.name == kSideAttribute
                             ? merged(sides_of_added(attribute.values), &attribute.values)
                             : merged(nothing, &attribute.values);
  }

  // An added node's side shows in its prefix, or in that all the other rows are of one side.
  [[nodiscard]] std::function<std::string_view(NodeId)> sides_of_added(const Names& sides) const {
    std::array<bool, 2> listed{};
    for (NodeId u = 0; u < former_; ++u) listed[sides[u] == "1" ? 1 : 0] |= row_of_[u] != kNoNode;
    return [this, listed](NodeId u) {
      if (u < former_) return "";
      for (const int side : {0, 1})
        if (prefixes_[0].empty() ? listed[side] && !listed[1 - side]
                                 : added_[u - former_].starts_with(prefixes_[side]))
          return side == 0 ? "0" : "1";
      return "";
    };
  }

  void take_attributes() {
    std::size_t labels = titled("label");
    if (labels == kNoColumn) labels = titled("name");
    if (ids_.column == kNoColumn && list_.titles.empty() && list_.columns.size() == 1) labels = 0;
    for (std::size_t column = 0; column < list_.columns.size(); ++column) {
      if (column == ids_.column || says_nothing(column)) continue;
      const auto own = [&](NodeId u) { return cell(column, row_of_[u]); };
      if (column == labels) {
        data_.labels = merged(own, data_.labels ? &*data_.labels : nullptr);
        taken_.emplace_back("label");
        if (lowercase(title(column)) != "name") continue;
      }
      std::string name = title(column).empty() ? "column" + called(column) : called(column);
      while (std::ranges::count(taken_, name) > 0) name += '_';
      if (column == side_column_) check_sides(name = kSideAttribute);
      auto old = std::ranges::find(data_.attributes, name, &NodeAttribute::name);
      const Names values = merged(own, old == data_.attributes.end() ? nullptr : &old->values);
      if (old == data_.attributes.end()) old = data_.attributes.emplace(old);
      *old = {name, type_of(values, nodes()), values};
      taken_.push_back(name);
    }
  }

  // Such as an empty column, a copy of the ids, or the row numbers that R and pandas write.
  [[nodiscard]] bool says_nothing(std::size_t column) const {
    const auto all = [&](const auto& holds) {
      for (NodeId row = 0; row < list_.rows; ++row)
        if (!holds(cell(column, row), row)) return false;
      return true;
    };
    return all([](std::string_view text, NodeId) { return text.empty(); }) ||
           (lowercase(title(column)) == "label" &&
            all([&](std::string_view text, NodeId row) { return text == id(ids_, row); })) ||
           (!list_.titles.empty() && title(column).empty() &&
            all([](std::string_view text, NodeId) { return is_plain_integer(text); }));
  }

  void check_sides(std::string_view name) const {
    const auto sides = std::ranges::find(data_.attributes, name, &NodeAttribute::name);
    for (NodeId u = 0; sides != data_.attributes.end() && u < former_; ++u)
      if (const std::string_view side = cell(side_column_, row_of_[u]);
          !side.empty() && !sides->values[u].empty() && side != sides->values[u])
        refuse(line(row_of_[u]),
               "the node {} is on side {} in the graph, but on {} here; sources are on side 0",
               shown(data_.names[u]), sides->values[u], shown(side));
  }

  void describe() {
    std::string note =
        ids_.column == kNoColumn ? "The rows of the table of nodes are taken in node order"
        : list_.columns.size() == 1
            ? "The list of nodes has " + counted(list_.rows, "row")
            : "The table of nodes names them in its column " + shown(called(ids_.column));
    if (!taken_.empty()) note += "; it gives them " + shown(taken_);
    data_.notes.emplace_back(note + '.');
    if (nodes() > former_)
      data_.notes.push_back(fmt::format("Added from it: {} without an edge, such as {}{}.",
                                        counted(nodes() - former_, "node"), shown(added_[0]),
                                        data_.node_weights.empty() ? "" : ", of weight 1"));
    if (const NodeId missing = std::ranges::count(row_of_, kNoNode); missing > 0)
      data_.notes.push_back(
          fmt::format("Not in it: {} of the graph, such as {}.", counted(missing, "node"),
                      shown(data_.names[std::ranges::find(row_of_, kNoNode) - row_of_.begin()])));
  }

  NodeId former_;
  GraphData data_;
  const NodeIndex& index_;
  const NodeList& list_;
  NodeOrder order_;
  const Context& context_;
  Prefixes prefixes_;
  std::size_t side_column_;
  std::vector<NodeId> row_of_;  // For each node, the added ones last; kNoNode without a row.
  Match ids_;
  NameTable added_;
  std::vector<std::string> taken_;
};

}  // namespace

void NodeIndex::Table::add(std::string_view text, NodeId node) {
  const NodeId number = texts.add(text);
  if (number < nodes.size()) nodes[number] = kNoNode;
  if (number == nodes.size()) nodes.push_back(node);
}

NodeIndex::NodeIndex(const Graph& graph, const Context& context) {
  for (NodeId u = 0; u < graph.nodes(); ++u) {
    if (u % kLightGrain == 0) context.check_cancelled();
    names_.add(graph.names()[u], u);
    if (graph.data().labels) labels_.add(graph.label(u), u);
  }
}

std::size_t rank_as_ids(std::string_view title) {
  if (title.find(":ID") != title.npos) return 0;  // Neo4j's.
  const std::vector<std::string_view> keys = split_words(kNodeKeys);
  const auto found = std::ranges::find(keys, column_key(title));
  return found == keys.end() ? kNoColumn : found - keys.begin();
}

Joined join_nodes(Graph graph, const NodeIndex& index, const NodeList& list, NodeOrder order,
                  const Context& context) {
  return Joiner(std::move(graph), index, list, order, context).join();
}

}  // namespace cutset::io
