#pragma once

// The steps of Leiden that work on one level.

#include <cstdint>

#include "community/network.hpp"

namespace cutset::community {

struct SweepPlan {
  int most;
  /// Another sweep is made if the last one added this much modularity for each unit of work
  /// (see Network::work) that the next would take.
  double least_yield = 0;
  bool keep_count = false;  ///< No community is founded or emptied.
};

/// Moves nodes, each of which starts alone, under `sharpness` times the network's resolution.
[[nodiscard]] Clustering gather(const Network& network, double sharpness, const SweepPlan& plan,
                                std::uint64_t seed, const Context& context);

/// Goes on from clusters that `gather` made.
void grow(const Network& network, Clustering& clusters, double sharpness, const SweepPlan& plan,
          std::uint64_t seed, const Context& context);

/// One sweep in which nodes that are alone may join a cluster, and no other node moves.
void join_loners(const Network& network, Clustering& clusters, double sharpness, std::uint64_t seed,
                 const Context& context);

/// Moves nodes to better communities, and numbers those without gaps.
void move_nodes(const Network& network, Clustering& communities, const SweepPlan& plan,
                std::uint64_t seed, const Context& context);

/// Small, well-knit clusters, each inside one community.
[[nodiscard]] Clustering refine(const Network& network, const Clustering& communities,
                                std::uint64_t seed, const Context& context);

/// A network's clusters, the network that they make, and communities of that.
struct Level {
  Clustering clusters;
  Network network;
  Clustering communities;
};

struct Settled {
  Clustering communities;  ///< Some may be empty.
  double gain = 0;         ///< The modularity that the moves added.
};

/// Gives each node its cluster's community, and moves the nodes near the communities' borders.
[[nodiscard]] Settled settle(const Network& network, const Level& coarse, const SweepPlan& plan,
                             std::uint64_t seed, const Context& context);

}  // namespace cutset::community
