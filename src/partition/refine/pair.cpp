#include "partition/refine/pair.hpp"

#include "graph/view.hpp"

namespace cutset::partitioning {

void Pair::store_totals() const {
  const std::size_t constraints = balances_.size();
  for (const int side : {0, 1}) {
    parts_->tallies[ids_[side]] = tallies_[side];
    for (std::size_t c = 0; c < constraints; ++c)
      parts_->loads[ids_[side] * constraints + c] -= balances_[c].lost(side);
  }
}

void Pair::commit(std::span<const Move> moves) const {
  store_totals();
  for (const Move& move : moves) assign(move);
}

void Pair::replay(const Move& move) {
  with_view(*parts_->level.graph, [&](const auto& view) {
    double gain = 0;
    double outside = 0;
    for (const auto [v, weight] : view.neighbors(move.node)) {
      const int side = side_of(v);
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
  assign(move);
}

bool Pair::adopt(std::span<const Move> moves) {
  const Quality before = quality();
  std::vector<Move> undoing;
  for (const Move& move : moves) {
    if (side_of(move.node) == move.side || tallies_[1 - move.side].size == 1) continue;
    replay(move);
    undoing.push_back({move.node, 1 - move.side});
  }
  const Quality after = quality();
  const bool gained = after < before || (parts_->goal.soft && after.value < before.value);
  if (gained || !(before < after)) {
    store_totals();
  } else {
    for (const Move& move : undoing) assign(move);
  }
  return gained;
}

}  // namespace cutset::partitioning
