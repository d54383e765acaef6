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

std::size_t step_budget(const Parts& parts) {
  return kLeastSteps + kStepsPerNode * parts.level.nodes();
}

bool trade(Parts& parts, Random random, const Context& context) {
  const NodeId nodes = parts.level.nodes();
  const std::size_t batch = std::size_t{nodes} + kNodeGrain;
  std::size_t last_gain = 0;
  double excess = kUnlimited;
  for (std::size_t spent = 0; spent < step_budget(parts); spent += batch) {
    const double before = std::exchange(excess, parts.quality().excess);
    if (excess < before) last_gain = spent;
    if (spent - last_gain > kLeastSteps) return false;
    context.check_cancelled();
    const Array<NodeId> crowded =
        select_indices(context, nodes, [&](NodeId u) { return parts.overloaded(parts.labels[u]); });
    if (crowded.empty()) return true;
    for (std::size_t step = 0; step < batch; ++step) {
      const NodeId u = crowded[random.below(crowded.size())];
      const NodeId v = random.below(nodes);
      const NodeId from = parts.labels[u];
      const NodeId to = parts.labels[v];
      if (from == to) continue;
      if (parts.lowers_excess(u, to, v)) {
        parts.move(u, to);
        parts.move(v, from);
      } else if (parts.tallies[from].size > 1 && parts.lowers_excess(u, to)) {
        parts.move(u, to);
      }
    }
  }
  return parts.quality().excess == 0;
}

// Backtracking, the heaviest node first and each into the first part that has room.
Packing search_packings(Parts& parts, const Context& context) {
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
  const auto add = [&](NodeId u, NodeId part, int sign) {
    trial.labels[u] = part;
    trial.tallies[part].size += sign;
    for (std::size_t c = 0; c < level.constraints; ++c)
      trial.loads[part * level.constraints + c] += sign * level.weight(u, c);
  };
  std::size_t placed = 0;
  NodeId part = 0;
  for (std::size_t step = 0; placed < order.size(); ++step) {
    if (step == step_budget(parts)) return Packing::kNotFound;
    if (step % kLightGrain == 0) context.check_cancelled();
    // Empty parts are all alike, so only the first of them is tried.
    if (part == parts.count() || (part > 0 && trial.tallies[part - 1].size == 0)) {
      if (placed == 0) return Packing::kImpossible;
      const NodeId u = order[--placed];
      part = trial.labels[u];
      add(u, part++, -1);
    } else if (trial.fits(order[placed], part)) {
      add(order[placed++], std::exchange(part, 0), 1);
    } else {
      ++part;
    }
  }
  parts = Parts(level, parts.goal, std::move(trial.labels), context);
  fill_empty_parts(parts);
  return parts.quality().excess == 0 ? Packing::kFound : Packing::kNotFound;
}

}  // namespace

Packing pack(Parts& parts, std::uint64_t seed, const Context& context) {
  return trade(parts, Random(seed), context) ? Packing::kFound : search_packings(parts, context);
}

}  // namespace cutset::partitioning
