#include "partition/refine/pair.hpp"

namespace cutset::partitioning {

Pair::Pair(Parts& parts, const Border& border)
    : parts_(&parts), ids_(border.parts), balances_(parts.level->constraints) {
  for (const int side : {0, 1}) {
    tallies_[side] = parts.tallies[ids_[side]];
    for (std::size_t c = 0; c < balances_.size(); ++c) {
      balances_[c].room[side] = parts.room(ids_[side], c) / border.patches;
      balances_[c].spare[side] = parts.spare(ids_[side], c) / border.patches;
    }
  }
  linearize();
}

void Pair::linearize() {
  const Goal& goal = parts_->goal;
  if (goal.objective == Objective::kCut) return;
  std::array<double, 2> slopes{};
  std::array<double, 2> terms{};
  for (const int side : {0, 1}) {
    slopes[side] = 1 / std::max(tallies_[side].mass, goal.least_mass);
    terms[side] = tallies_[side].cut * slopes[side];
  }
  if (goal.objective == Objective::kLargestRatio) slopes[terms[0] < terms[1] ? 0 : 1] = 0;
  const double share = slopes[0] / (slopes[0] + slopes[1]);
  pull_of_outside_ = 2 * share - 1;
  pull_of_mass_ = (1 - share) * terms[1] - share * terms[0];
}

void Pair::assign(NodeId u, int side) const {
  std::atomic_ref(parts_->labels[u]).store(ids_[side], std::memory_order_relaxed);
}

void Pair::make(const Move& move) {
  with_view(parts_->level->graph, [&](const auto& view) {
    double gain = 0;
    double outside = 0;
    for (const auto [v, weight] : view.neighbors(move.node)) {
      const int side = side_of(v);
      // A node of a third part is near the cut already, and another thread may have it.
      if (side == kElsewhere) {
        outside += weight;
        continue;
      }
      gain += static_cast<double>(weight) * (side == move.side ? 1 : -1);
      parts_->near_cut[v] = 1;
    }
    parts_->near_cut[move.node] = 1;
    this->move(move.node, 1 - move.side, gain, outside, view.degree(move.node));
  });
  assign(move.node, move.side);
}

bool Pair::adopt(std::span<Move> moves) {
  const Quality before = quality();
  std::size_t made = 0;
  for (const Move move : moves)
    if (side_of(move.node) == 1 - move.side) make(moves[made++] = move);
  const Quality after = quality();
  const bool gained = after < before || (parts_->goal.soft && after.value < before.value);
  if (tallies_[0].size == 0 || tallies_[1].size == 0 || (!gained && before < after)) {
    for (const Move& move : moves.first(made)) assign(move.node, 1 - move.side);
    return false;
  }
  for (const int side : {0, 1}) {
    parts_->tallies[ids_[side]] = tallies_[side];
    for (std::size_t c = 0; c < balances_.size(); ++c)
      parts_->loads[ids_[side] * balances_.size() + c] -= balances_[c].lost(side);
  }
  return gained;
}

}  // namespace cutset::partitioning
