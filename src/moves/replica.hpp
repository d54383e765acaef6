#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "graph/view.hpp"
#include "moves/move_chooser.hpp"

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
  using Move = typename MoveChooser<View, Objective>::Move;

  /// Works on the given arrays themselves.
  Replica(const View& view, const Objective& objective, std::span<NodeId> labels,
          std::span<Load> loads)
      : view_(view),
        objective_(objective),
        labels_(labels.data()),
        loads_(loads.data()),
        chooser_(view, objective, loads.size()),
        woken_(view.nodes()) {}

  /// Works on arrays of its own.
  Replica(const View& view, const Objective& objective, std::size_t label_count)
      : view_(view),
        objective_(objective),
        own_labels_(view.nodes()),
        own_loads_(label_count),
        labels_(own_labels_.data()),
        loads_(own_loads_.data()),
        chooser_(view, objective, label_count),
        woken_(view.nodes()) {}

  /// Clears this part of the scratch space; a new replica needs all of it cleared.
  void clear(std::size_t part, std::size_t parts) {
    const auto clear_part = [&](auto&& values) {
      std::fill(values.begin() + values.size() * part / parts,
                values.begin() + values.size() * (part + 1) / parts, 0);
    };
    clear_part(chooser_.ties());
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
    made_.resize(order_.size());
    former_loads_.resize(2 * order_.size());
    Move* made = made_.data();
    Load* former = former_loads_.data();
    for_each_move<Waking>(order_, [&](const Move& move) {
      *made++ = move;
      *former++ = loads_[move.from];
      *former++ = loads_[move.to];
    });
    // Copied at once: other cores hold the lines of `moves`, and each store would wait for them.
    moves.resize(made - made_.data());
    std::copy(made_.data(), made, moves.data());
    while (made != made_.data()) {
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
  static constexpr std::size_t kLookAhead = 8;
  static constexpr NodeId kDegreeClasses = 33;

  // Calls record(move) before each move.
  template <bool Waking, class Record>
  [[gnu::flatten]] void for_each_move(std::span<const NodeId> nodes, const Record& record) {
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      if (i + kLookAhead < nodes.size()) view_.prefetch_row(nodes[i + kLookAhead]);
      const NodeId u = nodes[i];
      if (stays(u, labels_[u])) continue;
      const Move move = chooser_.choose(u, labels_, loads_);
      if (move.to == move.from) continue;
      record(move);
      apply(move);
      if constexpr (Waking) wake_neighbors(move);
    }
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
  MoveChooser<View, Objective> chooser_;
  Array<std::uint8_t> woken_;
  Array<NodeId> order_;
  Array<Move> made_;
  Array<Load> former_loads_;
};

}  // namespace cutset
