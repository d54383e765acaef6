#include "partition/refine/refinement.hpp"

#include <cassert>
#include <cmath>

#include "partition/refine/annealing.hpp"
#include "partition/refine/tour.hpp"
#include "partition/repair/rebalance.hpp"
#include "partition/repair/shifting.hpp"

namespace cutset::partitioning {
namespace {

// The number of cut edge ends, if each had the mean weight.
double cut_entries(const Parts& parts) { return 2 * parts.cut() / parts.level.mean_edge_weight(); }

// Soft limits let parts be about one node too heavy or light.
bool needs_rebalancing(const Parts& parts) {
  const double nodes = parts.level.nodes();
  return parts.quality().excess > (parts.goal.soft ? parts.count() / nodes / nodes : 0);
}

// Passing overloads on to neighbours suits meshes. Elsewhere it may cost far less to send whole
// twigs to a distant part.
void shift_or_rebalance(Parts& parts, std::uint64_t seed, const Context& context) {
  if (parts.count() == 2 || parts.level.constraints > 1) return rebalance(parts, context);
  Parts shifted = parts;
  constexpr int kMostShifts = 4;
  for (int shift = 0; shift < kMostShifts && needs_rebalancing(shifted); ++shift)
    shift_breaches(shifted, nullptr, 0, hash(seed, shift), context);
  if (needs_rebalancing(shifted)) rebalance(shifted, context);
  if (shifted.quality().value > parts.quality().value) {
    rebalance(parts, context);
    if (parts.quality().value <= shifted.quality().value) return;
  }
  parts = std::move(shifted);
}

// Coarse levels that have shed few edges gain little for their cost.
int sweeps_for(const Parts& parts, const Intensity& intensity) {
  if (!parts.goal.coarse) return intensity.sweeps;
  const double share = std::clamp(intensity.coarse_work / parts.level.work(), 0.5, 1.0);
  return static_cast<int>(std::ceil(share * intensity.sweeps));
}

}  // namespace

void Refiner::search_borders(Parts& parts, const Intensity& intensity, std::uint64_t seed) {
  constexpr std::size_t kPatchSize = 600;
  // The many small bisections have one short border, which is not worth sorting out.
  if (parts.count() == 2 && parts.level.nodes() < kLightGrain) {
    const Array<NodeId> nodes = nodes_near_cut(parts);
    Patience patience = intensity.patience;
    patience.passes *= intensity.rounds;
    searches_.get(0).improve(parts, {{0, 1}, nodes}, patience, seed);
    return;
  }
  // Patches are found along the listed nodes, and gaps would break them up.
  const double least_tie = parts.count() == 2 ? 0 : PairSearch::kLeastTie;
  const int rounds = parts.goal.coarse && !intensity.revisits_coarse ? 1 : intensity.rounds;
  visit_borders(parts, {rounds, least_tie, kPatchSize, seed}, searches_, context_,
                [&](PairSearch& search, const Border& border, int round) {
                  return search.improve(parts, border, intensity.patience,
                                        hash(seed, round, border.parts[0], border.parts[1]));
                });
}

void Refiner::flow_across_borders(Parts& parts, const Band& band) {
  constexpr std::size_t kPatchSize = 200;
  visit_borders(parts, {band.rounds, 0, kPatchSize, parts.level.nodes()}, flows_, context_,
                [&](PairFlow& flow, const Border& border, int) {
                  return flow.improve(parts, border, band, context_);
                });
}

// After each level on which flows gain little, one more level goes without them.
void Refiner::flow_if_promising(Parts& parts, const Band& band) {
  if (flows_paused_ > 0) {
    --flows_paused_;
    return;
  }
  const double before = parts.quality().value;
  flow_across_borders(parts, band);
  if (before - parts.quality().value < band.least_gain * before) flows_paused_ = ++flow_failures_;
}

// Annealing suits levels on which most nodes lie at a border, and searches suit thin borders.
void Refiner::refine(Parts& parts, const Intensity& intensity, std::uint64_t seed) {
  constexpr double kMostCutPerNode = 1.5;
  constexpr double kMostCutPerNodeOfTwo = 0.7;
  constexpr double kLeastCutPerNodeForPrices = 0.7;
  constexpr double kLeastCutPerNodeForSoft = 0.2;
  constexpr NodeId kFewNodes = 64;
  constexpr double kMostCutShare = 0.2;
  constexpr double kBandPerCutEntry = 20;
  assert(parts.totals_are_true());
  const double cut = cut_entries(parts);
  const double per_node = cut / parts.level.nodes();
  const bool few = parts.level.nodes() <= kFewNodes;
  if (intensity.sweeps > 0 && per_node > intensity.anneal_from) {
    anneal(parts, sweeps_for(parts, intensity), seed, context_);
    // The prices go on to work on the next level.
    if (parts.goal.soft && !few && per_node > kLeastCutPerNodeForPrices) return;
  }
  const bool thin = intensity.sweeps == 0 || few ||
                    per_node < (parts.count() == 2 ? kMostCutPerNodeOfTwo : kMostCutPerNode);
  // Short borders cannot shift several weights, and moving islands costs more on each finer level.
  const bool several = parts.level.constraints > 1;
  if (several && per_node < kLeastCutPerNodeForSoft) parts.goal.soft = false;
  if (thin) search_borders(parts, intensity, seed);
  if (needs_rebalancing(parts)) {
    thin ? shift_or_rebalance(parts, seed, context_) : rebalance(parts, context_);
    if (several && !parts.goal.soft && needs_rebalancing(parts)) anneal(parts, 0, seed, context_);
    if (thin) search_borders(parts, intensity, hash(seed));
  }
  if (thin && cut < kMostCutShare * parts.level.graph->entries() &&
      kBandPerCutEntry * cut < intensity.band.entries * parts.count())
    flow_if_promising(parts, intensity.band);
  if (parts.goal.objective != Objective::kCut) parts.measure(context_);  // See Tally::count.
}

}  // namespace cutset::partitioning
