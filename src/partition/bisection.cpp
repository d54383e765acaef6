#include "partition/bisection.hpp"

#include <bit>
#include <cmath>

#include "graph/view.hpp"

namespace cutset::partitioning {
namespace {

// Nodes that are yet to be divided among the parts from `first_part` on.
struct Piece {
  std::unique_ptr<OwnedLevel> owned;
  Level level;
  Array<NodeId> original;
  NodeId first_part = 0;
  NodeId parts = 0;
};

// Each bisection takes an equal factor of the room that the piece has left.
Goal goal_of(const Piece& piece, const Goal& whole, const Context& context) {
  Goal goal{.totals = total_weights(piece.level, context), .least_mass = whole.least_mass};
  if (!piece.level.mass.empty()) {
    goal.objective = whole.objective;
    for (const int side : {0, 1})
      for (std::size_t c = 0; c < goal.constraints(); ++c)
        goal.limits.push_back(std::min(whole.limited() ? whole.limits[side * goal.constraints() + c] : kUnlimited, TUNE(NATURAL, 0.8) * goal.totals[c]));
    return goal;
  }
  const std::size_t constraints = goal.constraints();
  goal.limits.resize(2 * constraints);
  const double steps = std::bit_width(piece.parts - 1);
  for (std::size_t c = 0; c < constraints; ++c) {
    const double share = goal.totals[c] / piece.parts;
    const double room = share > 0 ? std::clamp(whole.limits[c] / share - 1, 0.0, TUNE(ROOMCAP, 0.3)) : 0;
    const double allowed = share * (1 + room / std::pow(steps, TUNE(STEPPOW, 1)));
    goal.limits[c] = allowed * (piece.parts / 2);
    goal.limits[constraints + c] = allowed * (piece.parts - piece.parts / 2);
  }
  return loosened(goal, piece.level);
}

// The search itself grows a side from one node, because the other side starts far over its limit.
Parts grow_sides(const Level& level, const Goal& goal, const Intensity& intensity, int tries,
                 std::uint64_t seed, Refiner& refiner) {
  Random random(seed);
  Parts best;
  for (int attempt = 0; attempt < tries; ++attempt) {
    const NodeId grown = attempt % 2;
    Array<NodeId> labels(level.nodes(), 1 - grown);
    labels[random.below(level.nodes())] = grown;
    Parts parts(level, goal, std::move(labels), refiner.context());
    refiner.refine(parts, intensity, random.bits());
    if (attempt == 0 || parts.quality() < best.quality()) best = std::move(parts);
  }
  return best;
}

Parts bisect_once(const Level& level, const Goal& goal, const Plan& whole, std::uint64_t seed,
                  Refiner& refiner) {
  Plan plan{.coarsest = static_cast<NodeId>(TUNE(BCOARSE, 40)), .irregular = whole.irregular,
            .intensity = {.sweeps = whole.irregular ? static_cast<int>(TUNE(BSWEEPS, 0)) : 0, .patience = {static_cast<std::size_t>(TUNE(BEXC, 20)), TUNE(BPSHARE, 0.3), static_cast<int>(TUNE(BPASSES, 3))}}};
  Hierarchy hierarchy = coarsen(level, goal, plan, nullptr, seed, refiner.context());
  const Level coarsest = hierarchy.coarsest();
  Intensity first = plan.intensity;
  first.sweeps = 0;
  const int tries = std::clamp<int>(level.nodes() / TUNE(GROWDIV, 16), 1, TUNE(GROWS, 4));
  Parts parts = grow_sides(coarsest, hierarchy.depth() > 0 ? loosened(goal, coarsest) : goal,
                           first, tries, seed, refiner);
  uncoarsen(hierarchy, parts, goal, plan.intensity, seed, refiner);
  return parts;
}

// Writes the labels of a side that is done, and returns the side as a piece otherwise.
Piece take_side(const Piece& piece, std::span<const NodeId> sides, NodeId side,
                std::span<NodeId> labels, const Context& context) {
  NodeId low_parts = piece.parts / 2;
  if (!piece.level.mass.empty()) {
    std::array<double, 2> weights{};
    for (NodeId u = 0; u < sides.size(); ++u) weights[sides[u]] += piece.level.weight(u);
    const double share = weights[0] > 0 ? weights[0] / (weights[0] + weights[1]) : 0;
    low_parts = std::clamp<NodeId>(std::lround(share * piece.parts), 1, piece.parts - 1);
  }
  Piece taken{.first_part = piece.first_part + side * low_parts,
              .parts = side == 0 ? low_parts : piece.parts - low_parts};
  const Level& level = piece.level;
  const Array<NodeId> members =
      select_indices(context, level.nodes(), [&](NodeId u) { return sides[u] == side; });
  if (taken.parts == 1 || members.size() <= taken.parts) {
    for (NodeId i = 0; i < members.size(); ++i)
      labels[piece.original[members[i]]] = taken.first_part + i % taken.parts;
    return {};
  }
  Array<NodeId> number(level.nodes(), kNoNode);
  taken.original.resize(members.size());
  for (NodeId i = 0; i < members.size(); ++i) {
    number[members[i]] = i;
    taken.original[i] = piece.original[members[i]];
  }
  taken.owned = std::make_unique<OwnedLevel>(extract(level, members, number, context));
  taken.level = taken.owned->view();
  return taken;
}

}  // namespace

Array<NodeId> bisect_recursively(const Level& level, const Goal& goal, const Plan& plan,
                                 Splitting splitting, std::uint64_t seed, const Context& context) {
  const Context serial = context.serial();
  PerWorker<Refiner> refiners(context);
  Array<NodeId> labels(level.nodes());
  std::vector<Piece> pieces(1);
  Level whole = level;
  if (splitting == Splitting::kEven) whole.mass = {};
  pieces[0] = {nullptr, whole,
               tabulate<NodeId>(context, level.nodes(), [](NodeId u) { return u; }), 0, goal.parts};
  const double affordable = plan.start_work / level.work() / std::bit_width(goal.parts - 1);
  while (!pieces.empty()) {
    const std::size_t least = pieces.size() == 1 ? TUNE(TRIES1, 2) : TUNE(TRIESMIN, 1);
    const auto tries = std::max(least, static_cast<std::size_t>(std::min(affordable, TUNE(TRIES, 16))));
    struct Attempt {
      Quality quality;
      Array<NodeId> sides;
    };
    std::vector<Attempt> attempts(pieces.size() * tries);
    context.run(attempts.size(), [&](std::size_t task, int worker) {
      const Piece& piece = pieces[task / tries];
      Parts parts = bisect_once(piece.level, goal_of(piece, goal, serial), plan,
                                hash(seed, piece.first_part, piece.parts, task % tries),
                                refiners.get(worker, serial));
      attempts[task] = {parts.quality(), std::move(parts.labels)};
    });
    std::vector<Piece> halves(2 * pieces.size());
    context.run(halves.size(), [&](std::size_t task, int) {
      const auto first = attempts.begin() + task / 2 * tries;
      const auto best = std::min_element(first, first + tries, [](const auto& a, const auto& b) {
        return a.quality < b.quality;
      });
      halves[task] = take_side(pieces[task / 2], best->sides, task % 2, labels, serial);
    });
    std::erase_if(halves, [](const Piece& piece) { return piece.parts == 0; });
    pieces = std::move(halves);
  }
  return labels;
}

}  // namespace cutset::partitioning
