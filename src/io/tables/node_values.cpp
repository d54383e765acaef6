#include "io/tables/node_values.hpp"

#include <algorithm>
#include <atomic>
#include <unordered_map>

#include "base/containers.hpp"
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
      text_of_(filled(context, wanted.graph.nodes(), kNoNode)) {}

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

void NodeValues::check(ValueRows& rows) const {
  const std::vector<std::string_view> names = std::exchange(rows.names, {});
  for (std::size_t row = 0; row < rows.nodes.size() && !wanted_.partial; ++row) {
    const NodeId node = rows.nodes[row];
    if (node != kNoNode && (rows.values[row] != kNoNode || !is_needed(node))) continue;
    rows.nodes.resize(row);
    rows.values.resize(row);
    if (node == kNoNode) refuse(rows.lines[row], "the graph has no node {}", shown(names[row]));
    refuse(rows.lines[row], "the node {} has no {}", shown(wanted_.graph.names()[node]),
           wanted_.kind.noun);
  }
}

void NodeValues::take(ValueRows rows) {
  if (texts_ > kMaxNodes) refuse(0, "there are more values than the limit of {}", kMaxNodes);
  const std::size_t listed = rows.values.size() - rows.nodes.size();
  if (listed_ + listed > text_of_.size())
    refuse(rows.lines[text_of_.size() - listed_],
           "the file has one {} a line, but more lines than the graph's {}", wanted_.kind.noun,
           counted(text_of_.size(), "node"));
  const Block& block = blocks_.emplace_back(Block{std::move(rows), texts_, listed_});
  texts_ += block.texts.size();
  listed_ += listed;
}

void NodeValues::place() {
  const auto for_values = [](const Block& block, const auto& use) {
    for (NodeId row = 0; row < block.values.size(); ++row) {
      const NodeId node = block.nodes.empty() ? block.first_listed + row : block.nodes[row];
      if (node != kNoNode && block.values[row] != kNoNode)
        use(row, node, block.first_text + block.values[row]);
    }
  };
  const auto place_block = [&](std::size_t index) {
    std::uint64_t placed = 0;
    for_values(blocks_[index], [&](NodeId /*row*/, NodeId node, NodeId own) {
      std::atomic_ref(text_of_[node]).store(own, std::memory_order_relaxed);
      ++placed;
    });
    return placed;
  };
  const auto count_unknown = [&](std::size_t i) {
    return std::ranges::count(blocks_[i].nodes, kNoNode);
  };
  const auto has_value = [&](std::size_t u) { return text_of_[u] != kNoNode; };
  unknown_ = sum_over<std::uint64_t>(context_, blocks_.size(), count_unknown, 1);
  const auto placed = sum_over<std::uint64_t>(context_, blocks_.size(), place_block, 1);
  if (placed == sum_over<NodeId>(context_, text_of_.size(), has_value)) return;

  // Some node has several rows, which must agree.
  std::ranges::fill(text_of_, kNoNode);
  for (const Block& block : blocks_) {
    for_values(block, [&](NodeId row, NodeId node, NodeId own) {
      const NodeId earlier = std::exchange(text_of_[node], own);
      if (earlier != kNoNode && text(earlier) != text(own))
        refuse(block.lines[row], "the node {} has the {} {} here, but {} above",
               shown(wanted_.graph.names()[node]), wanted_.kind.noun, shown(text(own)),
               shown(text(earlier)));
    });
  }
}

NodeId NodeValues::count_missing() const {
  return sum_over<NodeId>(context_, NodeId(text_of_.size()),
                          [&](NodeId u) { return text_of_[u] == kNoNode && is_needed(u); });
}

void NodeValues::finish(std::uint64_t last_line) {
  place();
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

// Plain integers need no table to tell which texts are the same label.
std::optional<Array<PartId>> NodeValues::plain_numbers() const {
  Array<PartId> numbers(texts_);
  const auto has_others = [&](std::size_t index) {
    const Block& block = blocks_[index];
    for (NodeId i = 0; i < block.texts.size(); ++i) {
      constexpr std::int64_t kLargest = std::numeric_limits<PartId>::max();
      const std::optional<std::int64_t> number = plain_integer(block.texts[i]);
      if (!number || *number > kLargest || *number < -kLargest) return true;
      numbers[block.first_text + i] = static_cast<PartId>(*number);
    }
    return false;
  };
  if (sum_over<std::size_t>(context_, blocks_.size(), has_others, 1) > 0) return {};
  return numbers;
}

Labelling NodeValues::to_labelling() const {
  Labelling result{.missing = count_missing(), .unknown = unknown_};
  std::optional<Array<PartId>> label_of = plain_numbers();
  if (!label_of) {
    NameTable labels;
    label_of.emplace();
    for (const Block& block : blocks_)
      for (NodeId i = 0; i < block.texts.size(); ++i)
        label_of->push_back(static_cast<PartId>(labels.add(block.texts[i])));
    if (const std::vector<PartId> numbers = as_numbers(labels); !numbers.empty()) {
      for (PartId& label : *label_of) label = numbers[label];
    } else {
      for (NodeId i = 0; i < labels.size(); ++i) result.names.emplace_back(labels[i]);
    }
  }
  if (result.names.empty() && texts_ > 0) result.highest = std::ranges::max(*label_of);
  result.labels = make_vector<PartId>(context_, text_of_.size(), [&](std::size_t u) {
    return text_of_[u] == kNoNode ? -1 : (*label_of)[text_of_[u]];
  });
  return result;
}

Array<double> NodeValues::to_weights(TableNumbers numbers) const {
  for (const Block& block : blocks_)
    for (NodeId i = 0; i < block.texts.size(); ++i) numbers.observe(block.texts[i]);
  Array<double> values(texts_);
  for_runs(context_, blocks_.size(), 1, [&](std::size_t index, std::size_t /*end*/) {
    const Block& block = blocks_[index];
    for (NodeId i = 0; i < block.texts.size(); ++i) {
      const std::uint64_t line = block.first_lines[i];
      const double weight = numbers.parse(block.texts[i], line);
      if (weight < 0) refuse(line, "the node weight {} is negative", weight);
      values[block.first_text + i] = checked_weight(weight, BuildOptions{}, line);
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
  values.check(rows);
  values.take(std::move(rows));
  values.finish(0);
  return values;
}

}  // namespace cutset::io
