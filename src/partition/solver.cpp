#include "partition/solver.hpp"

#include <cassert>
#include <cmath>
#include <queue>

#include "base/require.hpp"
#include "base/wording.hpp"
#include "partition/enumeration.hpp"
#include "partition/multilevel.hpp"
#include "partition/repair/connection.hpp"
#include "partition/repair/packing.hpp"
#include "partition/repair/rebalance.hpp"

namespace cutset::partitioning {
namespace {

// Rounding spreads the nodes that no eigenvector singles out over all parts, and refinement cannot
// gather them again. A cycle from scratch can, so the two are combined.
Parts combine_with_start(Parts parts, const Plan& plan, std::span<const NodeId> start,
                         std::uint64_t seed, const Context& context) {
  Parts other(*parts.level, parts.goal, {start.begin(), start.end()}, context);
  fill_empty_parts(other);
  other = recombine(other, other.labels, plan, seed, context);
  if (other.quality() < parts.quality()) std::swap(parts, other);
  return recombine(parts, other.labels, plan, hash(seed), context);
}

void require_packing(bool possible, const PartitionOptions& options) {
  require(
      possible,
      "no partition exists: the node weights cannot be packed into {} parts within imbalance {}",
      options.k, options.imbalance.value_or(0));
}

void meet_limits(Parts& parts, const Plan& plan, const PartitionOptions& options,
                 std::uint64_t seed, const Context& context) {
  if (parts.quality().excess == 0) return;
  const Packing packing = pack(parts, seed, context);
  require_packing(packing != Packing::kImpossible, options);
  if (packing == Packing::kFound) parts = recombine(parts, parts.labels, plan, seed, context);
}

Array<NodeId> solve_exactly(const Level& level, const Goal& goal, const PartitionOptions& options,
                            const Context& context) {
  Array<NodeId> labels = best_of_all(level, goal, options.connected, context);
  require(!labels.empty() || !options.connected,
          "no partition into {} connected parts exists within imbalance {}", options.k,
          options.imbalance.value_or(0));
  require_packing(!labels.empty(), options);
  return labels;
}

// The labels are empty if no attempt kept the upper limits.
std::pair<Array<NodeId>, Quality> search(const Level& level, const Goal& goal,
                                         const PartitionOptions& options,
                                         std::span<const NodeId> start, const Context& context) {
  const Plan plan = make_plan(level, goal, options.effort, context);
  const double most_attempts =
      options.connected ? kTuning.most_connected_attempts : kTuning.most_attempts;
  const double attempts = std::clamp(kTuning.attempts_work / level.work(), 2.0, most_attempts);
  Array<NodeId> best;
  Quality least{kUnlimited};
  for (int attempt = 0; attempt < attempts; ++attempt) {
    const std::uint64_t seed = hash(options.seed, attempt);
    // The upper limits come first, and the lower ones may have stood in their way.
    const Goal aim = attempt > 0 && best.empty() ? goal.with_lower_limits(0) : goal;
    Parts parts = multilevel(level, aim, plan, seed, context);
    if (attempt == 0 && !start.empty())
      parts = combine_with_start(std::move(parts), plan, start, seed, context);
    parts.goal = goal;
    const double unrepaired = parts.quality().value;
    options.connected ? connect_parts(parts, seed, context)
                      : meet_limits(parts, plan, options, seed, context);
    assert(parts.totals_are_true());
    assert(std::ranges::none_of(parts.tallies, [](const Tally& part) { return part.size == 0; }));
    assert(!options.connected ||
           components_within(level.graph, parts.labels, context).count == goal.parts);
    const Quality quality{1 - parts.share_reached(goal.limits), parts.quality().value};
    if (!parts.breaks(Limit::kUpper) && quality < least)
      std::tie(best, least) = std::pair(std::move(parts.labels), quality);
    if (least.excess == 0 && (options.connected || least.value <= kTuning.dear_repair * unrepaired))
      break;
    if (!best.empty() && attempt + 1 >= kTuning.most_to_improve) break;
  }
  return {std::move(best), least};
}

// No edge is cut. The heaviest component goes first, each to the lightest part.
Array<NodeId> deal_components(const Level& level, NodeId parts, const Clustering& pieces,
                              const Context& context) {
  std::vector<std::pair<double, NodeId>> by_weight(pieces.count);
  for (NodeId u = 0; u < level.nodes(); ++u)
    by_weight[pieces.labels[u]] = {by_weight[pieces.labels[u]].first - level.weight(u),
                                   pieces.labels[u]};
  std::sort(by_weight.begin(), by_weight.end());
  std::priority_queue<std::pair<double, NodeId>> lightest;  // Weights are negated in both.
  std::vector<NodeId> part_of(pieces.count);
  for (auto [weight, piece] : by_weight) {
    part_of[piece] = lightest.size();
    if (lightest.size() == parts) {
      weight += lightest.top().first;
      part_of[piece] = lightest.top().second;
      lightest.pop();
    }
    lightest.emplace(weight, part_of[piece]);
  }
  return tabulate<NodeId>(context, level.nodes(),
                          [&](NodeId u) { return part_of[pieces.labels[u]]; });
}

// Each component gets the parts that it needs, and the rest go where they come out heaviest.
std::vector<NodeId> parts_by_component(const Level& level, const Goal& goal,
                                       const Grouping& members) {
  std::vector<NodeId> counts(members.groups(), 1);
  std::priority_queue<std::pair<double, NodeId>> heaviest;
  std::uint64_t needed = 0;
  for (NodeId piece = 0; piece < members.groups(); ++piece) {
    for (std::size_t c = 0; c < goal.constraints(); ++c) {
      double weight = 0;
      for (const NodeId u : members[piece]) weight += level.weight(u, c);
      if (weight > 0)
        counts[piece] = std::max<double>(counts[piece], std::ceil(weight / goal.limits[c].most));
      if (c + 1 == goal.constraints()) heaviest.emplace(weight / (counts[piece] + 1), piece);
    }
    needed += counts[piece];
  }
  require(needed <= goal.parts,
          "no partition into {} connected parts exists: the graph's {} need at least {}",
          goal.parts, counted(members.groups(), "component"), counted(needed, "part"));
  while (needed < goal.parts) {
    const auto [share, piece] = heaviest.top();
    heaviest.pop();
    if (counts[piece] == members[piece].size()) continue;
    heaviest.emplace(share * (counts[piece] + 1) / (counts[piece] + 2), piece);
    ++counts[piece];
    ++needed;
  }
  return counts;
}

Array<NodeId> solve_each_component(const Level& level, const Goal& goal,
                                   const PartitionOptions& options, const Clustering& pieces,
                                   const Context& context) {
  const Grouping members = group_by(pieces.labels, pieces.count, context);
  const std::vector<NodeId> counts = parts_by_component(level, goal, members);
  Array<NodeId> labels(level.nodes());  // First each node's number within its component.
  NodeId first_part = 0;
  for (NodeId piece = 0; piece < pieces.count; first_part += counts[piece++]) {
    const std::span<const NodeId> nodes = members[piece];
    for (NodeId i = 0; i < nodes.size(); ++i) labels[nodes[i]] = i;
    const Level component = level.extract(nodes, labels, context);
    const Goal own{goal.objective,
                   counts[piece],
                   {goal.limits.begin(), goal.limits.begin() + counts[piece] * goal.constraints()},
                   component.total_weights(context),
                   goal.least_mass};
    const Array<NodeId> parts = solve(component, own, options, {}, context);
    for (NodeId i = 0; i < nodes.size(); ++i) labels[nodes[i]] = first_part + parts[i];
  }
  return labels;
}

}  // namespace

Array<NodeId> solve(const Level& level, const Goal& goal, const PartitionOptions& options,
                    std::span<const NodeId> start, const Context& context) {
  if (options.connected || !goal.limited()) {
    const Clustering pieces = components(level.graph, context);
    if (options.connected && pieces.count > 1)
      return solve_each_component(level, goal, options, pieces, context);
    if (pieces.count >= goal.parts) return deal_components(level, goal.parts, pieces, context);
  }
  if (goal.parts == 1) return Array<NodeId>(level.nodes(), 0);
  if (goal.parts == level.nodes()) return tabulate<NodeId>(context, goal.parts, std::identity());
  require(!options.connected || !has_overloaded_hub(level, goal, context),
          "no partition into {} connected parts exists: a node and its leaves outweigh a part at "
          "imbalance {}",
          options.k, options.imbalance.value_or(0));
  if (has_few_partitions(level.nodes(), goal.parts, kTuning.quick_to_try))
    return solve_exactly(level, goal, options, context);
  auto [labels, quality] = search(level, goal, options, start, context);
  if (quality.excess > 0 && has_few_partitions(level.nodes(), goal.parts, kTuning.worth_trying))
    return solve_exactly(level, goal, options, context);
  require(!labels.empty(),
          "no partition into {} {}parts within imbalance {} was found, though one may exist; try a "
          "larger imbalance, another seed or the best effort",
          options.k, options.connected ? "connected " : "", options.imbalance.value_or(0));
  return std::move(labels);
}

}  // namespace cutset::partitioning
