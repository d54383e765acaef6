#include "partition/repair/packing.hpp"

#include <numeric>

#include "base/parallel.hpp"
#include "base/random.hpp"
#include "graph/view.hpp"
#include "partition/repair/rebalance.hpp"

namespace cutset::partitioning {
namespace {

constexpr std::size_t kLeastSteps = 4'000'000;
constexpr std::size_t kStepsPerNode = 64;

bool trade(Parts& parts, std::size_t budget, Random& random, const Context& context) {
  const NodeId nodes = parts.level.nodes();
  constexpr double kTriesPerPair = 8;
  const double patience = std::min<double>(kLeastSteps, kTriesPerPair * nodes * nodes);
  const std::size_t batch = std::size_t{nodes} + kNodeGrain;
  std::size_t last_gain = 0;
  double excess = kUnlimited;
  for (std::size_t spent = 0; spent < budget; spent += batch) {
    const double before = std::exchange(excess, parts.quality().excess);
    if (excess < before) last_gain = spent;
    if (spent - last_gain > patience) return false;
    context.check_cancelled();
    const Array<NodeId> astray = select_indices(context, nodes, [&](NodeId u) {
      return parts.breaks(Limit::kUpper, parts.labels[u]) ||
             parts.breaks(Limit::kLower, parts.labels[u]);
    });
    if (astray.empty()) break;
    for (std::size_t step = 0; step < batch; ++step) {
      const NodeId u = astray[random.below(astray.size())];
      const NodeId v = random.below(nodes);
      const NodeId from = parts.labels[u];
      const NodeId to = parts.labels[v];
      if (from == to) continue;
      if (parts.lowers_excess(u, to, v)) {
        parts.move(u, to);
        parts.move(v, from);
      } else if (parts.tallies[from].size > 1 && parts.lowers_excess(u, to)) {
        parts.move(u, to);
      } else if (parts.tallies[to].size > 1 && parts.lowers_excess(v, from)) {
        parts.move(v, from);
      }
    }
  }
  return parts.quality().excess == 0;
}

// Backtracking, the heaviest node first and each into the first part that has room.
Packing search_packings(Parts& parts, std::size_t budget, const Context& context) {
  const Level& level = parts.level;
  const Array<double> sizes = tabulate<double>(context, level.nodes(), [&](NodeId u) {
    double size = 0;
    for (std::size_t c = 0; c < level.constraints; ++c)
      if (parts.goal.totals[c] > 0) size += level.weight(u, c) / parts.goal.totals[c];
    return size;
  });
  std::vector<NodeId> order(level.nodes());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [&](NodeId u, NodeId v) { return sizes[u] > sizes[v]; });

  Parts trial = parts;
  std::fill(trial.loads.begin(), trial.loads.end(), 0);
  std::fill(trial.tallies.begin(), trial.tallies.end(), Tally{});
  // What the parts may yet hold above their lower limits, or too little is left for the others.
  std::vector<double> surplus = parts.goal.totals;
  const auto above = [&](NodeId part, std::size_t c, double added) {
    const std::size_t at = part * level.constraints + c;
    return std::max(trial.loads[at] + added, trial.goal.limits[at].least);
  };
  for (NodeId part = 0; part < parts.count(); ++part)
    for (std::size_t c = 0; c < level.constraints; ++c) surplus[c] -= above(part, c, 0);
  const auto add = [&](NodeId u, NodeId part, int sign) {
    trial.labels[u] = part;
    trial.tallies[part].size += sign;
    for (std::size_t c = 0; c < level.constraints; ++c) {
      surplus[c] -= above(part, c, sign * level.weight(u, c)) - above(part, c, 0);
      trial.loads[part * level.constraints + c] += sign * level.weight(u, c);
    }
  };
  const auto leaves_enough = [&](NodeId u, NodeId part) {
    for (std::size_t c = 0; c < level.constraints; ++c)
      if (trial.goal.limits[c].least > 0 &&
          above(part, c, level.weight(u, c)) - above(part, c, 0) > surplus[c])
        return false;
    return true;
  };
  std::size_t placed = 0;
  NodeId part = 0;
  for (std::size_t step = 0; placed < order.size(); ++step) {
    if (step == budget) return Packing::kNotFound;
    if (step % kLightGrain == 0) context.check_cancelled();
    // Empty parts are all alike, so only the first of them is tried.
    if (part == parts.count() || (part > 0 && trial.tallies[part - 1].size == 0)) {
      if (placed == 0) return Packing::kImpossible;
      const NodeId u = order[--placed];
      part = trial.labels[u];
      add(u, part++, -1);
    } else if (trial.fits(order[placed], part) && leaves_enough(order[placed], part)) {
      add(order[placed++], std::exchange(part, 0), 1);
    } else {
      ++part;
    }
  }
  parts = Parts(level, parts.goal, std::move(trial.labels), context);
  fill_empty_parts(parts);
  return parts.quality().excess == 0 ? Packing::kFound : Packing::kNotFound;
}

Packing pack_within(Parts& parts, std::size_t budget, Random& random, const Context& context) {
  return trade(parts, budget, random, context) ? Packing::kFound
                                               : search_packings(parts, budget, context);
}

// The least share of its lower limit that a part reaches.
double share_reached(const Parts& parts, std::span<const Limits> limits) {
  double least = 1;
  for (std::size_t at = 0; at < limits.size(); ++at)
    if (limits[at].least > 0) least = std::min(least, parts.loads[at] / limits[at].least);
  constexpr double kRounding = 1 - 1e-12;
  return least * kRounding;
}

}  // namespace

Packing pack(Parts& parts, std::uint64_t seed, const Context& context) {
  constexpr int kHalvings = 8;
  const std::size_t budget = kLeastSteps + kStepsPerNode * parts.level.nodes();
  Random random(seed);
  const std::vector<Limits> limits = parts.goal.limits;
  if (std::ranges::any_of(limits, [](const Limits& each) { return each.least > 0; }))
    if (Parts trial = parts; pack_within(trial, budget, random, context) == Packing::kFound) {
      parts = std::move(trial);
      return Packing::kFound;
    }
  parts.scale_lower_limits(limits, 0);
  const Packing packing = pack_within(parts, budget, random, context);
  if (packing != Packing::kFound) return packing;

  double failed = 1;
  for (int halving = 0; halving < kHalvings; ++halving) {
    const double share = (share_reached(parts, limits) + failed) / 2;
    Parts trial = parts;
    trial.scale_lower_limits(limits, share);
    if (pack_within(trial, budget / kHalvings, random, context) == Packing::kFound) {
      parts = std::move(trial);
    } else {
      failed = share;
    }
  }
  parts.scale_lower_limits(limits, share_reached(parts, limits));
  return Packing::kFound;
}

}  // namespace cutset::partitioning
