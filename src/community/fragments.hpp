#pragma once

#include "community/network.hpp"

namespace cutset::community {

/// The connected pieces of what was found. A move strands the nodes that hung on the one that left,
/// so single nodes and tiny pieces then join a neighbouring piece wherever that gains.
[[nodiscard]] Clustering without_fragments(const Network& network, const Clustering& found,
                                           const Context& context);

}  // namespace cutset::community
