#pragma once

#include <cstdint>

#include "community/local_moves.hpp"

namespace cutset::community {

/// Multilevel passes over one network. Their communities may be disconnected or empty.
class Leiden {
 public:
  Leiden(const Network& network, const Diligence& diligence, const Context& context);

  /// Starts from nothing. The finest levels are contracted by clusters found at a raised
  /// resolution: `sharpness` times the network's, then less. Such clusters are small enough to lie
  /// within good communities, and cost half as much as Leiden's moves and refinement, which take
  /// over after.
  [[nodiscard]] Clustering find(double sharpness, std::uint64_t seed) const;

  /// The two halves of `find`, for a caller that judges the clusters of the finest level first.
  /// There are none if the level is too small for that.
  [[nodiscard]] Clustering sharp_clusters(const Network& level, double sharpness,
                                          std::uint64_t seed) const;
  [[nodiscard]] Settled find_from(Clustering clusters, double sharpness, std::uint64_t seed) const;

  /// One Leiden iteration on the network or a contraction of it: contracts clusters within the
  /// communities, moves those, and so on, and moves nodes again on the way back.
  [[nodiscard]] Clustering improve(const Network& level, Clustering communities,
                                   std::uint64_t seed) const;

 private:
  [[nodiscard]] Clustering find_on_coarse(const Network& level, std::uint64_t seed) const;
  [[nodiscard]] double share_of_work(const Network& level) const;

  const Network& network_;
  Diligence diligence_;
  SweepPlan settling_;
  SweepPlan rising_;
  const Context& context_;
};

}  // namespace cutset::community
