#pragma once

#include <cstdint>
#include <optional>

#include "community/network.hpp"

namespace cutset::community {

/// At most 16 groups of high modularity, which may be disconnected and may each hold several
/// communities. None if the first sweeps show structure so plain that any search finds it.
///
/// Each node belongs to all groups in part: it has a unit vector without negative entries, and two
/// nodes are together as far as their vectors agree. A node in turn takes the vector that is best
/// for it. So a slight excess of ties spreads and grows, as in a power iteration, where a node that
/// must choose one group would round it away. The last sweeps harden the vectors into choices.
[[nodiscard]] std::optional<Clustering> soft_groups(const Network& network, std::uint64_t seed,
                                                    const Context& context);

}  // namespace cutset::community
