#pragma once

// Moves that were chosen at the same time are committed by their labels' owners, in two steps that
// each run on all owners at once. An owner first judges each departure from its labels and each
// arrival, in order, on the loads as they stand. A move that both ends admit is made; the second
// step takes back the admitted half of any other. Who owns which labels changes no outcome.

#include <numeric>

#include "moves/move_chooser.hpp"

namespace cutset {

/// The moves of some consecutive blocks, filed by the owners of their two labels.
template <class Weight>
class alignas(64) Proposal {
 public:
  /// `owners` is a power of two.
  void file(std::span<const Move<Weight>> moves, NodeId owners) {
    const auto owner_of = [&](NodeId label) { return label / kLabelsInRun & (owners - 1); };
    moves_.assign(moves.begin(), moves.end());
    refused_.assign(2 * moves.size(), 0);
    starts_.assign(owners + 2, 0);
    for (const Move<Weight>& move : moves) {
      ++starts_[owner_of(move.from) + 2];
      ++starts_[owner_of(move.to) + 2];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    halves_.resize(2 * moves.size());
    for (NodeId i = 0; i < moves.size(); ++i) {
      halves_[starts_[owner_of(moves[i].from) + 1]++] = 2 * i;
      halves_[starts_[owner_of(moves[i].to) + 1]++] = 2 * i + 1;
    }
  }

  [[nodiscard]] std::size_t size() const { return moves_.size(); }

  /// The first step.
  template <class Objective>
  void judge(NodeId owner, const Objective& objective, typename Objective::Load* loads) {
    for (const NodeId half : halves_of(owner)) {
      const auto& [u, from, to, tie, bar] = moves_[half / 2];
      if (arrives(half) ? !(objective.appraiser(u)(to, tie, loads[to]) > bar)
                        : stays(objective, u, loads[from] - objective.load(u))) {
        refused_[half] = 1;
      } else if (!waits(half, objective)) {
        shift(half, true, objective, loads);
      }
    }
  }

  /// The second step, for the loads.
  template <class Objective>
  void amend(NodeId owner, const Objective& objective, typename Objective::Load* loads) const {
    for (const NodeId half : halves_of(owner)) {
      const bool counted = !refused_[half] & !waits(half, objective);
      if (counted != admitted(half / 2)) shift(half, !counted, objective, loads);
    }
  }

  /// The second step, for the nodes: calls set(node, label), and returns the number of moves made.
  template <class Set>
  [[nodiscard]] std::size_t publish(const Set& set) const {
    std::size_t made = 0;
    for (NodeId i = 0; i < moves_.size(); ++i) {
      set(moves_[i].node, admitted(i) ? moves_[i].to : moves_[i].from);
      made += admitted(i);
    }
    return made;
  }

 private:
  static constexpr NodeId kLabelsInRun = 64;  // So that owners seldom share a cache line.

  static bool arrives(NodeId half) { return half % 2 == 1; }
  // What would ease a limit counts only once it is certain.
  template <class Objective>
  static bool waits(NodeId half, const Objective& objective) {
    return load_limit(objective) == (arrives(half) ? LoadLimit::kLower : LoadLimit::kUpper);
  }

  [[nodiscard]] std::span<const NodeId> halves_of(NodeId owner) const {
    return {halves_.data() + starts_[owner], halves_.data() + starts_[owner + 1]};
  }
  [[nodiscard]] bool admitted(std::size_t move) const {
    return (refused_[2 * move] | refused_[2 * move + 1]) == 0;
  }

  template <class Objective>
  void shift(NodeId half, bool forwards, const Objective& objective,
             typename Objective::Load* loads) const {
    const Move<Weight>& move = moves_[half / 2];
    auto& load = loads[arrives(half) ? move.to : move.from];
    load = arrives(half) == forwards ? load + objective.load(move.node)
                                     : load - objective.load(move.node);
  }

  Array<Move<Weight>> moves_;
  Array<NodeId> halves_;  // Twice a move's index for its departure, and one more for its arrival.
  Array<NodeId> starts_;  // Of each owner's halves.
  Array<std::uint8_t> refused_;  // For each half.
};

}  // namespace cutset
