#pragma once

#include <vector>

#include "community/search.hpp"
#include "cutset/communities.hpp"

namespace cutset::community {

/// One row for each of a fixed list of resolutions, with the stable ranges marked.
[[nodiscard]] std::vector<ScanRow> scan_resolutions(const Graph& graph, const Search& search,
                                                    const Context& context);

/// The resolution of highest modularity in the longest stable range; 1 if none is stable.
[[nodiscard]] double steadiest_resolution(const std::vector<ScanRow>& rows);

}  // namespace cutset::community
