#pragma once

#include "community/search.hpp"

namespace cutset::community {

/// Exactly `count` connected communities, with high modularity at resolution 1.
/// Throws InvalidArgument if there are more components or fewer nodes than that.
[[nodiscard]] Clustering with_count(Network network, PartId count, const Search& search,
                                    const Context& context);

}  // namespace cutset::community
