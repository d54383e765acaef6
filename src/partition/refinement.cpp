#include "partition/refinement.hpp"

#include "partition/annealing.hpp"
#include "partition/borders.hpp"
#include "partition/rebalance.hpp"

namespace cutset::partitioning {
namespace {

// The share of the edges' weight that is cut, from a sample of the edges.
double cut_share(const Parts& parts) {
  const Adjacency& graph = *parts.level.graph;
  if (graph.entries() == 0) return 0;
  const EdgeId samples = std::min<EdgeId>(graph.entries(), 256);
  double mean = graph.weighted() ? 0 : 1;
  for (EdgeId i = 0; graph.weighted() && i < samples; ++i)
    mean += graph.weights[i * graph.entries() / samples] / samples;
  return 2 * parts.cut() / (mean * graph.entries());
}

// Calls improve(border, round, worker) for all borders, then for those of the parts that gained.
template <class Improve>
void visit_borders(Parts& parts, int rounds, const Context& context, const Improve& improve) {
  std::vector<std::uint8_t> active(parts.count(), 1);
  for (int round = 0; round < rounds; ++round) {
    const Borders borders(parts, active, context);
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
    const Array<NodeId> nodes = nodes_near_cut(parts, context_);
    Patience patience = intensity.patience;
    patience.passes *= intensity.rounds;
    searches_.get(0).improve(parts, {{0, 1}, nodes}, patience, seed);
    return;
  }
  visit_borders(parts, intensity.rounds, context_, [&](const Border& border, int round, int worker) {
    return searches_.get(worker).improve(parts, border, intensity.patience,
                                         hash(seed, round, border.parts[0], border.parts[1]));
  });
}

void Refiner::flow_across_borders(Parts& parts, const Intensity& intensity) {
  visit_borders(parts, parts.count() == 2 ? TUNE(FROUNDS2, 4) : TUNE(FROUNDS, 2), context_, [&](const Border& border, int, int worker) {
    return flows_.get(worker).improve(parts, border, intensity.band, context_);
  });
}

void Refiner::refine(Parts& parts, const Intensity& intensity, std::uint64_t seed) {
  const double share = cut_share(parts);
  if (intensity.sweeps > 0 && share > TUNE(ASHARE, 0.05)) {
    Tick tick(3, intensity.top);
    anneal(parts, intensity.sweeps, seed, context_);
  }
  Tick tick(4, intensity.top);
  const double degree = static_cast<double>(parts.level.graph->entries()) / parts.level.nodes();
  const bool search = parts.count() == 2 ? share < TUNE(FSHARE2, 1) : share * degree < TUNE(FSHARE, 5);
  if (search) search_borders(parts, intensity, seed);
  if (parts.quality().excess > 0) {
    rebalance(parts, context_);
    if (search) search_borders(parts, intensity, hash(seed));
  }
  Tick flow(5, intensity.top);
  if (search && intensity.band.depth > 0 && share < TUNE(FLOWSHARE, 0.2)) flow_across_borders(parts, intensity);
}

}  // namespace cutset::partitioning
