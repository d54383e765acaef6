#include "partition/parts.hpp"

#include <cmath>
#include <numeric>

namespace cutset::partitioning {

Parts::Parts(const Level& level, const Goal& goal, Array<NodeId> given, const Context& context)
    : level(&level),
      goal(goal),
      labels(std::move(given)),
      near_cut(filled<std::uint8_t>(context, level.nodes(), 1)) {
  measure(context);
}

Parts::Parts(const Parts& other, const Context& context)
    : level(other.level),
      goal(other.goal),
      labels(tabulate<NodeId>(context, level->nodes(), [&](NodeId u) { return other.labels[u]; })),
      near_cut(tabulate<std::uint8_t>(
          context, level->nodes(), [flags = other.near_cut.data()](NodeId u) { return flags[u]; })),
      tallies(other.tallies),
      loads(other.loads),
      prices(other.prices) {}

void Parts::measure(const Context& context) {
  struct Totals {
    std::vector<Tally> tallies;
    std::vector<double> loads;
  };
  const auto of_chunk = [&](const auto& view, const Chunk& chunk) {
    Totals totals{std::vector<Tally>(count()), std::vector<double>(goal.limits.size())};
    for (NodeId u = chunk.begin; u < chunk.end; ++u) {
      const NodeId part = labels[u];
      decltype(view.weight(0)) cut = 0;
      if (near_cut[u])
        for (const auto [v, weight] : view.neighbors(u)) cut += weight * (labels[v] != part);
      near_cut[u] = cut > 0;
      totals.tallies[part] += {1, level->mass_of(u), static_cast<double>(cut)};
      for (std::size_t c = 0; c < level->constraints; ++c)
        totals.loads[part * level->constraints + c] += level->weight(u, c);
    }
    return totals;
  };
  std::vector<Totals> chunks(chunk_count(level->nodes(), level->grain(count())));
  for_chunks(context, level->nodes(), level->grain(count()), [&](const Chunk& chunk) {
    chunks[chunk.index] =
        with_view(level->graph, [&](const auto& view) { return of_chunk(view, chunk); });
  });
  tallies = std::move(chunks[0].tallies);
  loads = std::move(chunks[0].loads);
  for (const Totals& totals : std::span(chunks).subspan(1)) {
    for (NodeId part = 0; part < count(); ++part) tallies[part] += totals.tallies[part];
    for (std::size_t at = 0; at < loads.size(); ++at) loads[at] += totals.loads[at];
  }
}

bool Parts::totals_are_true() const {
  constexpr double kRounding = 1e-9;
  const Context context({.threads = 1});
  const Parts fresh(*level, goal, labels, context);
  const Adjacency& graph = level->graph;
  const double edges = graph.weighted()
                           ? std::accumulate(graph.weights.begin(), graph.weights.end(), 0.0)
                           : static_cast<double>(graph.entries());
  const double mass = std::accumulate(level->mass.begin(), level->mass.end(), 0.0);
  const auto near = [&](double a, double b, double scale) {
    return std::abs(a - b) <= kRounding * scale;
  };
  for (NodeId part = 0; part < count(); ++part) {
    const Tally &kept = tallies[part], &found = fresh.tallies[part];
    if (kept.size != found.size || !near(kept.mass, found.mass, mass) ||
        !near(kept.cut, found.cut, edges))
      return false;
  }
  for (std::size_t at = 0; at < loads.size(); ++at)
    if (!near(loads[at], fresh.loads[at], goal.totals[at % level->constraints])) return false;
  return std::equal(near_cut.begin(), near_cut.end(), fresh.near_cut.begin(), std::greater_equal());
}

void Parts::expand(Hierarchy<Level>& hierarchy, const Context& context) {
  const Clustering clusters = hierarchy.pop();
  level = &hierarchy.coarsest();
  labels = project<NodeId>(labels, clusters, context);
  near_cut = project<std::uint8_t>(near_cut, clusters, context);
  const auto sizes = sum_by_label<NodeId>(labels, count(), context, [](NodeId) { return 1; });
  for (NodeId part = 0; part < count(); ++part) tallies[part].size = sizes[part];
}

bool Parts::breaks(Limit limit) const {
  for (NodeId part = 0; part < count(); ++part)
    if (breaks(limit, part)) return true;
  return false;
}

bool Parts::lowers_excess(NodeId u, NodeId to) const {
  constexpr double kUnit = 1;
  const std::span<const double> weights =
      level->weights.empty()
          ? std::span(&kUnit, 1)
          : std::span(level->weights).subspan(u * level->constraints, level->constraints);
  constexpr double kClearly = 1 - 1e-9;  // Rounding must not send a node back and forth.
  return excess_after(labels[u], to, weights) < kClearly * excess_after(labels[u], to, {});
}

double Parts::excess_after(NodeId from, NodeId to, std::span<const double> shift) const {
  double sum = 0;
  for (std::size_t c = 0; c < level->constraints; ++c) {
    const double weight = shift.empty() ? 0 : shift[c];
    sum += excess(from, c, -weight) + excess(to, c, weight);
  }
  return sum;
}

double Parts::share_reached(std::span<const Limits> limits) const {
  double least = 1;
  for (std::size_t at = 0; at < limits.size(); ++at)
    if (limits[at].least > 0) least = std::min(least, loads[at] / limits[at].least);
  return least;
}

Quality Parts::quality() const {
  Quality quality;
  for (NodeId part = 0; part < count(); ++part) {
    quality.value = goal.combine(quality.value, goal.term(tallies[part].cut, tallies[part].mass));
    for (std::size_t c = 0; c < level->constraints; ++c) quality.excess += excess(part, c);
  }
  return quality;
}

bool Parts::worse_than(const Parts& other) const {
  const bool excused = goal.soft && quality().value < other.quality().value;
  return other.quality() < quality() && !excused;
}

double Parts::cut() const {
  double sum = 0;
  for (const Tally& tally : tallies) sum += tally.cut / 2;
  return sum;
}

Parts::Ties Parts::ties(NodeId u, NodeId to) const {
  return with_view(level->graph, [&]<class View>(const View& view) {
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
  for (const auto neighbor : View<false>(level->graph).neighbors(u)) near_cut[neighbor.node] = 1;
  near_cut[u] = 1;
  move(u, to, ties(u, to));
}

}  // namespace cutset::partitioning
