#pragma once

#include <cstdint>

#include "community/local_moves.hpp"

namespace cutset::community {

struct Diligence {
  /// The modularity that a sweep over the whole network must have added for another to follow.
  /// Smaller levels are swept for less, in proportion.
  double least_gain;
  bool rework;  ///< Whether cheap levels get restarts and further iterations.
};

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
  /// There are none if the network is too small for that.
  [[nodiscard]] Clustering first_clusters(double sharpness, std::uint64_t seed) const;
  [[nodiscard]] Settled find_from(Clustering clusters, double sharpness, std::uint64_t seed) const;

  /// One Leiden iteration: contracts clusters within the communities, moves those, does the same on
  /// the smaller network, and moves nodes again on the way back.
  [[nodiscard]] Clustering improve(Clustering communities, std::uint64_t seed) const;

 private:
  Settled find_on(const Network& level, double sharpness, std::uint64_t seed) const;
  Clustering sharp_clusters(const Network& level, double sharpness, std::uint64_t seed) const;
  Settled find_above(const Network& level, Clustering clusters, double sharpness,
                     std::uint64_t seed) const;
  Clustering find_on_coarse(const Network& level, std::uint64_t seed) const;
  Clustering improve_on(const Network& level, Clustering communities, std::uint64_t seed,
                        double stalled = 0) const;
  [[nodiscard]] Level contracted(const Network& level, Clustering clusters) const;
  [[nodiscard]] double share_of_work(const Network& level) const;

  const Network& network_;
  bool rework_;
  SweepPlan rising_;
  SweepPlan settling_;
  const Context& context_;
};

}  // namespace cutset::community
