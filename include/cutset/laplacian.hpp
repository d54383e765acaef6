#pragma once

#include "cutset/graph.hpp"
#include "cutset/spectrum.hpp"

namespace cutset {

/// A square matrix in compressed rows, with ascending columns and the whole diagonal stored.
struct SparseMatrix {
  Array<EdgeId> offsets;
  Array<NodeId> columns;
  Array<double> values;
};

/// L = D − A, or D^(−½) L D^(−½), which has the eigenvalues of Lx = λDx. A loop adds twice its
/// weight to D and to A, a directed graph gives A + Aᵀ, and an isolated node has a row of zeros.
[[nodiscard]] SparseMatrix laplacian(const Graph& graph, Laplacian kind = Laplacian::kNormalized,
                                     const Execution& execution = {});

}  // namespace cutset
