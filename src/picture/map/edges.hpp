#pragma once

#include "picture/map/map.hpp"

namespace cutset::picture {

/// Draws every edge between the map's discs, in its part's colour or as a cut edge. Where there is
/// room for `detail`, cut edges are dashed and arcs have heads.
void paint_edges(Map& map, const Graph& graph, const Parts& parts, bool detail);

}  // namespace cutset::picture
