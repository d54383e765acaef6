#pragma once

#include <array>

#include "cutset/graph.hpp"

namespace cutset {

/// What decides the eigensolver's speed. Its accuracy is checked at the end whatever these are, and
/// the evidence against a missed eigenvalue is weighed in guards.cpp.
inline constexpr struct SpectralTuning {
  /// A dense solver is quicker up to this many nodes beyond twice the iteration's basis.
  NodeId dense_nodes = 50;
  /// Restarts keep as many pairs again as are wanted, up to this many: they widen the gap.
  int most_spare_pairs = 7;
  /// The polynomial is tried where a ball has this many nodes within `ball_radius` steps, as in a
  /// social graph. In a mesh it would waste up to half of the time.
  std::size_t ball_nodes = 2000;
  NodeId ball_radius = 6;

  /// The polynomial has twice these steps where many lanes make the work between them costly, and
  /// after `early_products`, when the run is likely to be long.
  int brief_steps = 6;
  int early_products = 70;
  /// Its interval reaches down to (this / steps)², as far as the steps still damp severalfold; for
  /// few lanes and for many.
  std::array<double, 2> reaches{1.2, 1.6};
  /// It hands over to multigrid after so many iterations, as single precision does to double.
  int most_polynomial_iterations = 200;
  int most_single_iterations = 300;
  /// It does so early below this value, or if values fall faster than `early_value` /
  /// products^2.5: many low eigenvalues show a graph that coarsens well.
  double least_value = 0.004;
  double early_value = 40;

  /// The coarsest level is inverted, at the cube of this cost.
  NodeId coarsest_nodes = 100;
  /// Aggregates have this share of a node's neighbours, since large ones are compact where there
  /// are many; but enough to afford two visits of their level, and few enough for the smoother.
  double shrink_per_neighbor = 0.4;
  double least_shrink = 3.5;
  double most_shrink = 6;
  /// Crowded aggregates attract less, or they would grow into strips along the order of the nodes.
  double crowding = 1.5;
  /// Unlike nodes, aggregates may all be loosely tied to each other, and then they stay apart.
  double least_closeness = 0.1;
  /// Joining ends when it keeps a greater share of the aggregates.
  double stalled_share = 0.8;
  /// A level is visited twice if it has so much less work, which keeps a cycle's work linear.
  double shrink_to_visit_twice = 2.5;
  /// But no level more often than this in a cycle. Small levels cannot keep many cores busy, and
  /// more visits saved no iteration on 13 million nodes; four cost up to a fifth more.
  int most_visits = 8;
  /// The inverse roots of Chebyshev's quadratic on [0.55, 2], the part of the spectrum of D⁻¹L that
  /// aggregates cannot represent.
  std::array<double, 2> dampings{0.559, 1.312};
  /// A vector that is constant on aggregates has too much energy, so its correction is short.
  double overcorrection = 1.6;
} kSpectralTuning;

}  // namespace cutset
