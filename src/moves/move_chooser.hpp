#pragma once

#include <algorithm>
#include <array>
#include <utility>

#include "base/random.hpp"
#include "graph/view.hpp"
#include "moves/objective.hpp"

namespace cutset {

template <class Weight>
struct Move {
  NodeId node;
  NodeId from;
  NodeId to;
  Weight tie_to;
  double bar;  ///< What the new label must be worth for the move to gain.
};

/// A node with more edges than this is a hub, and considers only so many labels.
constexpr std::size_t kMostLabelsAround = 2048;

/// Finds the label that an objective likes best for a node, among those around it.
template <class View, MoveObjective Objective, class Sight>
class MoveChooser {
 public:
  using Load = typename Objective::Load;
  using Weight = typename View::Weight;

  MoveChooser(const View& view, const Objective& objective, const Sight& sight)
      : view_(view), objective_(objective), sight_(sight) {}

  /// Returns what the best move gains, and sets it, or else returns 0.
  double choose(NodeId u, Move<Weight>& move) {
    const NodeId own = sight_.label_of(u);
    const Load others = sight_.load(sight_.find(own)) - objective_.load(u);
    if (stays(objective_, u, others)) return 0;
    const Tally tally = view_.neighbor_count(u) > kMostLabelsAround ? sum_ties_of_hub(u, own)
                        : settled_ > 0 ? sum_foreign_ties(u, own, others)
                                       : sum_all_ties(u, own);
    return best_move(u, own, others, tally, move);
  }

 private:
  using Place = typename Sight::Place;
  static constexpr bool kAtMostTie = requires { Objective::kAtMostTie; };
  static constexpr int kMostSettled = 32;

  struct Tally {
    Weight home;         // The ties to the node's own label.
    std::size_t listed;  // How many places are in around_.
  };

  static Place add(const Sight& sight, NodeId label, Weight weight) {
    const Place place = sight.find(label);
    sight.tie(place) += weight;
    return place;
  }

  // A label is listed once for each edge to it, so that no address or loop end waits for a sum.
  Tally sum_all_ties(NodeId u, NodeId own) {
    const Sight sight = sight_;
    const EdgeId first = view_.begin(u);
    const std::size_t degree = view_.end(u) - first;
    Weight all = 0;
    for (std::size_t i = 0; i < degree; ++i) {
      const Weight weight = view_.weight(first + i);
      around_[i] = add(sight, sight.label_of(view_.target(first + i)), weight);
      all += weight;
    }
    const Weight home = sight.tie(sight.find(own));
    note(home, all);
    return {home, degree};
  }

  // The same for a node with many ties at home, which would all wait for each other in memory.
  Tally sum_foreign_ties(NodeId u, NodeId own, Load others) {
    const Sight sight = sight_;
    Weight home = 0;
    Weight all = 0;
    std::size_t listed = 0;
    for (const auto [v, weight] : view_.neighbors(u)) {
      static constexpr Weight kAtHome[] = {1, 0};  // Compilers would branch on a comparison.
      const NodeId label = foreign_[listed] = sight.label_of(v);
      if constexpr (View::kWeighted) ties_[listed] = weight;
      home += View::kWeighted ? weight * kAtHome[label != own] : label == own;
      all += weight;
      listed += label != own;
    }
    note(home, all);
    if (kAtMostTie && objective_.appraiser(u)(own, home, others) >= all - home) return {home, 0};
    for (std::size_t i = 0; i < listed; ++i)
      around_[i] = add(sight, foreign_[i], View::kWeighted ? ties_[i] : 1);
    return {home, listed};
  }

  // A hub considers the labels at points spread over its weight, unevenly lest they fall in step
  // with the numbering. Its ties to those are exact, and a label with a fair share of them is all
  // but sure to be there.
  [[gnu::noinline]] Tally sum_ties_of_hub(NodeId u, NodeId own) {
    const double stride = static_cast<double>(view_.degree(u)) / kMostLabelsAround;
    std::size_t listed = 0;
    double ahead = 0;
    for (const auto [v, weight] : view_.neighbors(u)) {
      ahead -= weight;
      if (ahead >= 0 || listed == kMostLabelsAround) continue;
      ahead = std::max(ahead + stride * (0.5 + to_unit(hash(u, listed))), 0.0);
      ties_[listed] = weight;
      around_[listed++] = add(sight_, sight_.label_of(v), weight);
    }
    Weight home = 0;
    for (const auto [v, weight] : view_.neighbors(u)) {
      const NodeId label = sight_.label_of(v);
      Weight& tie = sight_.tie(sight_.find(label));
      tie += weight * (tie > 0);
      home += weight * (label == own);
    }
    for (std::size_t i = 0; i < listed; ++i) sight_.tie(around_[i]) -= ties_[i];
    return {home, listed};
  }

  // Chooses between the two ways to sum by how the last nodes fared. Both give the same move.
  void note(Weight home, Weight all) {
    settled_ = std::clamp(settled_ + (3 * (home > all - home) - 2), -kMostSettled, kMostSettled);
  }

  // A label met again has no ties left and cannot win. Nor can the node's own, since its load
  // counts against it there.
  double best_move(NodeId u, NodeId own, Load others, Tally tally, Move<Weight>& move) {
    const Sight sight = sight_;
    const auto value_of = objective_.appraiser(u);
    const double tolerance = objective_.tolerance(u);
    const double least = value_of(own, tally.home, others) + tolerance;
    double bar = least;
    std::size_t best = tally.listed;
    for (std::size_t i = 0; i < tally.listed; ++i) {
      const Place place = around_[i];
      const Weight tie = ties_[i] = std::exchange(sight.tie(place), 0);
      const double value = value_of(sight.label(place), tie, sight.load(place));
      best = value > bar ? i : best;
      bar = std::max(value + tolerance, bar);
    }

    const NodeId to = best < tally.listed ? sight.label(around_[best]) : own;
    if constexpr (requires { objective_.refuge(u); }) {
      const NodeId refuge = bar < 0 ? objective_.refuge(u) : kNoNode;
      if (refuge != kNoNode && refuge != own) {
        const double value = value_of(refuge, 0, sight.load(sight.find(refuge)));
        move = {u, own, refuge, 0, least};
        if (value > bar) return value + tolerance - least;
      }
    }
    if (to == own) return 0;
    move = {u, own, to, ties_[best], least};
    return bar - least;
  }

  View view_;
  Objective objective_;
  Sight sight_;
  int settled_ = 0;
  std::array<Place, kMostLabelsAround> around_;  // The labels around the node in hand.
  std::array<Weight, kMostLabelsAround> ties_;
  std::array<NodeId, kMostLabelsAround> foreign_;
};

}  // namespace cutset
