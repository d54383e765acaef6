#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "graph/view.hpp"
#include "moves/objective.hpp"

namespace cutset {

struct Sweep {
  std::size_t moves = 0;
  double gain = 0;  ///< As the movers saw it; moves of neighbours in one wave blur it.

  void operator+=(const Sweep& other) {
    moves += other.moves;
    gain += other.gain;
  }
};

/// One worker's labels and loads, and the moving of nodes on them. No other core touches these, so
/// the loops over edges need neither locks nor tests of whose node a neighbour is.
template <class View, MoveObjective Objective>
class alignas(64) Replica {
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

  /// Works on the given arrays themselves.
  Replica(const View& view, const Objective& objective, std::span<NodeId> labels,
          std::span<Load> loads)
      : view_(view),
        objective_(objective),
        labels_(labels.data()),
        loads_(loads.data()),
        ties_(loads.size()),
        woken_(view.nodes()) {}

  /// Works on arrays of its own.
  Replica(const View& view, const Objective& objective, std::size_t label_count)
      : view_(view),
        objective_(objective),
        own_labels_(view.nodes()),
        own_loads_(label_count),
        labels_(own_labels_.data()),
        loads_(own_loads_.data()),
        ties_(label_count),
        woken_(view.nodes()) {}

  /// Clears this part of the scratch space; a new replica needs all of it cleared.
  void clear(std::size_t part, std::size_t parts) {
    const auto clear_part = [&](auto& values) {
      std::fill(values.begin() + values.size() * part / parts,
                values.begin() + values.size() * (part + 1) / parts, 0);
    };
    clear_part(ties_);
    clear_part(woken_);
  }

  /// For a replica with arrays of its own; call it on the worker's own core.
  void catch_up(std::span<const NodeId> labels, std::span<const Load> loads) {
    std::copy(labels.begin(), labels.end(), labels_);
    std::copy(loads.begin(), loads.end(), loads_);
  }

  /// Moves each of the nodes in turn, for good.
  template <bool Waking>
  Sweep move(std::span<const NodeId> nodes) {
    Sweep done;
    for_each_move<Waking>(nodes, [&](const Move& move) {
      done += {1, gain_of(move)};
      if constexpr (Waking) woken_[move.node] = 0;
    });
    return done;
  }

  /// Sets the nodes of the next proposal, by degree and then from a random one onwards. Rows of one
  /// length in a run make the ends of the loops predictable, and hubs choose better once the nodes
  /// around them have.
  template <class NodeAt>
  void order(const NodeAt& node_at, NodeId count, std::uint64_t random) {
    const auto class_of = [&](NodeId i) {
      return std::min(view_.neighbor_count(node_at(i)), kDegreeClasses - 1);
    };
    std::array<NodeId, kDegreeClasses> place{};
    for (NodeId i = 0; i < count; ++i) {
      ++place[class_of(i)];
      __builtin_prefetch(view_.targets() + view_.begin(node_at(i)));
    }
    NodeId before = 0;
    for (NodeId& size : place) before += std::exchange(size, before);
    order_.resize(count);
    const auto first = static_cast<NodeId>(random % count);
    for (const auto& [begin, end] : {std::pair(first, count), std::pair(NodeId{0}, first)})
      for (NodeId i = begin; i < end; ++i) order_[place[class_of(i)]++] = node_at(i);
  }

  /// Moves each of those nodes, lists the moves, and takes them back.
  template <bool Waking>
  void propose(Array<Move>& moves) {
    moves.resize(order_.size());
    former_loads_.resize(2 * order_.size());
    Move* made = moves.data();
    Load* former = former_loads_.data();
    for_each_move<Waking>(order_, [&](const Move& move) {
      *made++ = move;
      *former++ = loads_[move.from];
      *former++ = loads_[move.to];
    });
    moves.resize(made - moves.data());
    while (made != moves.data()) {
      --made;
      labels_[made->node] = made->from;
      loads_[made->to] = *--former;
      loads_[made->from] = *--former;
    }
  }

  /// Makes those of the moves that still gain on the loads as they stand.
  Sweep commit(std::span<const Move> moves) {
    Sweep done;
    for (const Move& move : moves) {
      const double gain = gain_of(move);
      if (!(gain > objective_.tolerance(move.node)) || stays(move.node, move.from)) continue;
      apply(move);
      done += {1, gain};
    }
    return done;
  }

  /// 1 for each node that a neighbour moved away from.
  [[nodiscard]] std::uint8_t* woken() { return woken_.data(); }

 private:
  static constexpr bool kAtMostTie = requires { Objective::kAtMostTie; };
  static constexpr std::size_t kLookAhead = 8;
  static constexpr NodeId kDegreeClasses = 33;
  static constexpr int kMostSettled = 32;

