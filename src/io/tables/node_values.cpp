#include "io/tables/node_values.hpp"

#include <algorithm>
#include <unordered_map>

#include "base/parallel.hpp"
#include "base/wording.hpp"
#include "io/nodes/make_names.hpp"
#include "io/nodes/node_finder.hpp"
#include "io/text/relay.hpp"

namespace cutset::io {
namespace {

// The labels as numbers, or none unless all are whole. NumPy writes 1 as 1.000000000000000000e+00.
std::vector<PartId> as_numbers(const NameTable& labels) {
  std::vector<PartId> parts;
  std::unordered_map<PartId, std::string_view> digits;  // 7.0 is 7, but 007 is another label.
  for (NodeId i = 0; i < labels.size(); ++i) {
    const double number = to_number(labels[i]).value_or(0.5);
    const bool whole =
        std::abs(number) <= std::numeric_limits<PartId>::max() && number == std::floor(number);
    const std::string_view own = labels[i].substr(0, labels[i].find('.'));
    if (!whole || digits.emplace(static_cast<PartId>(number), own).first->second != own) return {};
    parts.push_back(static_cast<PartId>(number));
  }
  return parts;
}

}  // namespace

void ValueRows::add(std::string_view value, std::uint64_t line) {
  lines.add(values.size(), line);
  values.push_back(value.empty() ? kNoNode : texts.add(value));
  if (texts.size() > first_lines.size()) first_lines.push_back(line);
}

NodeValues::NodeValues(const Wanted& wanted, const Context& context)
    : wanted_(wanted),
      context_(context),
      text_of_(tabulate<NodeId>(context, wanted.graph.nodes(), [](NodeId) { return kNoNode; })) {}

std::string_view NodeValues::text(NodeId number) const {
  const Block& block = std::partition_point(blocks_.begin(), blocks_.end(), [&](const Block& each) {
    return each.first_text <= number;
  })[-1];
  return block.texts[number - block.first_text];
}

bool NodeValues::is_needed(NodeId node) const {
  return wanted_.needed.empty() ||
         std::binary_search(wanted_.needed.begin(), wanted_.needed.end(), node);
}

void NodeValues::take_row(const ValueRows& rows, std::size_t row) {
  const NodeId node = rows.nodes[row];
  const std::string_view noun = wanted_.kind.noun;
  if (node == kNoNode) {
    if (!wanted_.partial)
      refuse(rows.lines[row], "the graph has no node {}", shown(rows.names[row]));
    ++unknown_;
  } else if (rows.values[row] == kNoNode) {
    if (!wanted_.partial && is_needed(node))
      refuse(rows.lines[row], "the node {} has no {}", shown(wanted_.graph.names()[node]), noun);
  } else {
    const NodeId own = texts_ + rows.values[row];
    const NodeId earlier = std::exchange(text_of_[node], own);
    if (earlier != kNoNode && text(earlier) != text(own))
      refuse(rows.lines[row], "the node {} has the {} {} here, but {} above",
             shown(rows.names[row]), noun, shown(text(own)), shown(text(earlier)));
  }
}

void NodeValues::take(ValueRows rows) {
  const NodeId texts = rows.texts.size();
  if (texts_ > kMaxNodes) refuse(0, "there are more values than the limit of {}", kMaxNodes);
  blocks_.push_back({texts_, std::move(rows.texts), std::move(rows.first_lines)});
  for (std::size_t row = 0; row < rows.nodes.size(); ++row) take_row(rows, row);
  for (std::size_t row = rows.nodes.size(); row < rows.values.size(); ++row) {
    if (listed_ == text_of_.size())
      refuse(rows.lines[row], "the file has one {} a line, but more lines than the graph's {}",
             wanted_.kind.noun, counted(listed_, "node"));
    text_of_[listed_++] = rows.values[row] == kNoNode ? kNoNode : texts_ + rows.values[row];
  }
  texts_ += texts;
}

NodeId NodeValues::count_missing() const {
  return sum_over<NodeId>(context_, NodeId(text_of_.size()),
                          [&](NodeId u) { return text_of_[u] == kNoNode && is_needed(u); });
}

void NodeValues::finish(std::uint64_t last_line) {
  // A list of another length than that of the needed nodes is one of all nodes.
  const bool short_list = listed_ > 0 && listed_ < text_of_.size();
  if (short_list && listed_ == wanted_.needed.size()) {
    for (NodeId i = listed_; i-- > 0;)
      text_of_[wanted_.needed[i]] = std::exchange(text_of_[i], kNoNode);
  } else if (short_list) {
    wanted_.needed = {};
  }
  const NodeId missing = count_missing();
  if (wanted_.partial || missing == 0) return;
  NodeId first = 0;
  while (text_of_[first] != kNoNode || !is_needed(first)) ++first;
  refuse(last_line, "the file ends without a {} for the node {}{}", wanted_.kind.noun,
         shown(wanted_.graph.names()[first]),
         missing > 1 ? " and " + counted(missing - 1, "other") : "");
}

Labelling NodeValues::to_labelling() const {
  NameTable labels;
  std::vector<NodeId> label_of;
  for (const Block& block : blocks_)
    for (NodeId i = 0; i < block.texts.size(); ++i) label_of.push_back(labels.add(block.texts[i]));
  const std::vector<PartId> numbers = as_numbers(labels);
  Labelling result{std::vector<PartId>(text_of_.size()), {}, count_missing(), unknown_};
  if (!numbers.empty()) result.highest = std::ranges::max(numbers);
  for (NodeId i = 0; numbers.empty() && i < labels.size(); ++i)
    result.names.emplace_back(labels[i]);
  for_each_index(context_, text_of_.size(), [&](std::size_t u) {
    result.labels[u] = text_of_[u] == kNoNode ? -1
                       : numbers.empty()      ? static_cast<PartId>(label_of[text_of_[u]])
                                              : numbers[label_of[text_of_[u]]];
  });
  return result;
}

Array<double> NodeValues::to_weights(TableNumbers numbers) const {
  for (const Block& block : blocks_)
    for (NodeId i = 0; i < block.texts.size(); ++i) numbers.observe(block.texts[i]);
  Array<double> values(texts_);
  for_runs(context_, blocks_.size(), 1, [&](std::size_t index, std::size_t, int) {
    const auto& [first, texts, lines] = blocks_[index];
    for (NodeId i = 0; i < texts.size(); ++i) {
      const double weight = numbers.parse(texts[i], lines[i]);
      if (weight < 0) refuse(lines[i], "the node weight {} is negative", weight);
      values[first + i] = checked_weight(weight, BuildOptions{}, lines[i]);
    }
  });
  return tabulate<double>(context_, text_of_.size(),
                          [&](std::size_t u) { return values[text_of_[u]]; });
}

NodeValues values_of_attribute(const GraphData& other, std::string_view name, const Wanted& wanted,
                               const Context& context) {
  const ValueKind& kind = wanted.kind;
  SampleRow header;
  for (const NodeAttribute& attribute : other.attributes) header.cells.push_back(attribute.name);
  std::size_t column = std::ranges::find(header.cells, name) - header.cells.begin();
  if (name.empty() || column == header.cells.size())
    column = find_column(header, name.empty() ? std::string(kind.keys) : column_key(name));
  if (column == kNoColumn)
    refuse(0, "the nodes have no attribute {}{}", shown(name.empty() ? kind.noun : name),
           header.cells.empty() ? ""
                                : say(", only {}{}", shown(header.cells),
                                      name.empty() ? say("; {}", kind.advice) : ""));
  const NodeId nodes = other.adjacency.nodes();
  const Names names =
      format_names(nodes, [&](NodeId u, Text& text) { text.add(other.names[u]); }, context);
  ValueRows rows;
  for (NodeId u = 0; u < nodes; ++u) {
    rows.names.push_back(names.text(u));
    rows.add(other.attributes[column].values[u], 0);
  }
  rows.nodes = NodeFinder(wanted.graph, false).find(rows.names, 0, context);
  NodeValues values(wanted, context);
  values.take(std::move(rows));
  values.finish(0);
  return values;
}

}  // namespace cutset::io
