#include "io/tables/node_values.hpp"

#include <unordered_map>

#include "io/tables/numbers.hpp"

namespace cutset::io {

Labelling to_labelling(const NodeValues& values) {
  // NumPy writes the part 1 as 1.000000000000000000e+00.
  std::vector<PartId> parts;
  std::unordered_map<PartId, std::string_view> digits;  // 7.0 is 7, but 007 is another label.
  for (NodeId i = 0; i < values.texts.size(); ++i) {
    const double number = to_number(values.texts[i]).value_or(0.5);
    const bool whole =
        std::abs(number) <= std::numeric_limits<PartId>::max() && number == std::floor(number);
    const std::string_view own = values.texts[i].substr(0, values.texts[i].find('.'));
    if (!whole || digits.emplace(static_cast<PartId>(number), own).first->second != own) break;
    parts.push_back(static_cast<PartId>(number));
  }
  Labelling result{.unknown = values.unknown};
  if (parts.size() < values.texts.size()) {
    parts.clear();
    for (NodeId i = 0; i < values.texts.size(); ++i) {
      parts.push_back(static_cast<PartId>(i));
      result.names.emplace_back(values.texts[i]);
    }
  }
  for (const NodeId text : values.text_of) {
    result.labels.push_back(text == kNoNode ? -1 : parts[text]);
    result.missing += text == kNoNode;
  }
  return result;
}

Array<double> to_weights(const NodeValues& values, Decimal decimal) {
  TableNumbers numbers(values.delimiter, decimal);
  for (NodeId i = 0; i < values.texts.size(); ++i) numbers.observe(values.texts[i]);
  std::vector<double> distinct;
  for (NodeId i = 0; i < values.texts.size(); ++i) {
    const std::uint64_t line = values.first_lines[i];
    const double weight = numbers.parse(values.texts[i], line);
    if (weight < 0) refuse(line, "the node weight {} is negative", weight);
    distinct.push_back(checked_weight(weight, false, line));
  }
  Array<double> weights;
  for (const NodeId text : values.text_of) weights.push_back(distinct[text]);
  return weights;
}

NodeValues values_of_attribute(const GraphData& other, const Graph& graph, const ValueKind& kind,
                               std::string_view name, bool partial) {
  SampleRow header;
  for (const NodeAttribute& attribute : other.attributes) header.cells.push_back(attribute.name);
  const std::size_t column =
      find_column(header, name.empty() ? std::string(kind.keys) : column_key(name));
  if (column == kNoColumn)
    refuse(
        0, "the nodes have no attribute {}{}", shown(name.empty() ? kind.noun : name),
        header.cells.empty() ? "" : fmt::format(", only {}; {}", shown(header.cells), kind.advice));
  NodeValues values{graph, kind, partial};
  NodeFinder nodes(graph, false);
  for (NodeId u = 0; u < other.adjacency.nodes(); ++u)
    values.take(nodes.find(other.names[u]), other.names[u], other.attributes[column].values[u], 0);
  values.check_complete(0);
  return values;
}

}  // namespace cutset::io
