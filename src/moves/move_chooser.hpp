#pragma once

#include <algorithm>
#include <span>
#include <utility>

#include "graph/view.hpp"
#include "moves/objective.hpp"

namespace cutset {

/// Finds the label that an objective likes best for a node, among those around it.
template <class View, MoveObjective Objective>
class MoveChooser {
 public:
  using Load = typename Objective::Load;
  using Weight = typename View::Weight;

  struct Move {
    NodeId node;
    NodeId from;
    NodeId to;
    Weight tie_from;
    Weight tie_to;
  };

  MoveChooser(const View& view, const Objective& objective, std::size_t label_count)
      : view_(view), objective_(objective), ties_(label_count) {}

  /// Scratch space, which the owner must fill with 0 before the first choice.
  [[nodiscard]] std::span<Weight> ties() { return ties_; }

  /// A move to the node's own label if no other gains.
  Move choose(NodeId u, const NodeId* labels, const Load* loads) {
    if (view_.neighbor_count(u) >= room_) make_room(view_.neighbor_count(u));
    const Tally tally = settled_ > 0 ? sum_foreign_ties(u, labels, loads) : sum_all_ties(u, labels);
    return best_move(u, tally, labels, loads);
  }

 private:
  static constexpr bool kAtMostTie = requires { Objective::kAtMostTie; };
  static constexpr std::size_t kLeastRoom = 32;
  static constexpr int kMostSettled = 32;

  void make_room(std::size_t neighbors) {
    room_ = 2 * neighbors + kLeastRoom;
    around_.resize(room_);
    around_ties_.resize(room_);
  }

  struct Tally {
    Weight home;         // The ties to the node's own label.
    std::size_t listed;  // How many labels are in around_, with their ties in ties_.
  };

  // A label is listed once for each edge to it, so that no address or loop end waits for a sum.
  Tally sum_all_ties(NodeId u, const NodeId* labels) {
    NodeId* const around = around_.data();
    Weight* const ties = ties_.data();
    const EdgeId first = view_.begin(u);
    const std::size_t degree = view_.end(u) - first;
    Weight all = 0;
    for (std::size_t i = 0; i < degree; ++i) {
      const NodeId label = labels[view_.target(first + i)];
      const Weight weight = view_.weight(first + i);
      around[i] = label;
      ties[label] += weight;
      all += weight;
    }
    note(ties[labels[u]], all);
    return {ties[labels[u]], degree};
  }

  // The same for a node with many ties at home, which would all wait for each other in memory.
  Tally sum_foreign_ties(NodeId u, const NodeId* labels, const Load* loads) {
    NodeId* const around = around_.data();
    Weight* const weights = around_ties_.data();
    const NodeId own = labels[u];
    Weight home = 0;
    Weight all = 0;
    std::size_t listed = 0;
    for (const auto [v, weight] : view_.neighbors(u)) {
      static constexpr Weight kAtHome[] = {1, 0};  // Compilers would branch on a comparison.
      const NodeId label = labels[v];
      around[listed] = label;
      if constexpr (View::kWeighted) weights[listed] = weight;
      home += View::kWeighted ? weight * kAtHome[label != own] : label == own;
      all += weight;
      listed += label != own;
    }
    note(home, all);
    if (kAtMostTie &&
        objective_.appraiser(u)(own, home, loads[own] - objective_.load(u)) >= all - home)
      return {home, 0};
    Weight* const ties = ties_.data();
    for (std::size_t i = 0; i < listed; ++i) ties[around[i]] += View::kWeighted ? weights[i] : 1;
    return {home, listed};
  }

  // Chooses between the two ways to sum by how the last nodes fared. Both give the same move.
  void note(Weight home, Weight all) {
    settled_ = std::clamp(settled_ + (3 * (home > all - home) - 2), -kMostSettled, kMostSettled);
  }

  // A label met again has no ties left and cannot win. Nor can the node's own, since its load
  // counts against it there.
  Move best_move(NodeId u, Tally tally, const NodeId* labels, const Load* loads) {
    const auto [home, listed] = tally;
    NodeId* const around = around_.data();
    Weight* const around_ties = around_ties_.data();
    Weight* const ties = ties_.data();
    const auto value_of = objective_.appraiser(u);
    const double tolerance = objective_.tolerance(u);
    const NodeId from = around[listed] = labels[u];
    around_ties[listed] = home;
    double bar = value_of(from, home, loads[from] - objective_.load(u)) + tolerance;
    std::size_t best = listed;
    for (std::size_t i = 0; i < listed; ++i) {
      const NodeId label = around[i];
      const Weight tie = around_ties[i] = std::exchange(ties[label], 0);
      const double value = value_of(label, tie, loads[label]);
      best = value > bar ? i : best;
      bar = std::max(value + tolerance, bar);
    }

    if constexpr (requires { objective_.refuge(u); }) {
      const NodeId refuge = bar < 0 ? objective_.refuge(u) : kNoNode;
      if (refuge != kNoNode && value_of(refuge, 0, loads[refuge]) > bar)
        return {u, from, refuge, home, 0};
    }
    return {u, from, around[best], home, around_ties[best]};
  }

  View view_;
  Objective objective_;
  Array<Weight> ties_;  // To each label; all 0 between nodes.
  int settled_ = 0;
  std::size_t room_ = 0;
  Array<NodeId> around_;  // The labels around the node in hand.
  Array<Weight> around_ties_;
};

}  // namespace cutset
