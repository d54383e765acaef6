#include <algorithm>

#include "base/parallel.hpp"
#include "base/wording.hpp"
#include "io/formats/formats.hpp"
#include "io/nodes/make_names.hpp"
#include "io/nodes/name_table.hpp"
#include "io/text/scanner.hpp"

namespace cutset::io {
namespace {

// A matrix that was computed in floating point is symmetric only up to rounding.
void undirect_if_rounded(GraphData& data, const Context& context) {
  constexpr double kRounding = 1e-6;
  Adjacency& sums = data.adjacency;
  // With as many entries as A + Aᵀ, A has the same ones.
  if (!data.arcs || !data.arcs->weighted() || data.arcs->entries() != sums.entries()) return;
  Array<double>& weights = data.arcs->weights;
  const auto mean = [&](EdgeId i) { return (sums.weighted() ? sums.weights[i] : 1) / 2; };
  const auto is_off = [&](EdgeId i) {
    return 2 * std::abs(weights[i] - mean(i)) > kRounding * weights[i];
  };
  if (sum_over<EdgeId>(context, weights.size(), is_off) > 0) return;
  for_each_index(context, weights.size(), [&](EdgeId i) { weights[i] = mean(i); });
  sums.weights = std::move(weights);
  data.arcs.reset();
  undirect_weightless(data);
  data.notes.emplace_back("The matrix is symmetric but for rounding, so it is undirected.");
}

}  // namespace

GraphData Reading::finish(GraphData data, NodeId nodes, Records records, Listing listing) const {
  assemble(data, nodes, std::move(records), listing, build_options(), context);
  if (listing == Listing::kMatrix && !options.directed) undirect_if_rounded(data, context);
  return data;
}

bool Reading::is_weight(std::string_view attribute) const {
  return attribute.size() == weight_name().size() &&
         lowercase(attribute) == lowercase(weight_name());
}

void Reading::skip_lines() const {
  while (input.line() <= options.skip && input.next_line()) context.check_cancelled();
}

void Reading::require_weight(bool found) const {
  if (!found && !options.weight.empty())
    refuse(0, "the edges have no attribute {} for {}", shown(options.weight), Option{"weight"});
}

void Reading::check_unlisted(NodeId nodes, EdgeId mentions, std::uint64_t line) const {
  if (nodes > mentions + input.limits().unlisted_nodes)
    refuse(line, "the header declares {}, but at most {} may be without any line in the file",
           counted(nodes, "node"), with_commas(input.limits().unlisted_nodes));
}

NodeId parse_node_count(std::string_view word, std::uint64_t line) {
  const std::uint64_t nodes = parse_count(word, "the number of nodes", line);
  if (nodes > kMaxNodes)
    refuse(line, "{} are more than the limit of {}", counted(nodes, "node"),
           with_commas(kMaxNodes));
  return static_cast<NodeId>(nodes);
}

std::vector<std::string_view> next_words(Input& input, char comment) {
  while (const std::optional<std::string_view> line = input.next_line()) {
    const std::string_view text = trimmed(*line);
    if (!text.empty() && text[0] != comment) return split_words(text);
  }
  return {};
}

void name_by_labels(GraphData& data, NodeId nodes, const Context& context) {
  if (!data.labels) return;
  NameTable names;
  for (NodeId u = 0; u < nodes; ++u) {
    const std::string label = (*data.labels)[u];
    if (names.add(label.empty() ? data.names[u] : label) != u) return;
  }
  data.names = make_names(nodes, [&](NodeId u) { return names[u]; }, context);
  data.labels.reset();
}

void check_record_count(const Records& records, EdgeId declared, std::uint64_t header_line,
                        const Input& input) {
  const EdgeId found = count_records(records);
  if (found < declared)
    refuse(input.line() - 1, "the file ends after {} of the {} that line {} declares",
           with_commas(found), counted(declared, "entry", "entries"), header_line);
  EdgeId left = declared;
  for (const RecordBlock& block : records) {
    if (left < block.size())
      refuse(block.lines[left], "line {} declares {}, but the file has {}", header_line,
             counted(declared, "entry", "entries"), with_commas(found));
    left -= block.size();
  }
}

}  // namespace cutset::io
