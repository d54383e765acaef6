#pragma once

// What must hold between the phases of a search. These are for `assert`, and cost a pass or a few.

#include "community/network.hpp"

namespace cutset::community {

#ifdef NDEBUG
constexpr bool kAsserting = false;
#else
constexpr bool kAsserting = true;
#endif

/// Whether two qualities of this network differ by no more than rounding.
[[nodiscard]] bool same_quality(const Network& network, double first, double second);

/// Each cluster lies in one community.
[[nodiscard]] bool nests(const Clustering& clusters, const Clustering& communities);

/// No community is empty or in pieces.
[[nodiscard]] bool all_connected(const Network& network, const Clustering& communities,
                                 const Context& context);

/// `coarse` has the volume of `fine`, and merging its nodes changes modularity as merging the
/// clusters does.
[[nodiscard]] bool contracts(const Network& fine, const Clustering& clusters, const Network& coarse,
                             const Context& context);

}  // namespace cutset::community
