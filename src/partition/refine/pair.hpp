#pragma once

#include <array>
#include <atomic>

#include "graph/accumulator.hpp"
#include "partition/parts.hpp"

namespace cutset::partitioning {

/// Two parts that touch, and the nodes along their border, or along one patch of a long border.
struct Border {
  std::array<NodeId, 2> parts;
  std::span<NodeId> nodes;
  NodeId patches = 1;  ///< Of the whole border. Each may use that share of the parts' room.
};

/// A node and the side of a border that it is to join.
struct Move {
  NodeId node;
  int side;
};

/// Numbers some of a level's nodes as they come. Its size follows those, never the level.
class NodeIndex {
 public:
  explicit NodeIndex(NodeId nodes) : places_(nodes) {}

  void add(NodeId u) { places_.add(u, places_.size() + 1); }
  /// kNoNode for one that was not added.
  [[nodiscard]] NodeId operator[](NodeId u) { return places_[u] - 1; }
  void clear() {
    places_.drain([](NodeId, NodeId) {});
  }

 private:
  LabelAccumulator<NodeId> places_;
};

/// A private copy of two parts' totals. What happens between them changes no other part's cut, so
/// pairs that share no part can be improved at once, each with exact gains.
class Pair {
 public:
  static constexpr int kElsewhere = 2;

  Pair() = default;
  Pair(Parts& parts, const Border& border);
  /// Makes moves that were found on other labels, unless they do harm on the present ones or empty
  /// a part. Returns whether they gained.
  bool adopt(std::span<Move> moves);

  /// Other pairs change labels meanwhile, but never to or from this pair's.
  [[nodiscard]] int side_of(NodeId u) const {
    const NodeId label = std::atomic_ref(parts_->labels[u]).load(std::memory_order_relaxed);
    return kElsewhere - 2 * (label == ids_[0]) - (label == ids_[1]);
  }

  /// Counts a move that lowers the cut by `gain`, of a node whose edges to third parts weigh
  /// `outside`, and all of them `degree`.
  void move(NodeId u, int from, double gain, double outside, double degree) {
    const Level& level = *parts_->level;
    tallies_[from].count(-1, level.mass_of(u), -(gain + outside), degree, parts_->goal);
    tallies_[1 - from].count(1, level.mass_of(u), outside - gain, degree, parts_->goal);
    for (std::size_t c = 0; c < balances_.size(); ++c)
      balances_[c].shifted += from == 0 ? level.weight(u, c) : -level.weight(u, c);
  }

  [[nodiscard]] const std::array<Tally, 2>& tallies() const { return tallies_; }
  /// For moves that were taken back, so that their rounding leaves no trace.
  void restore(const std::array<Tally, 2>& tallies) { tallies_ = tallies; }
  /// The first weight that a side can take from the other.
  [[nodiscard]] double room(int side) const {
    const Balance& first = balances_[0];
    return std::min(first.room[side], first.spare[1 - side]) + first.lost(side);
  }
  /// The excess that moves from this side would lower: its overload, and the other's shortfall.
  [[nodiscard]] double excess(int side) const {
    double sum = 0;
    for (std::size_t c = 0; c < balances_.size(); ++c) sum += excess(side, c, 0);
    return sum;
  }
  /// Whether there is an excess that a move would worsen. With one constraint any move from
  /// the heavy side serves; with several, only nodes of the right kind do.
  [[nodiscard]] bool of_wrong_kind(NodeId u, int from) const {
    if (balances_.size() == 1) return false;
    double after = 0;
    for (std::size_t c = 0; c < balances_.size(); ++c) {
      const double weight = parts_->level->weight(u, c);
      after += excess(from, c, weight) + excess(1 - from, c, -weight);
    }
    const double before = excess(0) + excess(1);
    return before > 0 && after > before;
  }
  [[nodiscard]] double value() const {
    const Goal& goal = parts_->goal;
    return goal.combine(goal.term(tallies_[0].cut, tallies_[0].mass),
                        goal.term(tallies_[1].cut, tallies_[1].mass));
  }
  [[nodiscard]] Quality quality() const { return {excess(0) + excess(1), value()}; }

  /// What a move from side 0 to side 1 gains besides the cut between them, to first order and in
  /// units of that cut.
  [[nodiscard]] double pull(NodeId u, double outside) const {
    if (parts_->goal.objective == Objective::kCut) return 0;
    return outside * pull_of_outside_ + parts_->level->mass[u] * pull_of_mass_;
  }

  /// Takes the slopes for `pull` from the totals as they stand.
  void linearize();

 private:
  struct Balance {
    std::array<double, 2> room;  // At the start.
    std::array<double, 2> spare;
    double shifted;  // The weight that went from side 0 to side 1.

    [[nodiscard]] double lost(int side) const { return side == 0 ? shifted : -shifted; }
  };

  [[nodiscard]] double excess(int side, std::size_t constraint, double lost) const {
    const Balance& balance = balances_[constraint];
    lost += balance.lost(side);
    return parts_->goal.excess(balance.room[side] + lost, constraint) +
           parts_->goal.excess(balance.spare[1 - side] + lost, constraint);
  }
  void assign(NodeId u, int side) const;
  void make(const Move& move);

  Parts* parts_ = nullptr;
  std::array<NodeId, 2> ids_{};
  std::array<Tally, 2> tallies_;
  std::vector<Balance> balances_;  // One for each constraint.
  double pull_of_outside_ = 0;
  double pull_of_mass_ = 0;
};

}  // namespace cutset::partitioning
