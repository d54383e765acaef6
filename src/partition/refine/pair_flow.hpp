#pragma once

#include "partition/plan.hpp"
#include "partition/refine/network.hpp"
#include "partition/refine/pair.hpp"

namespace cutset::partitioning {

/// Replaces the border of two parts by a minimum cut in a band around it. Where every minimum cut
/// breaks a limit, nodes are pinned to the lighter side until one keeps it, as in Hamann and
/// Strasser's FlowCutter.
class PairFlow {
 public:
  /// Returns whether the pair became better; it never becomes worse, and no side is emptied. For a
  /// patch nothing is changed, and moves() is for the caller to adopt.
  bool improve(Parts& parts, const Border& border, const Band& band, const Context& context);
  [[nodiscard]] const std::vector<Move>& moves() const { return moves_; }

 private:
  struct Member {
    NodeId node;
    int side;
    double outside;  // The weight of the edges to third parts.
    double beyond;   // Of those to side 0 beyond the band, less those to side 1.
  };

  template <class View>
  void gather(const View& view, const Border& border, int side, const Band& band);
  template <class View>
  double build(const View& view, double least_pull);
  void search(double bound, const Context& context);
  void try_minimum_cuts();
  bool pin_to(int side, std::size_t count);
  void flip(NodeId index);
  void consider();
  [[nodiscard]] double least_room() const { return std::min(pair_.room(0), pair_.room(1)); }

  Pair pair_;
  Network network_;
  Array<NodeId> index_of_;
  std::vector<Member> members_;  // From deep in side 0 to deep in side 1.
  std::vector<Network::Edge> edges_;
  std::vector<double> supplies_;
  std::vector<NodeId> flipped_;  // Since the best state.
  std::vector<Move> moves_;
  Quality best_;
  double best_room_ = 0;
  bool met_limits_ = false;
};

}  // namespace cutset::partitioning
