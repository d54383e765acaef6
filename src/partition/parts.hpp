#pragma once

#include "partition/problem.hpp"

namespace cutset::partitioning {

/// What the objectives need to know of one part.
struct Tally {
  NodeId size = 0;  ///< In nodes of the current level.
  double mass = 0;
  double cut = 0;

  void operator+=(const Tally& other) {
    size += other.size;
    mass += other.mass;
    cut += other.cut;
  }
  /// Counts a node that joins (`sign` 1) or leaves (-1), whose edges weigh `degree`. Where heavy
  /// nodes have come and gone, rounding would pass for a cut of 0, so ratios are made to err
  /// upwards.
  void count(int sign, double node_mass, double more_cut, double degree, const Goal& goal) {
    const double doubt = goal.objective == Objective::kCut ? 0 : 1e-15;
    size += sign;
    mass += sign * node_mass - doubt * (mass + node_mass);
    cut += more_cut + doubt * (cut + degree);
  }
};

/// A partition of one level, with the totals that moves keep up to date.
struct Parts {
  Parts() = default;
  /// The level must outlive it. Cost: O(nodes + edges).
  Parts(const Level& level, const Goal& goal, Array<NodeId> labels, const Context& context);
  /// A copy, made by all threads.
  Parts(const Parts& other, const Context& context);

  const Level* level = nullptr;
  Goal goal;
  Array<NodeId> labels;
  Array<std::uint8_t> near_cut;  ///< 1 for each node with a neighbour elsewhere, and some others.
  std::vector<Tally> tallies;
  std::vector<double> loads;   ///< Laid out as the goal's limits.
  std::vector<double> prices;  ///< Likewise: what annealing last charged for a unit of load.

  /// Sums the totals afresh: running ones lose light edges beside very heavy ones.
  void measure(const Context& context);
  /// For assertions: whether the totals are those of the labels, and `near_cut` misses no node.
  [[nodiscard]] bool totals_are_true() const;
  /// Drops the coarsest level, which is this one, and becomes a partition of the next.
  void expand(Hierarchy<Level>& hierarchy, const Context& context);

  [[nodiscard]] NodeId count() const { return goal.parts; }
  /// The weight that a part can take on, and that it can give up, within its limits.
  [[nodiscard]] double room(NodeId part, std::size_t constraint = 0) const {
    const std::size_t at = part * level->constraints + constraint;
    return goal.limits[at].most - loads[at];
  }
  [[nodiscard]] double spare(NodeId part, std::size_t constraint = 0) const {
    const std::size_t at = part * level->constraints + constraint;
    return loads[at] - goal.limits[at].least;
  }
  [[nodiscard]] double leeway(Limit limit, NodeId part, std::size_t constraint) const {
    return limit == Limit::kUpper ? room(part, constraint) : spare(part, constraint);
  }
  [[nodiscard]] bool fits(NodeId u, NodeId part) const {
    for (std::size_t c = 0; c < level->constraints; ++c)
      if (level->weight(u, c) > room(part, c)) return false;
    return true;
  }
  /// Whether u's own part can spare it, and `part` has room for it.
  [[nodiscard]] bool may_move(NodeId u, NodeId part) const {
    for (std::size_t c = 0; c < level->constraints; ++c)
      if (level->weight(u, c) > std::max(spare(labels[u], c), 0.0)) return false;
    return fits(u, part);
  }
  [[nodiscard]] bool breaks(Limit limit, NodeId part) const {
    for (std::size_t c = 0; c < level->constraints; ++c)
      if (leeway(limit, part, c) < 0) return true;
    return false;
  }
  /// Whether any part does.
  [[nodiscard]] bool breaks(Limit limit) const;
  /// A part's excess under one constraint if it were heavier by `added`.
  [[nodiscard]] double excess(NodeId part, std::size_t constraint, double added = 0) const {
    return goal.excess(std::min(room(part, constraint) - added, spare(part, constraint) + added),
                       constraint);
  }
  /// Whether the excess falls if u goes to part `to`.
  [[nodiscard]] bool lowers_excess(NodeId u, NodeId to) const;
  /// The excess of two parts if these weights, one for each constraint, went from one to the other.
  [[nodiscard]] double excess_after(NodeId from, NodeId to, std::span<const double> shift) const;
  /// The least share of its lower limit in `limits` that a part reaches, up to 1.
  [[nodiscard]] double share_reached(std::span<const Limits> limits) const;
  /// By how much a part's term of the objective would rise with this much more cut and mass.
  [[nodiscard]] double change(NodeId part, double cut, double mass) const {
    const Tally& tally = tallies[part];
    return goal.term(tally.cut + cut, tally.mass + mass) - goal.term(tally.cut, tally.mass);
  }
  [[nodiscard]] Quality quality() const;
  /// Under soft limits a lower value is not worse, whatever the excess.
  [[nodiscard]] bool worse_than(const Parts& other) const;
  [[nodiscard]] double cut() const;

  /// The weight of a node's edges: all, those into its own part, and those into the one it joins.
  struct Ties {
    double all = 0;
    double from = 0;
    double to = 0;
  };
  /// Cost: O(u's edges).
  [[nodiscard]] Ties ties(NodeId u, NodeId to) const;
  /// Leaves `near_cut` to the caller.
  void move(NodeId u, NodeId to, const Ties& ties) {
    const NodeId from = std::exchange(labels[u], to);
    const double mass = level->mass_of(u);
    tallies[from].count(-1, mass, 2 * ties.from - ties.all, ties.all, goal);
    tallies[to].count(1, mass, ties.all - 2 * ties.to, ties.all, goal);
    for (std::size_t c = 0; c < level->constraints; ++c) {
      loads[from * level->constraints + c] -= level->weight(u, c);
      loads[to * level->constraints + c] += level->weight(u, c);
    }
  }
  /// Cost: O(u's edges).
  void move(NodeId u, NodeId to);
};

}  // namespace cutset::partitioning
