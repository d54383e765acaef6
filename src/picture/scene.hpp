#pragma once

#include <optional>

#include "cutset/picture.hpp"
#include "picture/map/map.hpp"
#include "picture/svg/chart.hpp"

namespace cutset::picture {

/// Everything that is drawn of one result; the plot and the report arrange it in their own ways.
struct Scene {
  const Partition* partition = nullptr;  ///< With `parts` and `map`, for all but a spectrum.
  std::optional<Parts> parts;
  std::optional<Map> map;
  std::vector<Chart> charts;
  double resolution = 1;                 ///< Of the modularity.
  std::span<const PartFigures> figures;  ///< Where the result has them.
};

/// Throws InvalidArgument if the result is not of this graph.
[[nodiscard]] Scene make_scene(const Graph& graph, AnyResult result, const Context& context);

}  // namespace cutset::picture
