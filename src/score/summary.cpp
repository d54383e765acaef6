#include "score/summary.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/containers.hpp"
#include "base/wording.hpp"
#include "score/leaders.hpp"

namespace cutset {
namespace {

constexpr std::array<ScoreField, 7> kScoreFields{{
    {"cut", "cut", &Scores::cut, "weight of the edges between parts"},
    {"ratio_cut", "ratio cut", &Scores::ratio_cut, "cut per node, summed over the parts"},
    {"normalized_cut", "normalized cut", &Scores::normalized_cut,
     "share of a part's ties that leave it, summed over the parts"},
    {"quotient_cut", "quotient cut", &Scores::quotient_cut, "conductance of the worst part"},
    {"modularity", "modularity", &Scores::modularity,
     "share of weight inside parts, beyond chance; higher is better"},
    {"imbalance", "imbalance", &Scores::imbalance, "largest part's excess over an even share"},
    {"shortfall", "shortfall", &Scores::shortfall, "an even share's excess over the smallest part"},
}};

std::string describe(const Bound& bound, double reached) {
  if (bound.kind == Bound::Kind::kExact) return "this answer is optimal";
  if (bound.kind == Bound::Kind::kProbabilistic)
    return fmt::format("the chance that a lighter cut exists is at most {:.2g}", bound.failure);
  constexpr double kRounding = 1 + 1e-9;
  if (reached <= kRounding * bound.value) return "no answer is lower, so this one is optimal";
  if (bound.value <= 0) return "the eigenvalues prove no more than this";
  return fmt::format("no answer is lower: this one is at most {:.3g} times the optimum",
                     reached / bound.value);
}

Summary::Table table_of_largest(const ScoredPartition& result, std::size_t most,
                                const Context& context) {
  const std::vector<PartFigures>& parts = result.part_figures;
  auto order = make_vector<NodeId>(context, parts.size(), std::identity());
  if (parts.size() > most) order = highest(order, most, [&](NodeId i) { return result.sizes[i]; });
  Summary::Table table{{"part", "size", "volume", "conductance", "modularity", "connected"}};
  for (const NodeId index : order) {
    const PartFigures& part = parts[index];
    table.rows.push_back({part.name, with_commas(part.size), rounded(part.volume),
                          rounded(part.conductance), rounded(part.modularity),
                          part.connected ? "yes" : "no"});
  }
  table.lists_parts = true;
  if (parts.size() > most)
    table.note = fmt::format("These are the {} largest parts; the JSON lists them all.", most);
  return table;
}

RecordList by_column(const std::vector<PartFigures>& parts, const Context& context) {
  RecordList records;
  const auto add = [&]<class T, class Field>(const char* key, Field PartFigures::* field,
                                             const T& /*type*/) {
    records.columns.emplace_back(
        key, make_vector<T>(context, parts.size(), [&](std::size_t i) { return parts[i].*field; }));
  };
  add("name", &PartFigures::name, std::string());
  add("size", &PartFigures::size, std::int64_t());
  add("volume", &PartFigures::volume, double());
  add("cut", &PartFigures::cut, double());
  add("conductance", &PartFigures::conductance, double());
  add("modularity", &PartFigures::modularity, double());
  const auto connected = parts | std::views::transform(&PartFigures::connected);
  records.columns.emplace_back("connected", std::ranges::to<std::vector>(connected));
  return records;
}

}  // namespace

const ScoreField& score_field(double Scores::* value) {
  return *std::ranges::find(kScoreFields, value, &ScoreField::value);
}

Summary summarize_partition(const Partition& result, std::string_view singular,
                            std::string_view plural) {
  Summary summary;
  Record scores;
  for (const ScoreField& field : kScoreFields) {
    const double value = result.scores.*field.value;
    scores.emplace_back(field.key, value);
    summary.figures.push_back({field.name, rounded(value), field.meaning});
    if (result.bound && result.bound->score == field.key)
      summary.figures.push_back(
          {"  lower bound", rounded(result.bound->value), describe(*result.bound, value)});
  }
  summary.facts.emplace_back("parts", result.parts);
  List sizes = with_room<Fact>(Context({.threads = 1}), result.sizes.size());
  sizes.append_range(result.sizes);
  summary.facts.emplace_back("sizes", std::move(sizes));
  summary.facts.emplace_back("scores", std::move(scores));
  if (const std::optional<Bound>& bound = result.bound) {
    Record facts{{"score", bound->score}, {"value", bound->value}, {"kind", name_of(bound->kind)}};
    if (bound->kind == Bound::Kind::kProbabilistic) facts.emplace_back("failure", bound->failure);
    summary.facts.emplace_back("bound", facts);
  }

  summary.headline = counted(result.parts, singular, plural);
  if (result.parts > 0) {
    const auto [least, most] = std::minmax_element(result.sizes.begin(), result.sizes.end());
    summary.headline += " of ";
    if (*least != *most)
      summary.headline += with_commas(*least) + (result.parts == 2 ? " and " : " to ");
    summary.headline += counted(*most, "node");
  }
  summary.headline += '.';
  return summary;
}

Summary summarize(const Graph& /*graph*/, const ScoredPartition& result,
                  const Execution& execution) {
  const Context context(execution);
  Summary summary = summarize_partition(result);
  if (const std::optional<Agreement>& truth = result.truth) {
    summary.facts.emplace_back(
        "truth", Record{{"adjusted_rand_index", truth->adjusted_rand_index},
                        {"normalized_mutual_information", truth->normalized_mutual_information}});
    summary.figures.push_back({"adjusted Rand index", rounded(truth->adjusted_rand_index),
                               "agreement with the truth: 1 is equal, 0 is chance"});
    summary.figures.push_back({"mutual information", rounded(truth->normalized_mutual_information),
                               "normalized: 1 is equal, 0 is unrelated"});
  }
  summary.facts.emplace_back("part_figures", by_column(result.part_figures, context));

  constexpr std::size_t kPartsShown = 20;
  summary.tables.push_back(table_of_largest(result, kPartsShown, context));
  return summary;
}

}  // namespace cutset
