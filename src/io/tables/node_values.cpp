#include "io/tables/node_values.hpp"

#include <unordered_set>

namespace cutset::io {

Labelling to_labelling(const NodeValues& values) {
  // NumPy writes the part 1 as 1.000000000000000000e+00.
  std::vector<PartId> parts;
  std::unordered_set<PartId> seen;
  for (NodeId i = 0; i < values.texts.size(); ++i) {
    const double number = to_number(values.texts[i]).value_or(0.5);
    const bool whole =
        std::abs(number) <= std::numeric_limits<PartId>::max() && number == std::floor(number);
    if (!whole || !seen.insert(static_cast<PartId>(number)).second) break;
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

Labelling labels_from_attribute(const GraphData& other, const Graph& graph,
                                const ReadOptions& options, bool partial) {
  SampleRow header;
  for (const NodeAttribute& attribute : other.attributes) header.cells.push_back(attribute.name);
  const std::size_t column =
      find_column(header, options.part_column.empty() ? std::string(kParts.keys)
                                                      : column_key(options.part_column));
  if (column == kNoColumn)
    refuse(0, "the nodes have no attribute {}{}",
           shown(options.part_column.empty() ? "part" : options.part_column),
           header.cells.empty()
               ? ""
               : fmt::format("; choose among {} with --part-column", shown(header.cells)));
  NodeValues values{graph, kParts, partial};
  NodeFinder nodes(graph, false);
  for (NodeId u = 0; u < other.adjacency.nodes(); ++u)
    values.take(nodes.find(other.names[u]), other.names[u], other.attributes[column].values[u], 0);
  values.check_complete(0);
  return to_labelling(values);
}

}  // namespace cutset::io