  // Calls record(move) before each move.
  template <bool Waking, class Record>
  [[gnu::flatten]] void for_each_move(std::span<const NodeId> nodes, const Record& record) {
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      if (i + kLookAhead < nodes.size()) view_.prefetch_row(nodes[i + kLookAhead]);
      const NodeId u = nodes[i];
      if (stays(u, labels_[u])) continue;
      if (view_.neighbor_count(u) >= room_) make_room(view_.neighbor_count(u));
      const Move move = best_move(u, settled_ > 0 ? sum_foreign_ties(u) : sum_all_ties(u));
      if (move.to == move.from) continue;
      record(move);
      apply(move);
      if constexpr (Waking) wake_neighbors(move);
    }
  }

  void make_room(std::size_t neighbors) {
    room_ = 2 * neighbors + kDegreeClasses;
    around_.resize(room_);
    around_ties_.resize(room_);
  }

  struct Tally {
    Weight home;         // The ties to the node's own label.
    std::size_t listed;  // How many labels are in around_, with their ties in ties_.
  };

  // A label is listed once for each edge to it, so that no address or loop end waits for a sum.
  Tally sum_all_ties(NodeId u) {
    NodeId* const around = around_.data();
    Weight* const ties = ties_.data();
    const EdgeId first = view_.begin(u);
    const std::size_t degree = view_.end(u) - first;
    Weight all = 0;
    for (std::size_t i = 0; i < degree; ++i) {
      const NodeId label = labels_[view_.target(first + i)];
      const Weight weight = view_.weight(first + i);
      around[i] = label;
      ties[label] += weight;
      all += weight;
    }
    note(ties[labels_[u]], all);
    return {ties[labels_[u]], degree};
  }

  // The same for a node with many ties at home, which would all wait for each other in memory.
  Tally sum_foreign_ties(NodeId u) {
    NodeId* const around = around_.data();
    Weight* const weights = around_ties_.data();
    const NodeId own = labels_[u];
    Weight home = 0;
    Weight all = 0;
    std::size_t listed = 0;
    for (const auto [v, weight] : view_.neighbors(u)) {
      static constexpr Weight kAtHome[] = {1, 0};  // Compilers would branch on a comparison.
      const NodeId label = labels_[v];
      around[listed] = label;
      if constexpr (View::kWeighted) weights[listed] = weight;
      home += View::kWeighted ? weight * kAtHome[label != own] : label == own;
      all += weight;
      listed += label != own;
    }
    note(home, all);
    if (kAtMostTie &&
        objective_.appraiser(u)(own, home, loads_[own] - objective_.load(u)) >= all - home)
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
  Move best_move(NodeId u, Tally tally) {
    const auto [home, listed] = tally;
    NodeId* const around = around_.data();
    Weight* const around_ties = around_ties_.data();
    Weight* const ties = ties_.data();
    const auto value_of = objective_.appraiser(u);
    const double tolerance = objective_.tolerance(u);
    const NodeId from = around[listed] = labels_[u];
    around_ties[listed] = home;
    double bar = value_of(from, home, loads_[from] - objective_.load(u)) + tolerance;
    std::size_t best = listed;
    for (std::size_t i = 0; i < listed; ++i) {
      const NodeId label = around[i];
      const Weight tie = around_ties[i] = std::exchange(ties[label], 0);
      const double value = value_of(label, tie, loads_[label]);
      best = value > bar ? i : best;
      bar = std::max(value + tolerance, bar);
    }

    if constexpr (requires { objective_.refuge(u); }) {
      const NodeId refuge = bar < 0 ? objective_.refuge(u) : kNoNode;
      if (refuge != kNoNode && value_of(refuge, 0, loads_[refuge]) > bar)
        return {u, from, refuge, home, 0};
    }
    return {u, from, around[best], home, around_ties[best]};
  }

  void wake_neighbors(Move move) {
    const View view = view_;  // Copies, since a store to a byte might change any member.
    const NodeId* const labels = labels_;
    std::uint8_t* const woken = woken_.data();
    for (const auto [v, weight] : view.neighbors(move.node)) woken[v] |= labels[v] != move.to;
  }

  [[nodiscard]] double gain_of(const Move& move) const {
    const auto value_of = objective_.appraiser(move.node);
    return value_of(move.to, move.tie_to, loads_[move.to]) -
           value_of(move.from, move.tie_from, loads_[move.from] - objective_.load(move.node));
  }

  void apply(const Move& move) {
    const Load load = objective_.load(move.node);
    labels_[move.node] = move.to;
    loads_[move.from] = loads_[move.from] - load;
    loads_[move.to] = loads_[move.to] + load;
  }

  [[nodiscard]] bool stays([[maybe_unused]] NodeId u, [[maybe_unused]] NodeId label) const {
    if constexpr (requires { objective_.stays(u, Load{}); })
      return objective_.stays(u, loads_[label] - objective_.load(u));
    return false;
  }

  View view_;
  Objective objective_;
  Array<NodeId> own_labels_;
  Array<Load> own_loads_;
  NodeId* labels_;
  Load* loads_;
  Array<Weight> ties_;  // To each label; all 0 between nodes.
  Array<std::uint8_t> woken_;
  int settled_ = 0;

  std::size_t room_ = 0;
  Array<NodeId> around_;  // The labels around the node in hand.
  Array<Weight> around_ties_;
  Array<NodeId> order_;
  Array<Load> former_loads_;
};

}  // namespace cutset
