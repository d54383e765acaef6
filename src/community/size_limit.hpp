#pragma once

#include <vector>

#include "community/search.hpp"

namespace cutset::community {

using Chain = std::vector<PartId>;

/// Splits each community above `most` nodes as a graph of its own, and its pieces likewise, until
/// all fit. Returns the chain of each of the new communities, as `Communities::chains` defines it.
[[nodiscard]] std::vector<Chain> limit_sizes(const Graph& graph, Clustering& communities,
                                             NodeId most, double resolution, const Search& search,
                                             const Context& context);

}  // namespace cutset::community
