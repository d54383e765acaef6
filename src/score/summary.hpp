#pragma once

#include "cutset/score.hpp"

namespace cutset {

/// What every partition's summary starts from: the keys `parts`, `sizes`, `scores` and `bound`, a
/// plain headline, and each score with its meaning and its bound.
[[nodiscard]] Summary summarize_partition(const Partition& result,
                                          std::string_view singular = "part",
                                          std::string_view plural = "parts");

}  // namespace cutset
