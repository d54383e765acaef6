#pragma once

// The charts that explain how a job came to its answer.

#include <vector>

#include "cutset/picture.hpp"
#include "picture/parts.hpp"
#include "picture/svg/chart.hpp"

namespace cutset::picture {

/// With the largest gap marked.
[[nodiscard]] Chart eigenvalue_chart(std::span<const double> eigenvalues, double width);

/// The sorted Fiedler values, and the score along the sweep. None for a disconnected graph.
[[nodiscard]] std::vector<Chart> bisection_charts(const Bisection& result, const Parts& parts);

/// The number of communities and their stability against the resolution. None without a scan.
[[nodiscard]] std::vector<Chart> scan_charts(const Communities& result);

}  // namespace cutset::picture
