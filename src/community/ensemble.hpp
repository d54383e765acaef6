#pragma once

#include <cstdint>

#include "community/network.hpp"

namespace cutset::community {

struct EnsemblePlan {
  std::size_t pairs;        ///< Of runs, to start with.
  std::size_t generations;  ///< How often the surviving runs are combined.
  bool faint = false;       ///< Every other run starts from the top down.
};

/// Makes many runs and combines them. What two runs agree on is their overlay; with that
/// contracted, one move exchanges a whole group on which they differ. `start`, if given, is the
/// first run.
[[nodiscard]] Clustering best_of_ensemble(const Network& network, const EnsemblePlan& plan,
                                          const Clustering* start, std::uint64_t seed,
                                          const Context& context);

}  // namespace cutset::community
