#pragma once

// The steps of Leiden that work on one level.

#include <cstdint>

#include "community/network.hpp"

namespace cutset::community {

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

struct Settled {
  Clustering communities;  ///< Some may be empty.
  double gain = 0;         ///< The modularity that the moves added.
};

/// Carries communities of the coarsest level to the one before, and there moves the nodes near
/// their borders.
[[nodiscard]] Settled settle(const Hierarchy<Network>& levels, const Clustering& communities,
                             const SweepPlan& plan, std::uint64_t seed, const Context& context);

}  // namespace cutset::community
