#include "partition/parts.hpp"

#include "base/parallel.hpp"
#include "graph/view.hpp"

namespace cutset::partitioning {

Parts::Parts(const Level& level, const Goal& goal, Array<NodeId> given, const Context& context)
    : level(level),
      goal(goal),
      labels(std::move(given)),
      near_cut(level.nodes()),
      tallies(goal.parts),
      loads(goal.limits.size(), 0) {
  Array<double> leaving(level.nodes());
  with_view(*level.graph, [&](const auto& view) {
    const auto measure = [&](NodeId u) {
      decltype(view.weight(0)) cut = 0;
      for (const auto [v, weight] : view.neighbors(u)) cut += weight * (labels[v] != labels[u]);
      leaving[u] = cut;
      near_cut[u] = cut > 0;
    };
    for_each_index(context, level.nodes(), measure, kNodeGrain);
  });
  for (NodeId u = 0; u < level.nodes(); ++u) {
    Tally& tally = tallies[labels[u]];
    tally = {tally.size + 1, tally.mass + level.mass_of(u), tally.cut + leaving[u]};
    for (std::size_t c = 0; c < level.constraints; ++c)
      loads[labels[u] * level.constraints + c] += level.weight(u, c);
  }
}

Quality Parts::quality() const {
  Quality quality;
  for (NodeId part = 0; part < count(); ++part) {
    quality.value = goal.combine(quality.value, goal.term(tallies[part].cut, tallies[part].mass));
    for (std::size_t c = 0; c < level.constraints; ++c)
      quality.excess += goal.excess(room(part, c), c);
  }
  return quality;
}

double Parts::cut() const {
  double sum = 0;
  for (const Tally& tally : tallies) sum += tally.cut / 2;
  return sum;
}

Parts::Ties Parts::ties(NodeId u, NodeId to) const {
  return with_view(*level.graph, [&]<class View>(const View& view) {
    const NodeId from = labels[u];
    typename View::Weight all = 0;
    typename View::Weight tie_from = 0;
    typename View::Weight tie_to = 0;
    for (const auto [v, weight] : view.neighbors(u)) {
      all += weight;
      tie_from += weight * (labels[v] == from);
      tie_to += weight * (labels[v] == to);
    }
    return Ties{static_cast<double>(all), static_cast<double>(tie_from),
                static_cast<double>(tie_to)};
  });
}

void Parts::move(NodeId u, NodeId to) {
  for (const auto neighbor : View<false>(*level.graph).neighbors(u)) near_cut[neighbor.node] = 1;
  near_cut[u] = 1;
  move(u, to, ties(u, to));
}

std::vector<double> total_weights(const Level& level, const Context& context) {
  if (level.weights.empty()) return {static_cast<double>(level.nodes())};
  std::vector<double> totals(level.constraints);
  for (std::size_t c = 0; c < level.constraints; ++c)
    totals[c] =
        sum_over<double>(context, level.nodes(), [&](NodeId u) { return level.weight(u, c); });
  return totals;
}

double least_mass(std::span<const double> mass) {
  double least = kUnlimited;
  for (const double each : mass) least = std::min(least, each > 0 ? each : kUnlimited);
  return least == kUnlimited ? 1 : least / 2;
}

}  // namespace cutset::partitioning
