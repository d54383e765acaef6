#include "partition/problem.hpp"

#include "graph/subgraph.hpp"

namespace cutset::partitioning {

Level Level::merged(const Merger& merger) const {
  const auto weight_of_cluster = [&](std::size_t at) {
    const std::span<const NodeId> members = merger.members()[at / constraints];
    if (weights.empty()) return static_cast<double>(members.size());
    double sum = 0;
    for (const NodeId u : members) sum += weight(u, at % constraints);
    return sum;
  };
  const std::size_t size = merger.members().groups() * constraints;
  return {merger.edges(graph),
          tabulate<double>(merger.context(), size, weight_of_cluster, kNodeGrain),
          merger.sums(mass), constraints};
}

Level Level::extract(std::span<const NodeId> members, std::span<const NodeId> number,
                     const Context& context) const {
  const auto renumber = [&](NodeId u) { return number[u]; };
  const auto weight_at = [&](std::size_t at) {
    return weight(members[at / constraints], at % constraints);
  };
  const auto mass_at = [&](std::size_t i) { return mass[members[i]]; };
  return {induce(graph, members, renumber, context),
          tabulate<double>(context, members.size() * constraints, weight_at),
          tabulate<double>(context, mass.empty() ? 0 : members.size(), mass_at), constraints};
}

double Level::mean_edge_weight() const {
  constexpr EdgeId kMostSamples = 512;
  if (!graph.weighted()) return 1;
  const EdgeId step = graph.entries() / kMostSamples + 1;
  double sum = 0;
  for (EdgeId edge = 0; edge < graph.entries(); edge += step) sum += graph.weights[edge];
  return sum / static_cast<double>(chunk_count(graph.entries(), step));
}

std::vector<double> Level::total_weights(const Context& context) const {
  if (weights.empty()) return {static_cast<double>(nodes())};
  std::vector<double> totals(constraints);
  for (std::size_t c = 0; c < constraints; ++c)
    totals[c] = sum_over<double>(context, nodes(), [&](NodeId u) { return weight(u, c); });
  return totals;
}

double Level::least_mass(const Context& context) const {
  const auto of_chunk = [&](const Chunk& chunk) {
    double least = kUnlimited;
    for (std::size_t u = chunk.begin; u < chunk.end; ++u)
      least = std::min(least, mass[u] > 0 ? mass[u] : kUnlimited);
    return least;
  };
  const double least = reduce_chunks(context, mass.size(), kLightGrain, kUnlimited, of_chunk,
                                     [](double a, double b) { return std::min(a, b); });
  return least == kUnlimited ? 1 : least / 2;
}

Goal Goal::loosened(const Level& level) const {
  Goal loose = *this;
  loose.coarse = true;
  if (!limited()) return loose;
  loose.soft = objective == Objective::kCut && parts > 2;
  for (std::size_t c = 0; c < constraints(); ++c) {
    double room = -totals[c];
    double spare = totals[c];
    for (NodeId part = 0; part < parts; ++part) {
      room += limits[part * constraints() + c].most;
      spare -= limits[part * constraints() + c].least;
    }
    const double wanted = kTuning.coarse_room * constraints() * totals[c] / level.nodes();
    for (NodeId part = 0; part < parts; ++part) {
      Limits& limits = loose.limits[part * constraints() + c];
      limits.most += std::max(0.0, wanted - room / parts);
      limits.least -= std::max(0.0, wanted - spare / parts);
    }
  }
  return loose;
}

}  // namespace cutset::partitioning
