#include "score/summary.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/say.hpp"
#include "base/wording.hpp"
#include "cutset/mincut.hpp"

namespace cutset {
namespace {

constexpr std::size_t kMostShown = 20;

PartId smaller_part(const MinimumCut& result) { return result.sizes[1] <= result.sizes[0]; }

std::string list_smaller_side(const Graph& graph, const MinimumCut& result) {
  const PartId part = smaller_part(result);
  std::string list;
  auto next = result.labels.begin();
  for (NodeId listed = 0; listed < result.sizes[part]; ++listed, ++next) {
    next = std::find(next, result.labels.end(), part);
    list += (listed == 0 ? "" : ", ") + graph.label(next - result.labels.begin());
  }
  return list;
}

void describe_trials(const MinimumCut& result, Summary& summary) {
  summary.facts.emplace_back("trials", result.trials);
  summary.facts.emplace_back("hits", result.hits);
  if (result.trials == 0) return;
  summary.figures.push_back({"trials", with_commas(result.trials), "independent random runs"});
  summary.figures.push_back(
      {"hits", with_commas(result.hits), "trials that found a cut this light"});
}

void describe_edges(const Graph& graph, const MinimumCut& result, Summary& summary) {
  List edges;
  Summary::Table table{{"from part 0", "to part 1", "weight"}};
  for (const auto& [source, target, weight] : result.cut_edges) {
    edges.emplace_back(Record{
        {"source", graph.names()[source]}, {"target", graph.names()[target]}, {"weight", weight}});
    if (table.rows.size() < kMostShown)
      table.rows.push_back({graph.label(source), graph.label(target), rounded(weight)});
  }
  summary.facts.emplace_back("cut_edges", std::move(edges));
  if (result.cut_edges.size() > kMostShown)
    table.note = fmt::format("These are the first {} edges of the cut; the JSON lists them all.",
                             kMostShown);
  if (!table.rows.empty()) summary.tables.push_back(std::move(table));
}

void describe_sides(const Graph& graph, const MinimumCut& result, Summary& summary) {
  const NodeId size = result.sizes[smaller_part(result)];
  if (size == 1 && graph.nodes() > 2) {
    summary.notes.emplace_back(
        fmt::format("The cut only splits off one node, {}, as minimum cuts often do. For two "
                    "sizeable sides, use bisect.",
                    list_smaller_side(graph, result)));
  } else if (size <= kMostShown) {
    summary.notes.emplace_back(
        fmt::format("Part {} is {}.", smaller_part(result), list_smaller_side(graph, result)));
  }
  if (result.cut_edges.empty())
    summary.notes.push_back(
        say("The graph is not connected, so its largest component comes apart from the rest at no "
            "cost. {} cuts that component itself.",
            flag("largest_component")));
}

}  // namespace

Summary summarize(const Graph& graph, const MinimumCut& result) {
  Summary summary = summarize_partition(result);
  summary.headline = fmt::format("{} weighs {}: {} between {}",
                                 result.trials > 0 ? "The lightest cut found" : "The minimum cut",
                                 rounded(result.scores.cut),
                                 counted(result.cut_edges.size(), "edge"), summary.headline);
  summary.facts.emplace_back("method", name_of(result.method));
  if (result.method != MincutMethod::kExact) describe_trials(result, summary);
  describe_edges(graph, result, summary);
  describe_sides(graph, result, summary);
  return summary;
}

}  // namespace cutset
