#pragma once

#include <vector>

#include "spectral/matrix.hpp"

namespace cutset {

struct DenseEigenpairs {
  std::vector<double> values;  ///< Ascending.
  Matrix vectors;              ///< One a column.
};

/// The `count` smallest eigenpairs of a positive semidefinite matrix: Householder reduction and QR
/// steps. The rotations are recorded, and applied only to the vectors that are wanted.
[[nodiscard]] DenseEigenpairs dense_eigenpairs(Matrix symmetric, int count, const Context& context);

}  // namespace cutset
