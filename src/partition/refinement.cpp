#include "partition/refinement.hpp"

#include "partition/annealing.hpp"
#include "partition/borders.hpp"
#include "partition/rebalance.hpp"

namespace cutset::partitioning {
namespace {

// The number of cut edge ends, if each had the mean weight.
double cut_entries(const Parts& parts) { return 2 * parts.cut() / parts.level.mean_edge_weight(); }

// Soft limits let parts be about one node too heavy.
bool needs_rebalancing(const Parts& parts, bool searched) {
  const double nodes = parts.level.nodes();
  return parts.quality().excess > (parts.goal.soft && searched ? parts.count() / nodes / nodes : 0);
}

// Calls improve(border, round, worker) for all borders, then for those of the parts that gained.
template <class Improve>
void visit_borders(Parts& parts, int rounds, double least_tie, const Context& context,
                   const Improve& improve) {
  std::vector<std::uint8_t> active(parts.count(), 1);
  for (int round = 0; round < rounds; ++round) {
    const Borders borders(parts, active, least_tie, context);
    std::fill(active.begin(), active.end(), 0);
    for (const std::vector<Border>& apart : borders.rounds())
      context.run(apart.size(), [&](std::size_t index, int worker) {
        if (improve(apart[index], round, worker))
          for (const NodeId part : apart[index].parts) active[part] = 1;
      });
    if (std::find(active.begin(), active.end(), 1) == active.end()) break;
  }
}

}  // namespace

void Refiner::search_borders(Parts& parts, const Intensity& intensity, std::uint64_t seed) {
  if (parts.count() == 2) {
    const Array<NodeId> nodes = nodes_near_cut(parts);
    Patience patience = intensity.patience;
    patience.passes *= intensity.rounds;
    searches_.get(0).improve(parts, {{0, 1}, nodes}, patience, seed);
    return;
  }
  constexpr double kLeastTie = 0.3;  // Nodes with less are reached only by way of their neighbours.
  visit_borders(parts, intensity.rounds, kLeastTie, context_,
                [&](const Border& border, int round, int worker) {
                  return searches_.get(worker).improve(
                      parts, border, intensity.patience,
                      hash(seed, round, border.parts[0], border.parts[1]));
                });
}

void Refiner::flow_across_borders(Parts& parts, const Band& band) {
  visit_borders(parts, band.rounds, 0, context_, [&](const Border& border, int, int worker) {
    return flows_.get(worker).improve(parts, border, band, context_);
  });
}

// Annealing suits levels on which most nodes lie at a border, and searches suit thin borders.
void Refiner::refine(Parts& parts, const Intensity& intensity, std::uint64_t seed) {
  constexpr double kMostCutPerNode = 1.5;
  constexpr double kMostCutPerNodeOfTwo = 0.7;  // One pair keeps only one thread busy.
  constexpr NodeId kFewNodes = 64;
  constexpr double kMostCutShare = 0.2;
  constexpr double kBandPerCutEntry = 20;
  const double cut = cut_entries(parts);
  const double per_node = cut / parts.level.nodes();
  if (intensity.sweeps > 0 && per_node > intensity.anneal_from)
    anneal(parts, intensity.sweeps, seed, context_);

  const bool thin = intensity.sweeps == 0 || parts.level.nodes() <= kFewNodes ||
                    per_node < (parts.count() == 2 ? kMostCutPerNodeOfTwo : kMostCutPerNode);
  if (thin) search_borders(parts, intensity, seed);
  if (needs_rebalancing(parts, thin)) {
    rebalance(parts, context_);
    if (thin) search_borders(parts, intensity, hash(seed));
  }
  if (thin && cut < kMostCutShare * parts.level.graph->entries() &&
      kBandPerCutEntry * cut < intensity.band.entries * parts.count())
    flow_across_borders(parts, intensity.band);
}

}  // namespace cutset::partitioning
