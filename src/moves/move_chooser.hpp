#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <utility>

#include "graph/label_table.hpp"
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

/// The labels as one block sees them: its own nodes' as they are, and the others' as they were.
struct BlockLabels {
  std::array<const NodeId*, 2> before_and_now;  // Compilers would branch on a comparison.
  NodeId first;
  NodeId size;

  NodeId operator[](NodeId u) const { return before_and_now[u - first < size][u]; }
};

/// Finds the label that an objective likes best for a node, among those around it. Its memory is
/// bounded whatever the graph, so each worker can have one.
template <class View, MoveObjective Objective>
class MoveChooser {
 public:
  using Load = typename Objective::Load;
  using Weight = typename View::Weight;

  /// So many moves can be assumed at one time.
  static constexpr std::size_t kMostAssumed = 2048;

  MoveChooser(const View& view, const Objective& objective, std::span<const Load> loads)
      : view_(view),
        objective_(objective),
        loads_(loads.data()),
        slots_(std::min(std::bit_ceil(loads.size()), kSlots), Slot{}),
        table_(slots_),
        around_(std::min<std::size_t>(view.nodes(), kMostListed) + 2) {}

  /// Returns what the best move gains, and sets it, or else returns 0.
  template <class Labels>
  double choose(NodeId u, const Labels& labels, Move<Weight>& move) {
    const NodeId own = labels[u];
    const Load others = load_of(own) - objective_.load(u);
    if (stays(objective_, u, others)) return 0;
    const Tally tally = view_.neighbor_count(u) > kMostListed ? sum_ties_of_hub(u, labels)
                        : settled_ > 0                        ? sum_foreign_ties(u, labels, others)
                                                              : sum_all_ties(u, labels);
    return best_move(u, own, others, tally, move);
  }

  /// Makes later choices as if the loads had changed by this move, until `forget`.
  void assume(const Move<Weight>& move) {
    const Load load = objective_.load(move.node);
    Load& from = change_of(move.from);
    from = from - load;
    Load& to = change_of(move.to);
    to = to + load;
  }

  void forget() {
    for (Slot* slot : assumed_) *slot = {};
    assumed_.clear();
  }

 private:
  static constexpr bool kAtMostTie = requires { Objective::kAtMostTie; };
  static constexpr std::size_t kMostListed = 2048;
  static constexpr std::size_t kSlots = 8192;
  static_assert(2 * kMostAssumed + kMostListed + 2 < kSlots);
  static constexpr int kMostSettled = 32;

  struct Slot {
    NodeId label;
    std::uint32_t assumed;  // Whether `change` is set.
    Weight tie;             // Of the node in hand.
    Load change;

    [[nodiscard]] bool in_use() const {
      using Bits = std::conditional_t<View::kWeighted, std::uint64_t, Weight>;
      return (std::bit_cast<Bits>(tie) | assumed) != 0;
    }
  };
  struct Neighbor {
    Slot* slot;
    NodeId label;
    Weight tie;
  };
  struct Tally {
    Weight home;         // The ties to the node's own label.
    std::size_t listed;  // How many slots are in around_.
  };

  [[nodiscard]] Load load_of(NodeId label) const { return loads_[label] + table_[label].change; }

  Load& change_of(NodeId label) {
    Slot& slot = *assumed_.emplace_back(&table_[label]);
    slot.label = label;
    slot.assumed = 1;
    return slot.change;
  }

  static Slot* add(LabelTable<Slot> table, NodeId label, Weight weight) {
    Slot& slot = table[label];
    slot.label = label;
    slot.tie += weight;
    return &slot;
  }

  // A label is listed once for each edge to it, so that no address or loop end waits for a sum.
  template <class Labels>
  Tally sum_all_ties(NodeId u, const Labels& labels) {
    Neighbor* const around = around_.data();
    const LabelTable<Slot> table = table_;
    const EdgeId first = view_.begin(u);
    const std::size_t degree = view_.end(u) - first;
    Weight all = 0;
    for (std::size_t i = 0; i < degree; ++i) {
      const Weight weight = view_.weight(first + i);
      around[i].slot = add(table, labels[view_.target(first + i)], weight);
      all += weight;
    }
    const Weight home = table[labels[u]].tie;
    note(home, all);
    return {home, degree};
  }

