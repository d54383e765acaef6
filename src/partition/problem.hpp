#pragma once

// What is to be partitioned, and what makes a partition good.

#include <limits>

#include "base/random.hpp"
#include "graph/hierarchy.hpp"
#include "graph/view.hpp"
#include "partition/tuning.hpp"

namespace cutset::partitioning {

constexpr double kUnlimited = std::numeric_limits<double>::infinity();

/// A graph with its nodes' figures: the input, whose arrays it borrows, or a contraction of it.
struct Level {
  Adjacency graph;
  Array<double> weights;  ///< `constraints` values for each node in turn; empty if all 1.
  Array<double> mass;     ///< What a part's cut is divided by; empty for the plain cut.
  std::size_t constraints = 1;

  [[nodiscard]] Level merged(const Merger& merger) const;
  /// The level on `members`. `number` gives the place in that list of each of them, and kNoNode for
  /// their other neighbours.
  [[nodiscard]] Level extract(std::span<const NodeId> members, std::span<const NodeId> number,
                              const Context& context) const;

  [[nodiscard]] NodeId nodes() const { return graph.nodes(); }
  [[nodiscard]] double weight(NodeId u, std::size_t constraint = 0) const {
    return weights.empty() ? 1 : weights[u * constraints + constraint];
  }
  [[nodiscard]] double mass_of(NodeId u) const { return mass.empty() ? 0 : mass[u]; }
  /// From a sample of the edges.
  [[nodiscard]] double mean_edge_weight() const;
  /// For the Goal.
  [[nodiscard]] std::vector<double> total_weights(const Context& context) const;
  [[nodiscard]] double least_mass(const Context& context) const;

  [[nodiscard]] bool dense() const { return graph.entries() >= kTuning.dense_from * nodes(); }
  /// The cost of one pass, in edge visits.
  [[nodiscard]] double work() const {
    constexpr double kVisitsPerNode = 8;
    return static_cast<double>(graph.entries()) + kVisitsPerNode * nodes();
  }
  /// For loops that visit the edges, and that may give each chunk a table of some `parts`.
  [[nodiscard]] std::size_t grain(NodeId parts = 0) const {
    constexpr double kChunkWork = 32768;
    constexpr double kWorkPerPart = 256;
    return 1 + std::max(kChunkWork, kWorkPerPart * parts) * nodes() / work();
  }
};

/// A part's ratio is its cut over its mass: the normalized and the ratio cut differ only in mass.
enum class Objective { kCut, kSumOfRatios, kLargestRatio };

/// Less is better, and keeping the limits comes first.
struct Quality {
  double excess = 0;
  double value = 0;
  bool operator<(const Quality& other) const {
    return excess < other.excess || (excess == other.excess && value < other.value);
  }
};

/// What a part may weigh under one constraint.
struct Limits {
  double least = std::numeric_limits<double>::lowest();
  double most = kUnlimited;
};
enum class Limit { kUpper, kLower };

struct Goal {
  Objective objective = Objective::kCut;
  NodeId parts = 2;
  std::vector<Limits> limits;  ///< One for each constraint, for each part in turn.
  std::vector<double> totals;  ///< The whole graph's weight under each constraint.
  double least_mass = 1;       ///< Half of the least positive mass: anything lower is rounding.
  bool coarse = false;         ///< Whether finer levels follow.
  bool soft = false;  ///< Whether slight breaches of the limits may be left to finer levels.

  [[nodiscard]] std::size_t constraints() const { return totals.size(); }
  [[nodiscard]] bool limited() const { return limits[0].most != kUnlimited; }
  /// Whether bisections must keep to shares fixed beforehand.
  [[nodiscard]] bool wants_even_parts() const {
    return objective == Objective::kCut || (limited() && parts > 2);
  }

  /// This goal with limits that a coarse level's nodes are small enough to meet.
  [[nodiscard]] Goal loosened(const Level& level) const;
  /// This goal with each lower limit at a share of what it is; at 0 there is none.
  [[nodiscard]] Goal with_lower_limits(double share) const {
    Goal eased = *this;
    for (Limits& each : eased.limits)
      each.least = share > 0 && each.least > 0 ? share * each.least : Limits{}.least;
    return eased;
  }

  /// A part's term of the objective.
  [[nodiscard]] double term(double cut, double mass) const {
    if (objective == Objective::kCut) return cut / 2;
    constexpr double kMassless = 1e30;  // Makes a cut around no mass dear, and yet finite.
    return mass < least_mass ? std::max(cut, 0.0) / least_mass * kMassless
                             : std::max(cut, 0.0) / mass;
  }
  [[nodiscard]] double combine(double value, double term) const {
    return objective == Objective::kLargestRatio ? std::max(value, term) : value + term;
  }
  /// For a part that is `leeway` inside one of its limits. Squared, so that spreading a breach
  /// among neighbours counts as progress.
  [[nodiscard]] double excess(double leeway, std::size_t constraint) const {
    if (leeway >= 0) return 0;
    const double share = leeway / totals[constraint];
    return share * share;
  }
};

}  // namespace cutset::partitioning
