#pragma once

#include <cstdint>

#include "community/local_moves.hpp"

namespace cutset::community {

/// Multilevel passes over a network. Their communities may be disconnected or empty.
class Leiden {
 public:
  /// `thrift` is the modularity that a sweep over `network` must promise in order to be made;
  /// smaller levels are swept for less, in proportion.
  Leiden(const Network& network, double thrift, const Context& context);

  /// Starts from nothing. Up to two levels are first contracted by clusters found at a raised
  /// resolution, `sharpness` times the network's and then less. Those are small enough to lie
  /// within good communities, and cost half as much as moves followed by refinement.
  [[nodiscard]] Settled find(const Network& network, double sharpness, std::uint64_t seed) const;

  /// One Leiden iteration: contracts clusters within the communities, moves those, does the same on
  /// the smaller network, and moves nodes again on the way back.
  [[nodiscard]] Settled improve(const Network& network, Clustering communities,
                                std::uint64_t seed) const;

 private:
  [[nodiscard]] Clustering find_coarse(const Network& network, std::uint64_t seed) const;
  [[nodiscard]] Level contracted(const Network& network, Clustering clusters) const;

  std::size_t top_work_;
  SweepPlan sweeps_;
  const Context& context_;
};

}  // namespace cutset::community