  // The same for a node with many ties at home, which would all wait for each other in memory.
  template <class Labels>
  Tally sum_foreign_ties(NodeId u, const Labels& labels, Load others) {
    Neighbor* const around = around_.data();
    const NodeId own = labels[u];
    Weight home = 0;
    Weight all = 0;
    std::size_t listed = 0;
    for (const auto [v, weight] : view_.neighbors(u)) {
      static constexpr Weight kAtHome[] = {1, 0};  // Compilers would branch on a comparison.
      const NodeId label = around[listed].label = labels[v];
      if constexpr (View::kWeighted) around[listed].tie = weight;
      home += View::kWeighted ? weight * kAtHome[label != own] : label == own;
      all += weight;
      listed += label != own;
    }
    note(home, all);
    if (kAtMostTie && objective_.appraiser(u)(own, home, others) >= all - home) return {home, 0};
    const LabelTable<Slot> table = table_;
    for (std::size_t i = 0; i < listed; ++i)
      around[i].slot = add(table, around[i].label, View::kWeighted ? around[i].tie : 1);
    return {home, listed};
  }

  // A hub chooses among the labels at evenly spaced points of its weight. Its ties to those are
  // exact, and a label with a fair share of them is all but sure to be there.
  template <class Labels>
  [[gnu::noinline]] Tally sum_ties_of_hub(NodeId u, const Labels& labels) {
    const double stride = static_cast<double>(view_.degree(u)) / kMostListed;
    std::size_t listed = 0;
    double ahead = 0;
    for (const auto [v, weight] : view_.neighbors(u)) {
      ahead -= weight;
      if (ahead >= 0 || listed == kMostListed) continue;
      ahead = std::max(ahead + stride, 0.0);
      around_[listed++] = {add(table_, labels[v], weight), labels[v], weight};
    }
    Weight home = 0;
    for (const auto [v, weight] : view_.neighbors(u)) {
      Slot& slot = table_[labels[v]];
      slot.tie += weight * (slot.tie > 0);
      home += weight * (labels[v] == labels[u]);
    }
    for (std::size_t i = 0; i < listed; ++i) around_[i].slot->tie -= around_[i].tie;
    return {home, listed};
  }

  // Chooses between the two ways to sum by how the last nodes fared. Both give the same move.
  void note(Weight home, Weight all) {
    settled_ = std::clamp(settled_ + (3 * (home > all - home) - 2), -kMostSettled, kMostSettled);
  }

  // A label met again has no ties left and cannot win. Nor can the node's own, since its load
  // counts against it there.
  double best_move(NodeId u, NodeId own, Load others, Tally tally, Move<Weight>& move) {
    Neighbor* const around = around_.data();
    const Load* const loads = loads_;
    const auto value_of = objective_.appraiser(u);
    const double tolerance = objective_.tolerance(u);
    const double least = value_of(own, tally.home, others) + tolerance;
    double bar = least;
    std::size_t best = tally.listed;
    for (std::size_t i = 0; i < tally.listed; ++i) {
      Slot& slot = *around[i].slot;
      const Weight tie = around[i].tie = std::exchange(slot.tie, 0);
      const double value = value_of(slot.label, tie, loads[slot.label] + slot.change);
      best = value > bar ? i : best;
      bar = std::max(value + tolerance, bar);
    }

    if constexpr (requires { objective_.refuge(u); }) {
      const NodeId refuge = bar < 0 ? objective_.refuge(u) : kNoNode;
      const double value = refuge == kNoNode ? kForbidden : value_of(refuge, 0, load_of(refuge));
      if (value > bar && refuge != own) {
        move = {u, own, refuge, 0, least};
        return value + tolerance - least;
      }
    }
    if (best == tally.listed || around[best].slot->label == own) return 0;
    move = {u, own, around[best].slot->label, around[best].tie, least};
    return bar - least;
  }

  View view_;
  Objective objective_;
  const Load* loads_;
  Array<Slot> slots_;
  LabelTable<Slot> table_;
  Array<Slot*> assumed_;
  Array<Neighbor> around_;  // The labels around the node in hand.
  int settled_ = 0;
};

}  // namespace cutset
