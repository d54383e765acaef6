#pragma once

// In some graphs a node's surroundings say little about its community. Small clusters are then
// mostly chance: contracting them saves few edges, and fixes their mistakes for good.

#include <cstdint>
#include <optional>

#include "community/leiden.hpp"

namespace cutset::community {

/// The clusters of the finest level, and what they say about the graph.
struct Outset {
  Clustering clusters;
  double sharpness = 1;  ///< At which they were made.
  double scatter = 0;    ///< The share of the edges that contracting them would leave.
  bool faint = false;    ///< They are no better than those of a random graph.
};

/// The first clusters of `Leiden::find`, grown further if they are scattered.
[[nodiscard]] Outset outset(const Network& network, const Leiden& leiden, double sharpness,
                            std::uint64_t seed, const Context& context);

/// Works from the top down: finds a few large groups by soft moves, then the communities in them.
/// Those may be disconnected or empty. The clusters of an Outset may compete as a `rival`.
/// Gives up early, with no answer, if the structure proves to be plain.
[[nodiscard]] std::optional<Scored> find_faint(const Network& network, const Clustering& rival,
                                               std::uint64_t seed, const Context& context);

}  // namespace cutset::community
