#pragma once

#include <array>
#include <cstddef>

#include "cutset/graph.hpp"

namespace cutset::community {

struct SweepPlan {
  int most;
  /// Another sweep is made if the last one added this much modularity for each unit of work
  /// (see Network::work) that the next would take.
  double least_yield = 0;
  bool keep_count = false;  ///< No community is founded or emptied.
};

struct Diligence {
  /// The modularity that a sweep over the whole network must have added for another to follow.
  /// Smaller levels are swept for less, in proportion.
  double least_gain;
  bool rework;  ///< Whether cheap levels get restarts and further iterations.
};

/// What trades time against modularity. Work is in units of Network::work.
inline constexpr struct Tuning {
  // Leiden.
  Diligence hasty{0.05, false};     ///< Fast effort, and the samples of the test for chance.
  Diligence careful{0.01, true};    ///< Default effort.
  Diligence thorough{1e-4, false};  ///< A run of an ensemble, which has restarts of its own.
  int most_sweeps = 12;             ///< The yield nearly always ends them sooner.
  /// Moves before a contraction must yield this many times more, since coarser levels amend them.
  double rising_thrift = 3;
  double most_kept = 0.9;      ///< Clusters that keep more of the nodes are not worth a level.
  double most_stalled = 3;     ///< Levels that barely shrink may take this many times the memory.
  NodeId nodes_per_spare = 8;  ///< One empty label for so many lets communities split briskly.
  /// When the last moves on a level gain this much, its clusters were poor, and it is worth another
  /// iteration unless it has nearly all the work.
  double telling_gain = 0.003;
  double most_share_to_iterate = 0.5;
  /// The same for the first level of a sparse graph, where one edge decides a node's cluster.
  double telling_gain_at_top = 0.015;
  std::size_t sparse_work_per_node = 8;
  double share_for_restarts = 0.04;  ///< Of the work, for the first level that is not sharpened.
  double most_restarts = 4;

  // Sharp clusters. At this many times the resolution they are too small to straddle communities.
  double sharpness = 32;
  /// From level to level it falls as the number of nodes did, within these limits, down to the
  /// first of them.
  double least_sharpness_step = 2;
  double most_sharpness_step = 6;
  NodeId least_nodes_to_sharpen = 200;  ///< Below this, time is no concern.
  int sharp_sweeps_at_top = 2;          ///< A third costs far more here than on a coarse level.
  int sharp_sweeps_below = 3;
  /// With so few edges the first sweep makes pairs, which a second would leave as they are.
  double pairing_work_per_node = 5.5;

  // What default effort spends on a small graph: a few milliseconds.
  std::size_t work_for_pairs = 20'000;
  std::size_t most_pairs = 16;
  std::size_t work_for_iterations = 150'000;
  std::size_t most_iterations = 3;
  SweepPlan sweeps_from_start{3};  ///< An earlier answer is to change no more than it must.
  std::size_t iterations_from_start = 2;

  // Ensembles. Between the limits on pairs and generations, time hardly depends on the size.
  double work_for_best = 5e7;
  int iterations_in_ensemble = 2;
  double most_random_sharpness = 20;  ///< Runs that start differently have more to exchange.
  double share_shaken = 0.15;         ///< Of the children, lest all runs come to agree.
  double share_merged = 0.3;          ///< Of the shakes; the others split.

  // Noticing faint structure.
  /// Meshes and clear groups leave less than this share of their edges, plus one end for each node.
  double most_usual_scatter = 0.45;
  /// Where few edges are either scattered or inside a cluster, the rest run side by side: the graph
  /// has short cycles, like a lattice, and coarser levels will see them.
  double least_unbundled = 0.78;
  double least_degree = 3;  ///< A graph that is nearly a tree hides nothing.
  /// Above this, communities are too small for a few large groups to lead to them.
  double most_faint_resolution = 3;
  /// Up to this modularity the search from the top down is trusted alone, at the resolution for
  /// which it knows what chance gives. Above it, and at others, the usual steps may do better.
  double most_faint_quality = 0.5;
  /// If the last moves gain this much, times the scatter, the clusters misled after all. So they
  /// may have if they were this scattered and lead to a low modularity, as where groups overlap.
  double misleading_gain = 0.017;
  double misleading_scatter = 0.32;
  double growing_sharpness = 3;  ///< Low enough for clusters to fill a community, if there is one.
  int most_growing_sweeps = 5;

  // Multiples of the modularity that chance gives.
  double least_growth = 0.06;     ///< What a sweep must add to the clusters for another.
  double clear_clusters = 1.45;   ///< From here on, clusters lie within communities.
  double strong_clusters = 1.15;  ///< From here on, clusters or soft groups hold something real.
  double pure_chance = 1.05;      ///< Up to here, the soft groups are all there is to find.

  // From the top down.
  int soft_sweeps = 10;  ///< Each amplifies a slight excess of ties, as a power iteration does.
  int hardening_sweeps = 6;
  /// A node steps past its best vector, away from its last, and so needs fewer sweeps.
  float overshoot = 0.75F;
  /// So much modularity after so few sweeps leaves no doubt about the structure.
  double plain_modularity = 0.6;
  int sweeps_if_plain = 4;
  /// So few groups, within this factor of each other, leave none that seems to hold two.
  NodeId few_groups = 12;
  double even_groups = 1.3;
  /// Shares of the groups' modularity that small clusters reach, as they do around heavy edges or
  /// hubs, and in small communities.
  double worth_moving = 0.5;
  double better_start = 0.72;
  SweepPlan sweeps_of_clusters{4};
  /// Where two groupings overlap, one spreads at the other's cost, but only a little in each sweep.
  SweepPlan sweeps_to_spread{60};
  double least_last_gain = 0.001;  ///< Faint groups are mended by many small gains.

  // A given number of communities.
  int most_trials = 14;  ///< Of resolutions; fast effort makes half as many.
  double close_resolutions = 1.02;
  int polish_rounds = 2;
  /// Each round of merging removes this share of the excess, and then looks at the gains afresh.
  NodeId merge_share = 4;
  std::size_t most_merging_restarts = 32;  ///< From single nodes, within `work_for_pairs`.
  /// A large network is searched with its nodes in clusters that are far smaller than a community.
  std::size_t least_work_to_contract = 100'000;
  NodeId least_clusters_in_community = 8;
  std::array<double, 2> contracting_sharpnesses{32, 6};

  /// Pieces with at most this share of the nodes of the average node's piece may join a neighbour.
  double fragment_share = 1.0 / 64;
} kTuning;

}  // namespace cutset::community
