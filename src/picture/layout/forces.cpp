#include "picture/layout/forces.hpp"

#include <numeric>

#include "base/random.hpp"
#include "graph/hierarchy.hpp"
#include "graph/view.hpp"
#include "picture/layout/repulsion.hpp"

namespace cutset::picture {
namespace {

/// Folds arise on the coarse levels, and up to this size it is cheap to start them afresh.
constexpr NodeId kRetriedNodes = 150;
constexpr std::size_t kForceGrain = 1024;
constexpr double kMomentum = 0.8;
/// Steps and scatter are in mean edge lengths.
constexpr double kFirstStep = 0.15;
constexpr double kLastStep = 0.004;
constexpr double kScatter = 0.3;

struct Level {
  Adjacency springs;
  Array<double> masses;
  Range range;

  [[nodiscard]] NodeId nodes() const { return springs.nodes(); }
  /// Long-range repulsion unfolds the contracted levels, but would crush the rim of the finest.
  [[nodiscard]] Level merged(const Merger& merger) const {
    return {merger.edges(springs), merger.sums(masses), Range::kLong};
  }
};

// The work done against each kind of force in enlarging the drawing. The two are equal at the best
// size, and each is a power of the size.
struct Work {
  double springs = 0;
  double repulsion = 0;

  [[nodiscard]] double best_scale(Range range) const {
    return std::pow(repulsion / springs, range == Range::kLong ? 1.0 / 3 : 1.0 / 4);
  }
  /// Under short-range repulsion, this grows with the energy at the best size.
  [[nodiscard]] double energy_rank() const { return springs * repulsion * repulsion * repulsion; }
};

Point spring_pull(const Level& level, const Points& points, NodeId u) {
  Point pull;
  for (const auto [v, stiffness] : View<true>(level.springs).neighbors(u)) {
    const Point along = points[v] - points[u];
    pull += stiffness * length(along) * along;
  }
  return pull;
}

Work work_of(const Level& level, Range range, const Points& points, const Context& context) {
  Work work;
  const Points pushes = Repulsion(level.masses, range).at(points, context);
  for (NodeId u = 0; u < level.nodes(); ++u) {
    work.springs -= dot(points[u], spring_pull(level, points, u));
    work.repulsion += level.masses[u] * dot(points[u], pushes[u]);
  }
  return work;
}

double mean_edge_length(const Adjacency& graph, const Points& points) {
  double sum = 0;
  for (NodeId u = 0; u < graph.nodes(); ++u)
    for (const auto edge : View<false>(graph).neighbors(u))
      sum += length(points[edge.node] - points[u]);
  return graph.entries() == 0 ? 1 : sum / static_cast<double>(graph.entries());
}

void relax(const Level& level, Points& points, const Context& context) {
  const NodeId nodes = level.nodes();
  const double scale = work_of(level, level.range, points, context).best_scale(level.range);
  if (scale > 0 && std::isfinite(scale))
    for (Point& point : points) point = scale * point;

  // Small levels settle quickly, and large ones start near their end.
  const int rounds = static_cast<int>(std::min({20.0 + 4 * nodes, 200.0, 40 + 1e5 / nodes}));
  const double cooling = std::pow(kLastStep / kFirstStep, 1.0 / rounds);
  double step = kFirstStep * mean_edge_length(level.springs, points);
  Points velocities(nodes);
  Repulsion repulsion(level.masses, level.range);
  for (int round = 0; round < rounds; ++round, step *= cooling) {
    context.check_cancelled();
    const Points pushes = repulsion.at(points, context);
    const auto accelerate = [&](NodeId u) {
      const Point force = spring_pull(level, points, u) + level.masses[u] * pushes[u];
      velocities[u] = kMomentum * velocities[u] + step * unit(force);
    };
    for_each_index(context, nodes, accelerate, kForceGrain);
    for (NodeId u = 0; u < nodes; ++u) points[u] += velocities[u];
  }
}

// Pairs each node with its most tightly tied free neighbour. One without a free neighbour joins a
// pair, so that every level at least halves.
Clustering pair_up(const Level& level, std::uint64_t seed, const Context& context) {
  std::vector<NodeId> order(level.nodes());
  std::iota(order.begin(), order.end(), 0);
  Random(seed).shuffle(order);
  std::vector<bool> taken(level.nodes());
  UnionFind pairs(level.nodes(), context);
  for (const bool only_free : {true, false}) {
    for (const NodeId u : order) {
      if (taken[u]) continue;
      std::pair<double, NodeId> best{0, kNoNode};
      for (const auto [v, stiffness] : View<true>(level.springs).neighbors(u))
        if (const double tie = stiffness / level.masses[v]; tie > best.first) best = {tie, v};
      if (best.second == kNoNode || (only_free && taken[best.second])) continue;
      pairs.join(u, best.second);
      taken[u] = taken[best.second] = true;
    }
  }
  return pairs.sets(context);
}

Points place(const Level& level, int tries, std::uint64_t seed, const Context& context);

Points best_of_tries(const Level& level, int tries, std::uint64_t seed, const Context& context) {
  std::vector<Points> drawings(tries);
  std::vector<double> energies(tries);
  context.run(tries, [&](std::size_t attempt, int /*worker*/) {
    drawings[attempt] = place(level, 1, hash(seed, attempt), context.serial());
    energies[attempt] =
        work_of(level, Range::kShort, drawings[attempt], context.serial()).energy_rank();
  });
  return drawings[std::min_element(energies.begin(), energies.end()) - energies.begin()];
}

Points place(const Level& level, int tries, std::uint64_t seed, const Context& context) {
  if (level.nodes() == 1) return {Point{}};
  if (tries > 1 && level.nodes() <= kRetriedNodes)
    return best_of_tries(level, tries, seed, context);

  const Clustering pairs = pair_up(level, seed, context);
  const Level paired = level.merged(Merger(pairs, context));
  const Points coarse = place(paired, tries, hash(seed), context);

  const double scatter = kScatter * mean_edge_length(paired.springs, coarse);
  Random random(hash(seed, level.nodes()));
  Points points(level.nodes());
  for (NodeId u = 0; u < level.nodes(); ++u) {
    const double distance = scatter * std::sqrt(random.unit());
    points[u] =
        coarse[pairs.labels[u]] + distance * direction(2 * std::numbers::pi * random.unit());
  }
  relax(level, points, context);
  return points;
}

}  // namespace

Points balance_forces(const Adjacency& springs, std::span<const double> masses, int tries,
                      const Context& context) {
  return place({springs.borrowed(), borrow(masses), Range::kShort}, tries, 0, context);
}

}  // namespace cutset::picture
