#include "cutset/partition.hpp"

#include <fmt/ranges.h>

#include <bit>
#include <cassert>
#include <cmath>

#include "base/recycling.hpp"
#include "base/require.hpp"
#include "base/wording.hpp"
#include "graph/volumes.hpp"
#include "partition/rounding.hpp"
#include "partition/solver.hpp"
#include "score/scoring.hpp"
#include "score/summary.hpp"
#include "spectral/eigenpairs.hpp"

namespace cutset {
namespace {

using namespace partitioning;

constexpr double kDefaultImbalance = 0.03;

PartitionOptions with_defaults(const Graph& graph, PartitionOptions options) {
  require_option(options.k >= 1, "k must be at least 1, not {}", options.k);
  require(static_cast<NodeId>(options.k) <= graph.nodes(),
          "no partition exists: {} non-empty parts cannot be made of {} node{}", options.k,
          graph.nodes(), graph.nodes() == 1 ? "" : "s");
  require_option(
      options.method != PartitionMethod::kSpectral || options.k <= kMostEigenpairs,
      "the spectral method is limited to {} parts, not {}; the multilevel method has no limit",
      kMostEigenpairs, options.k);
  const double imbalance = options.imbalance.value_or(0);
  require_option(std::isfinite(imbalance) && imbalance >= 0,
                 "the imbalance must be a finite number, 0 or more, not {}", imbalance);
  require_option(options.shortfall.value_or(0) >= 0,
                 "the shortfall must be 0 or more, or inf for no lower limit, not {}",
                 options.shortfall.value_or(0));
  if (!options.objective)
    options.objective = options.method == PartitionMethod::kSpectral ? PartitionObjective::kNcut
                                                                     : PartitionObjective::kCut;
  if (!options.imbalance && options.objective == PartitionObjective::kCut)
    options.imbalance = kDefaultImbalance;
  if (!options.shortfall && options.objective == PartitionObjective::kCut)
    options.shortfall = options.imbalance;
  if (options.shortfall == kUnlimited && options.objective != PartitionObjective::kCut)
    options.shortfall.reset();
  return options;
}

// With whole weights the upper limit is exactly what the score allows. With others both limits
// forgive the rounding of their sums.
Limits weight_limits(const Graph& graph, std::size_t constraint, const PartitionOptions& options,
                     double total, const Context& context) {
  constexpr double kRounding = 1 + 1e-12;
  const auto& weights = graph.data().node_weights;
  const auto fractional = [&](NodeId u) {
    return std::floor(weights[constraint][u]) != weights[constraint][u];
  };
  const bool whole = weights.empty() || sum_over<NodeId>(context, graph.nodes(), fractional) == 0;
  const double share = total / options.k;
  Limits limits{.most = total * kRounding};
  if (const std::optional<double> imbalance = options.imbalance) {
    const double even = whole ? std::ceil(share) : share;
    const double most = std::min(even * (1 + *imbalance), total);
    const double nearest = std::round(most);
    limits.most = whole ? nearest - (ratio(nearest - even, even) > *imbalance) : most * kRounding;
  }
  if (const double factor = 1 + options.shortfall.value_or(kUnlimited); factor < kUnlimited)
    limits.least =
        whole ? std::min(std::floor(std::floor(share) / factor * kRounding), std::floor(share))
              : share / factor / kRounding;
  return limits;
}

void require_nodes_to_fit(const Graph& graph, const Goal& goal, const PartitionOptions& options,
                          const Context& context) {
  const auto& weights = graph.data().node_weights;
  for (std::size_t c = 0; c < weights.size(); ++c) {
    const auto too_heavy = [&](NodeId u) { return weights[c][u] > goal.limits[c].most; };
    if (sum_over<NodeId>(context, graph.nodes(), too_heavy) == 0) continue;
    const auto heaviest = std::max_element(weights[c].begin(), weights[c].end());
    require(false,
            "no partition exists: node {} weighs {}{}, but with a total of {} in {} parts at "
            "imbalance {} a part may weigh at most {}",
            graph.label(heaviest - weights[c].begin()), *heaviest,
            weights.size() > 1 ? fmt::format(" in its weight {}", c + 1) : "",
            rounded(goal.totals[c]), options.k, options.imbalance.value_or(0),
            rounded(goal.limits[c].most));
  }
}

Goal make_goal(const Graph& graph, const Level& level, const PartitionOptions& options,
               const Context& context) {
  Goal goal{.objective = level.mass.empty() ? Objective::kCut : Objective::kSumOfRatios,
            .parts = static_cast<NodeId>(options.k),
            .totals = level.total_weights(context),
            .least_mass = level.least_mass(context)};
  goal.limits.assign(goal.parts * goal.constraints(), {});
  if (!options.imbalance && !options.shortfall) return goal;
  for (std::size_t c = 0; c < goal.constraints(); ++c) {
    const Limits limits = weight_limits(graph, c, options, goal.totals[c], context);
    for (NodeId part = 0; part < goal.parts; ++part)
      goal.limits[part * goal.constraints() + c] = limits;
  }
  if (options.imbalance) require_nodes_to_fit(graph, goal, options, context);
  return goal;
}

Level make_level(const Graph& graph, const PartitionOptions& options, const Context& context) {
  Level level{graph.adjacency().borrowed()};
  if (options.objective == PartitionObjective::kNcut) level.mass = volumes(graph, context);
  if (options.objective == PartitionObjective::kRatio) level.mass = node_weights(graph, context);
  const auto& weights = graph.data().node_weights;
  if (!options.imbalance && !options.shortfall) {
    // Without a limit, weights only steer the sizes of clusters and first parts.
    level.weights = borrow<double>(level.mass);
  } else if (!weights.empty()) {
    level.constraints = weights.size();
    level.weights = tabulate<double>(context, weights.size() * graph.nodes(), [&](std::size_t i) {
      return weights[i % weights.size()][i / weights.size()];
    });
  }
  return level;
}

const ScoreField& score_of(PartitionObjective objective) {
  constexpr std::array kScores{&Scores::cut, &Scores::normalized_cut, &Scores::ratio_cut};
  return score_field(kScores[static_cast<std::size_t>(objective)]);
}

struct Relaxation {
  Array<NodeId> labels;
  Eigenpairs pairs;  // Without the vectors.
};

// The cut with even parts relaxes as the ratio cut does.
Relaxation relax(const Graph& graph, const PartitionOptions& options, const Context& context) {
  const Recycling recycling;
  const bool normalized = options.objective == PartitionObjective::kNcut;
  const Array<double> mass = normalized ? volumes(graph, context) : node_weights(graph, context);
  const Laplacian laplacian = normalized ? Laplacian::kNormalized : Laplacian::kCombinatorial;
  Eigenpairs pairs =
      smallest_eigenpairs(graph.adjacency(), mass,
                          {.k = options.k, .laplacian = laplacian, .seed = options.seed}, context);
  Array<NodeId> labels = round_by_pivoted_qr(std::move(pairs.vectors), mass, context);
  return {std::move(labels), std::move(pairs)};
}

Bound bound_from(const Eigenpairs& pairs, const Partitioning& result) {
  const bool normalized = result.options.objective == PartitionObjective::kNcut;
  const ScoreField& field =
      score_of(normalized ? PartitionObjective::kNcut : PartitionObjective::kRatio);
  return {field.key, spectral_bound(pairs, result.scores.*field.value), Bound::Kind::kSpectral};
}

Context context_for(const Graph& graph, const PartitionOptions& options, Execution execution) {
  Context asked(execution);  // Checks the number of threads.
  const double work =
      Level{graph.adjacency().borrowed()}.work() * std::bit_width<NodeId>(options.k - 1);
  if (work > kTuning.shared_from || options.effort == Effort::kBest ||
      options.method == PartitionMethod::kSpectral)
    return asked;
  execution.threads = 1;
  return Context(execution);
}

void number_by_first_node(Array<NodeId>& labels, NodeId parts, const Context& context) {
  std::vector<NodeId> firsts(parts, kNoNode);
  for_each_index(context, labels.size(), [&](NodeId u) {
    const std::atomic_ref first(firsts[labels[u]]);
    for (NodeId known = first.load(std::memory_order_relaxed); u < known;)
      if (first.compare_exchange_weak(known, u, std::memory_order_relaxed)) break;
  });
  std::ranges::sort(firsts);
  std::vector<NodeId> number(parts);
  for (NodeId part = 0; part < parts; ++part) number[labels[firsts[part]]] = part;
  for_each_index(context, labels.size(), [&](std::size_t u) { labels[u] = number[labels[u]]; });
}

Message limits_in_words(const Partitioning& result) {
  const PartitionOptions& options = result.options;
  std::vector<std::string> limits;
  if (options.imbalance) limits.push_back(fmt::format("imbalance {}", *options.imbalance));
  if (options.shortfall && *options.shortfall < kUnlimited && !result.falls_short)
    limits.push_back(fmt::format("shortfall {}", *options.shortfall));
  if (limits.empty()) return say("with no limit on their sizes ({} sets one)", Option{"imbalance"});
  return fmt::format("within the {} of {}", limits.size() == 1 ? "limit" : "limits",
                     fmt::join(limits, " and "));
}

}  // namespace

Partitioning partition(const Graph& graph, const PartitionOptions& given,
                       const Execution& execution) {
  const PartitionOptions options = with_defaults(graph, given);
  const Context context = context_for(graph, options, execution);
  const Level level = make_level(graph, options, context);
  const Goal goal = make_goal(graph, level, options, context);

  Relaxation relaxed;
  if (options.method == PartitionMethod::kSpectral) relaxed = relax(graph, options, context);
  Array<NodeId> labels = solve(level, goal, options, relaxed.labels, context);
  number_by_first_node(labels, goal.parts, context);
  Partitioning result{make_partition(graph, labels, goal.parts, context), options,
                      relaxed.pairs.values, relaxed.pairs.residuals};
  if (options.method == PartitionMethod::kSpectral)
    result.bound = bound_from(relaxed.pairs, result);
  const auto breaks = [&](Limit limit) {
    return Parts(level, goal, labels, context).breaks(limit);
  };
  // Only node weights and connected parts can stand in the way of the lower limit.
  if (options.shortfall && (options.connected || !level.weights.empty()))
    result.falls_short = breaks(Limit::kLower);
  assert(!breaks(Limit::kUpper) && breaks(Limit::kLower) == result.falls_short);
  require(!result.falls_short || !given.shortfall,
          "no partition into {} {}parts within shortfall {} was found; the nearest has {}",
          options.k, options.connected ? "connected " : "", options.shortfall.value_or(0),
          rounded(result.scores.shortfall));
  return result;
}

Summary summarize(const Graph& /*graph*/, const Partitioning& result) {
  const PartitionOptions& options = result.options;
  const PartitionObjective objective = options.objective.value_or(PartitionObjective::kCut);
  Summary summary = summarize_partition(result);
  summary.facts.emplace_back("objective", name_of(objective));
  summary.facts.emplace_back("method", name_of(options.method));
  if (!result.eigenvalues.empty()) {
    summary.facts.emplace_back("eigenvalues", result.eigenvalues);
    summary.facts.emplace_back("residuals", result.residuals);
  }
  summary.notes.push_back(say("The {}parts were chosen for a low {}, {}.",
                              options.connected ? "connected " : "", score_of(objective).name,
                              limits_in_words(result)));
  if (result.falls_short)
    summary.notes.emplace_back(fmt::format(
        "No {} was found that keeps the lower limit of shortfall {}. This one, at {}, came "
        "nearest.",
        options.connected ? "partition into connected parts" : "packing of the node weights",
        options.shortfall.value_or(0), rounded(result.scores.shortfall)));
  return summary;
}

}  // namespace cutset
