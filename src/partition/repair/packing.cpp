#include "partition/repair/packing.hpp"

#include <numeric>

#include "partition/repair/rebalance.hpp"

namespace cutset::partitioning {
namespace {

// Exchanges up to three random nodes of a part that breaks a limit for as many of another part.
class Trader {
 public:
  Trader(Parts& parts, Random& random)
      : parts_(parts), random_(random), members_(parts.count()), shift_(parts.level->constraints) {
    for (NodeId u = 0; u < parts.level->nodes(); ++u) members_[parts.labels[u]].push_back(u);
  }

  bool run(std::size_t budget, const Context& context) {
    constexpr double kTriesPerPair = 16;
    const double nodes = parts_.level->nodes();
    const double patience =
        std::min<double>(kTuning.packing_steps / 8.0, kTriesPerPair * nodes * nodes);
    std::size_t last_gain = 0;
    for (std::size_t step = 0; step < budget && step - last_gain < patience;) {
      context.check_cancelled();
      const std::size_t first = step;
      for (NodeId part = 0; part < parts_.count(); ++part)
        for (int tries = 0; tries < kTriesInTurn && astray(part); ++tries, ++step)
          if (try_trade(part, random_.below(parts_.count()), step - last_gain > patience / 16))
            last_gain = step;
      if (step == first) break;
    }
    return parts_.quality().excess == 0;
  }

 private:
  static constexpr int kTriesInTurn = 256;
  static constexpr std::size_t kMostTraded = 3;

  [[nodiscard]] bool astray(NodeId part) const {
    return parts_.breaks(Limit::kUpper, part) || parts_.breaks(Limit::kLower, part);
  }

  // Brings some members to the end of the list, and returns how many.
  std::size_t draw(NodeId part, double sign) {
    std::vector<NodeId>& members = members_[part];
    const std::size_t count = random_.below(std::min(kMostTraded, members.size()) + 1);
    for (std::size_t end = members.size(); end > members.size() - count; --end) {
      std::swap(members[random_.below(end)], members[end - 1]);
      for (std::size_t c = 0; c < shift_.size(); ++c)
        shift_[c] += sign * parts_.level->weight(members[end - 1], c);
    }
    return count;
  }

  // Returns whether the excess fell. When `stuck`, a breach is also handed on as it is.
  bool try_trade(NodeId from, NodeId to, bool stuck) {
    constexpr double kClearly = 1 - 1e-9;
    if (from == to) return false;
    std::ranges::fill(shift_, 0);
    const std::size_t given = draw(from, 1);
    const std::size_t taken = draw(to, -1);
    std::vector<NodeId>&own = members_[from], &other = members_[to];
    if (own.size() + taken == given || other.size() + given == taken) return false;
    const double before = parts_.excess_after(from, to, {});
    const double after = parts_.excess_after(from, to, shift_);
    const bool gained = after < kClearly * before;
    const bool handed_on = stuck && after <= before && shift_[0] != 0;
    if (!gained && !handed_on) return false;
    const std::vector<NodeId> leaving(own.end() - given, own.end());
    own.resize(own.size() - given);
    own.insert(own.end(), other.end() - taken, other.end());
    other.resize(other.size() - taken);
    other.insert(other.end(), leaving.begin(), leaving.end());
    for (const NodeId u : leaving) parts_.move(u, to);
    for (const NodeId u : std::span(own).last(taken)) parts_.move(u, from);
    return gained;
  }

  Parts& parts_;
  Random& random_;
  std::vector<std::vector<NodeId>> members_;
  std::vector<double> shift_;
};

// Backtracking, the heaviest node first and each into the first part that has room.
Packing search_packings(Parts& parts, std::size_t budget, const Context& context) {
  const Level& level = *parts.level;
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
  return Trader(parts, random).run(budget, context) ? Packing::kFound
                                                    : search_packings(parts, budget, context);
}

}  // namespace

Packing pack(Parts& parts, std::uint64_t seed, const Context& context) {
  const std::size_t budget =
      kTuning.packing_steps + kTuning.packing_steps_per_node * parts.level->nodes();
  Random random(seed);
  const Goal goal = parts.goal;
  if (std::ranges::any_of(goal.limits, [](const Limits& each) { return each.least > 0; }))
    if (Parts trial = parts; pack_within(trial, budget, random, context) == Packing::kFound) {
      parts = std::move(trial);
      return Packing::kFound;
    }
  parts.goal = goal.with_lower_limits(0);
  const Packing packing = pack_within(parts, budget, random, context);
  if (packing != Packing::kFound) return packing;

  constexpr double kNearEnough = 1e-4;
  double failed = 1;
  for (int halving = 0; halving < kTuning.packing_halvings &&
                        failed - parts.share_reached(goal.limits) > kNearEnough;
       ++halving) {
    const double share = (parts.share_reached(goal.limits) + failed) / 2;
    Parts trial = parts;
    trial.goal = goal.with_lower_limits(share);
    if (pack_within(trial, budget / kTuning.packing_halvings, random, context) == Packing::kFound) {
      parts = std::move(trial);
    } else {
      failed = share;
    }
  }
  constexpr double kRounding = 1 - 1e-12;
  parts.goal = goal.with_lower_limits(kRounding * parts.share_reached(goal.limits));
  return Packing::kFound;
}

}  // namespace cutset::partitioning
