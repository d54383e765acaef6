#include "partition/refine/refinement.hpp"

#include <cassert>
#include <cmath>

#include "partition/repair/rebalance.hpp"
#include "partition/repair/shifting.hpp"

namespace cutset::partitioning {
namespace {

// Soft limits let parts be about one node too heavy or light.
bool needs_rebalancing(const Parts& parts) {
  const double nodes = parts.level->nodes();
  return parts.quality().excess > (parts.goal.soft ? parts.count() / nodes / nodes : 0);
}

// Passing overloads on to neighbours suits meshes and paths. Elsewhere it may cost far less to send
// whole twigs to a distant part.
void shift_or_rebalance(Parts& parts, std::uint64_t seed, const Context& context) {
  Parts shifted(parts, context);
  for (int shift = 0; shift < kTuning.most_shifts && needs_rebalancing(shifted); ++shift)
    shift_breaches(shifted, nullptr, 0, hash(seed, shift), context);
  if (needs_rebalancing(shifted)) rebalance(shifted, context);
  if (shifted.quality().value > parts.quality().value) {
    rebalance(parts, context);
    if (parts.quality().value <= shifted.quality().value) return;
  }
  parts = std::move(shifted);
}

int sweeps_for(const Parts& parts, const Plan& plan) {
  const int sweeps = plan.irregular ? plan.intensity.sweeps : plan.intensity.regular_sweeps;
  if (!parts.goal.coarse) return sweeps;
  const double share = kTuning.costly_share * plan.work / parts.level->work();
  return static_cast<int>(std::ceil(std::clamp(share, 0.5, 1.0) * sweeps));
}

}  // namespace

void refine(Parts& parts, const Plan& plan, std::uint64_t seed, const Context& context) {
  assert(parts.totals_are_true());
  const Level& level = *parts.level;
  const double cut = 2 * parts.cut() / level.mean_edge_weight();  // In edge ends.
  const double per_node = cut / level.nodes();
  const bool few = level.nodes() <= kTuning.few_nodes;
  const int sweeps = sweeps_for(parts, plan);
  if (sweeps > 0 && per_node > plan.intensity.anneal_from) {
    anneal(parts, sweeps, seed, context);
    if (parts.goal.soft && !few && per_node > kTuning.prices_from) return;
  }
  const bool thin =
      sweeps == 0 || few ||
      per_node < (parts.count() == 2 ? kTuning.thin_below_of_two : kTuning.thin_below);
  const bool several = level.constraints > 1;
  if (several && per_node < kTuning.soft_from) parts.goal.soft = false;
  if (thin) search_borders(parts, plan.intensity, seed, context);
  if (needs_rebalancing(parts)) {
    thin&& parts.count() > 2 && !several ? shift_or_rebalance(parts, seed, context)
                                         : rebalance(parts, context);
    if (several && !parts.goal.soft && needs_rebalancing(parts)) anneal(parts, 0, seed, context);
    if (thin) search_borders(parts, plan.intensity, hash(seed), context);
  }
  if (thin && cut < kTuning.flows_below * level.graph.entries() &&
      kTuning.band_per_cut_entry * cut < plan.band.entries * parts.count())
    flow_across_borders(parts, plan.band, context);
  if (parts.goal.objective != Objective::kCut) parts.measure(context);  // See Tally::count.
}

}  // namespace cutset::partitioning
