#pragma once

// Text in which each row is a node and its neighbours: adjacency lists, and SIF, which has a type
// of interaction between the two.

#include "io/formats/formats.hpp"

namespace cutset::io {

/// With `typed`, the second cell of a row is a type. Unless the options say how repeats combine, a
/// pair counts once for each type that it has.
[[nodiscard]] GraphData read_neighbor_rows(const Reading& reading, char delimiter, bool typed);

}  // namespace cutset::io
