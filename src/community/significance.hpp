#pragma once

#include <cstdint>

#include "base/context.hpp"
#include "cutset/communities.hpp"

namespace cutset::community {

[[nodiscard]] Significance significance(const Graph& graph, double resolution, std::uint64_t seed,
                                        const Context& context);

}  // namespace cutset::community
