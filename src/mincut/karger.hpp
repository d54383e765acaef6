#pragma once

#include "base/context.hpp"
#include "cutset/mincut.hpp"
#include "flow/cut.hpp"

namespace cutset::cuts {

struct SampledCut {
  Cut cut;
  std::int64_t trials = 0;
  std::int64_t hits = 0;
  double failure = 0;
};

/// The best of many trials of Karger's or of Karger and Stein's algorithm, on a connected graph
/// with two nodes or more. Throws InvalidArgument if they would take hours.
[[nodiscard]] SampledCut sample_cuts(const Adjacency& graph, const MincutOptions& options,
                                     const Context& context);

}  // namespace cutset::cuts
