#pragma once

#include <span>
#include <vector>

#include "graph/union_find.hpp"

namespace cutset::community {

/// A new number for each community: by falling size, and in the present order where sizes tie.
[[nodiscard]] Array<NodeId> numbers_by_size(const Clustering& communities, const Context& context);

/// A new number for each community: that of the earlier community with which it shares the most
/// nodes, if no larger overlap claims it. The rest, by falling size, follow `highest` and every
/// number in `initial`, where negative labels mark new nodes.
[[nodiscard]] std::vector<PartId> numbers_like(const Clustering& communities,
                                               std::span<const PartId> initial, PartId highest,
                                               const Context& context);

void renumber(Clustering& communities, const Array<NodeId>& numbers, const Context& context);

}  // namespace cutset::community
