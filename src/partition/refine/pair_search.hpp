#pragma once

#include "base/random.hpp"
#include "partition/plan.hpp"
#include "partition/refine/gain_queue.hpp"
#include "partition/refine/pair.hpp"

namespace cutset::partitioning {

/// Fiduccia and Mattheyses's local search between two parts, on any objective. A run of moves that
/// leads nowhere is undone at once and the pass goes on elsewhere, so one pass climbs many hills.
/// A side may go over its limit by one node, which lets full parts trade nodes.
class PairSearch {
 public:
  /// Nodes with less weight across than this share of that at home are no starting points.
  static constexpr double kLeastTie = 0.3;

  /// Returns whether the pair became better; it never becomes worse, and no side is emptied. For a
  /// patch nothing is changed, and moves() is for the caller to adopt.
  bool improve(Parts& parts, const Border& border, const Patience& patience, std::uint64_t seed);
  [[nodiscard]] const std::vector<Move>& moves() const { return moves_; }

 private:
  struct Slot {
    NodeId node;
    GainQueue::Ticket ticket;
    double gain;     // By how much a move would lower the cut.
    double across;   // The weight of the edges to the other side.
    double outside;  // And of those to third parts.
    std::uint8_t side;
    std::uint8_t first_side;
    bool locked;
    bool foreign;  // On the border, but in another patch.
  };

  template <class View>
  bool improve(const View& view, const Border& border, const Patience& patience, Random& random);
  template <class View>
  bool pass(const View& view, const Patience& patience, Random& random);
  template <class View>
  NodeId touch(const View& view, NodeId u, int side);
  template <class View>
  void flip(const View& view, NodeId index);
  std::size_t fill_queues(Random& random);
  void enqueue(NodeId index);
  NodeId next();
  [[nodiscard]] Quality judge() const;
  void finish();

  Parts* parts_ = nullptr;
  Pair pair_;
  bool whole_ = true;  // Whether the border is no patch.
  Array<NodeId> slot_of_;
  std::vector<Slot> slots_;
  std::array<GainQueue, 2> queues_;
  std::vector<NodeId> excursion_;
  std::vector<Move> moves_;
  double mean_tie_ = 1;  // Of a border node to the other side.
  double units_per_weight_ = 1;
  std::size_t work_ = 0;  // Edges visited.
};

}  // namespace cutset::partitioning
