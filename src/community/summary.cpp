#include "score/summary.hpp"

#include <fmt/format.h>

#include "base/wording.hpp"
#include "cutset/communities.hpp"
#include "graph/grouping.hpp"
#include "score/leaders.hpp"
#include "score/scoring.hpp"

namespace cutset {
namespace {

constexpr std::size_t kCommunitiesShown = 10;
constexpr std::size_t kMembersShown = 3;

void add_largest(const Graph& graph, const Communities& result, Summary& summary,
                 const Context& context) {
  const Array<NodeId> labels = tabulate<NodeId>(
      context, graph.nodes(), [&](NodeId u) { return result.place(result.labels[u]); });
  const auto count = static_cast<NodeId>(result.parts);
  const Array<double> conductance = conductances(graph, labels, count, context);
  const Grouping members = group_by(labels, count, context);
  const Array<NodeId> all = tabulate<NodeId>(context, count, [](NodeId part) { return part; });
  const std::vector<NodeId> largest =
      highest(all, kCommunitiesShown, [&](NodeId part) { return result.sizes[part]; });
  std::vector<std::vector<NodeId>> leaders(largest.size());
  context.run(largest.size(), [&](std::size_t rank, int) {
    leaders[rank] = best_connected(graph, members[largest[rank]], labels, kMembersShown);
  });

  Summary::Table table{{"community", "size", "conductance", "best-connected members"}};
  List facts;
  for (std::size_t rank = 0; rank < largest.size(); ++rank) {
    const NodeId part = largest[rank];
    std::vector<std::string> names;
    std::vector<std::string> shown;
    for (const NodeId u : leaders[rank]) {
      names.push_back(graph.names()[u]);
      shown.push_back(graph.label(u));
    }
    table.rows.push_back({std::to_string(result.number(part)), with_commas(result.sizes[part]),
                          fmt::format("{:.3g}", conductance[part]),
                          fmt::format("{}", fmt::join(shown, ", "))});
    facts.emplace_back(Record{{"part", result.number(part)},
                              {"size", result.sizes[part]},
                              {"conductance", conductance[part]},
                              {"best_connected", names}});
  }
  summary.facts.emplace_back("largest", std::move(facts));
  table.lists_parts = true;
  if (count > kCommunitiesShown)
    table.note = fmt::format("These are the {} largest communities; -o writes each node's.",
                             kCommunitiesShown);
  if (count > 0) summary.tables.push_back(std::move(table));
}

void add_scan(const Communities& result, Summary& summary) {
  Summary::Table table{{"resolution", "communities", "modularity", "agreement", "stable range"}};
  List facts;
  bool any_stable = false;
  for (const ScanRow& row : result.scan) {
    const bool stable = row.stable_range >= 0;
    any_stable = any_stable || stable;
    table.rows.push_back({rounded(row.resolution), with_commas(row.parts),
                          fmt::format("{:.4f}", row.modularity),
                          fmt::format("{:.2f}", row.agreement),
                          stable ? std::string(1, static_cast<char>('A' + row.stable_range)) : ""});
    facts.emplace_back(Record{{"resolution", row.resolution},
                              {"parts", row.parts},
                              {"modularity", row.modularity},
                              {"agreement", row.agreement},
                              {"stable", stable},
                              {"stable_range", row.stable_range}});
  }
  summary.facts.emplace_back("scan", std::move(facts));
  summary.tables.push_back(std::move(table));
  summary.notes.emplace_back(
      "Every modularity here is measured at resolution 1. An agreement of 1 means that every seed "
      "found the same communities. Rows with one letter have nearly the same communities.");
  summary.notes.emplace_back(
      any_stable ? fmt::format("The answer is for resolution {}, in the longest stable range.",
                               rounded(result.resolution))
                 : "No range is stable, so the answer is for resolution 1.");
}

void add_significance(const Significance& test, Summary& summary) {
  summary.facts.emplace_back("significance", Record{{"samples", test.samples},
                                                    {"modularity", test.modularity},
                                                    {"random_mean", test.random_mean},
                                                    {"random_deviation", test.random_deviation},
                                                    {"z_score", test.z_score},
                                                    {"p_value", test.p_value},
                                                    {"significant", test.significant},
                                                    {"weights_evened", test.weights_evened}});
  summary.notes.emplace_back(fmt::format(
      "{} {} quick search reaches modularity {:.3f} here, and {:.3f} ± {:.2g} in {} random graphs "
      "with the same degrees (z = {:.3g}, p = {:.2g}).",
      test.significant ? "The structure beats chance."
                       : "The structure does not beat chance: such communities arise from the "
                         "degrees alone.",
      test.weights_evened ? "With the weights evened out, a" : "A", test.modularity,
      test.random_mean, test.random_deviation, test.samples, test.z_score, test.p_value));
}

void add_chains(const Communities& result, Summary& summary) {
  summary.facts.emplace_back("chains", result.chains);
  const auto pieces = std::count_if(result.chains.begin(), result.chains.end(),
                                    [](const auto& chain) { return chain.size() > 1; });
  summary.notes.emplace_back(pieces == 0 ? "No community was above the size limit."
                                         : counted(pieces, "community", "communities") +
                                               " came from splitting those above the size limit.");
}

}  // namespace

Summary summarize(const Graph& graph, const Communities& result, const Execution& execution) {
  Summary summary = summarize_partition(result, "community", "communities");
  // Balance and the cuts that reward it say little of communities; --json has them all.
  std::erase_if(summary.figures, [](const Summary::Figure& figure) {
    return figure.name != "modularity" && figure.name != "cut";
  });
  std::reverse(summary.figures.begin(), summary.figures.end());
  summary.facts.emplace_back("resolution", result.resolution);
  if (result.resolution != 1)
    summary.figures.push_back(
        {"resolution", rounded(result.resolution), "higher gives more and smaller communities"});
  add_largest(graph, result, summary, Context(execution));
  if (!result.scan.empty()) add_scan(result, summary);
  if (!result.chains.empty()) add_chains(result, summary);
  if (result.unchanged) {
    summary.facts.emplace_back("numbers", result.numbers);
    summary.facts.emplace_back("unchanged", *result.unchanged);
    summary.figures.push_back({"unchanged", with_commas(*result.unchanged),
                               "nodes keep the number of their initial community"});
  }
  if (result.significance) add_significance(*result.significance, summary);
  return summary;
}

}  // namespace cutset
