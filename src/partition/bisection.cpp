#include "partition/bisection.hpp"

#include <bit>
#include <cmath>

#include "partition/multilevel.hpp"
#include "partition/refine/refinement.hpp"

namespace cutset::partitioning {
namespace {

// Nodes that are yet to be divided among the parts from `first_part` on.
struct Piece {
  Level level;
  Array<NodeId> original;
  NodeId first_part = 0;
  NodeId parts = 0;
};

struct Attempt {
  Quality quality;
  Array<NodeId> sides;
};

Goal goal_of_ratios(const Piece& piece, const Goal& whole, const Context& context) {
  Goal goal{whole.objective, 2, {}, piece.level.total_weights(context), whole.least_mass};
  for (std::size_t at = 0; at < 2 * goal.constraints(); ++at)
    goal.limits.push_back(
        {.most = std::min(whole.limits[at].most,
                          kTuning.largest_side * goal.totals[at % goal.constraints()])});
  return goal;
}

// Each bisection takes a share of the room that the piece has left.
Goal goal_of_even_sides(const Piece& piece, const Goal& whole, const Context& context) {
  Goal goal{.totals = piece.level.total_weights(context)};
  const std::size_t constraints = goal.constraints();
  goal.limits.resize(2 * constraints);
  const NodeId low_parts = piece.parts / 2;
  const double steps = std::bit_width(piece.parts - 1);
  for (std::size_t c = 0; c < constraints; ++c) {
    const double share = goal.totals[c] / piece.parts;
    const double most_room = whole.parts == 2 ? 1 : kTuning.most_room;
    const double leeway = std::min(whole.limits[c].most - share, share - whole.limits[c].least);
    const double room = share > 0 ? std::clamp(leeway / share, 0.0, most_room) : 0;
    const double allowed = share * (1 + room / std::sqrt(steps));
    goal.limits[c].most = allowed * low_parts;
    goal.limits[constraints + c].most = allowed * (piece.parts - low_parts);
  }
  return goal.loosened(piece.level);
}

// The last node that a breadth-first search reaches. A side that grows from there has one border.
NodeId furthest_from(NodeId start, const Level& level) {
  const View<false> view(level.graph);
  std::vector<bool> seen(view.nodes());
  std::vector<NodeId> reached{start};
  seen[start] = true;
  for (std::size_t next = 0; next < reached.size(); ++next)
    for (const auto neighbor : view.neighbors(reached[next])) {
      if (!seen[neighbor.node]) reached.push_back(neighbor.node);
      seen[neighbor.node] = true;
    }
  return reached.back();
}

// The search itself grows a side from one node, because the other side starts far over its limit.
Parts grow_sides(const Level& level, const Goal& goal, const Plan& plan, NodeId tries,
                 std::uint64_t seed, const Context& context) {
  Random random(seed);
  Parts best;
  for (NodeId attempt = 0; attempt < tries; ++attempt) {
    const NodeId grown = attempt % 2;
    Array<NodeId> labels(level.nodes(), 1 - grown);
    const NodeId start = random.below(level.nodes());
    labels[attempt == 0 ? furthest_from(start, level) : start] = grown;
    Parts parts(level, goal, std::move(labels), context);
    refine(parts, {.work = kUnlimited, .intensity = {.patience = plan.intensity.patience}},
           random.bits(), context);
    if (attempt == 0 || parts.quality() < best.quality()) best = std::move(parts);
  }
  return best;
}

Parts bisect_once(const Piece& piece, const Goal& whole, const Plan& plan, std::uint64_t seed,
                  const Context& context) {
  const Goal goal = whole.wants_even_parts() ? goal_of_even_sides(piece, whole, context)
                                             : goal_of_ratios(piece, whole, context);
  Hierarchy hierarchy = coarsen(piece.level, goal, plan, nullptr, seed, context);
  const NodeId tries =
      std::clamp<NodeId>(piece.level.nodes() / kTuning.nodes_per_side, 1, plan.intensity.sides);
  Parts parts =
      grow_sides(hierarchy.coarsest(), goal_at(hierarchy, goal), plan, tries, seed, context);
  uncoarsen(hierarchy, parts, goal, plan, seed, context);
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
  taken.level = level.extract(members, number, context);
  return taken;
}

}  // namespace

Array<NodeId> bisect_recursively(const Level& level, const Goal& goal, const Plan& plan,
                                 std::uint64_t seed, const Context& context) {
  Array<NodeId> labels(level.nodes());
  std::vector<Piece> pieces(1);
  pieces[0] = {
      {level.graph.borrowed(), borrow<double>(level.weights),
       goal.wants_even_parts() ? Array<double>() : borrow<double>(level.mass), level.constraints},
      tabulate<NodeId>(context, level.nodes(), std::identity()),
      0,
      goal.parts};
  const Plan small_plan = bisection_plan(plan, level);
  const double affordable =
      plan.intensity.start_share * plan.work / level.work() / std::bit_width(goal.parts - 1);
  while (!pieces.empty()) {
    const double least_tries = pieces.size() == 1 && level.work() < kTuning.twice_below ? 2 : 1;
    const auto tries =
        static_cast<std::size_t>(std::clamp(affordable, least_tries, kTuning.most_bisections));
    std::vector<Attempt> attempts(pieces.size() * tries);
    double work = 0;
    for (const Piece& piece : pieces) work += piece.level.work();
    // Pieces may differ widely in size, and the largest would keep all others waiting.
    const auto threads_for = [&](const Piece& piece, std::size_t tasks) {
      return context.share(std::lround(tasks * work / piece.level.work()));
    };
    context.run(attempts.size(), [&](std::size_t task, int) {
      const Piece& piece = pieces[task / tries];
      Parts parts = bisect_once(piece, goal, small_plan,
                                hash(seed, piece.first_part, piece.parts, task % tries),
                                threads_for(piece, tries));
      attempts[task] = {parts.quality(), std::move(parts.labels)};
    });
    std::vector<Piece> halves(2 * pieces.size());
    context.run(halves.size(), [&](std::size_t task, int) {
      const auto first = attempts.begin() + task / 2 * tries;
      const auto best = std::min_element(
          first, first + tries, [](const auto& a, const auto& b) { return a.quality < b.quality; });
      const Piece& piece = pieces[task / 2];
      halves[task] = take_side(piece, best->sides, task % 2, labels, threads_for(piece, 2));
    });
    std::erase_if(halves, [](const Piece& piece) { return piece.parts == 0; });
    pieces = std::move(halves);
  }
  return labels;
}

}  // namespace cutset::partitioning
