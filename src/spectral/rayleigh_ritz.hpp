#pragma once

#include <vector>

#include "spectral/matrix.hpp"

namespace cutset {

/// Gram-Schmidt on vectors that are known only by their inner products.
struct Orthonormalization {
  /// Row i combines the vectors into what vector i adds to those before it.
  Matrix factors;
  /// The rows that add enough to be measured accurately. They have unit length.
  std::vector<int> independent;
};

/// A vector is independent if what it adds has at least `least_share` of the squared lengths of the
/// terms that make it up.
[[nodiscard]] Orthonormalization orthonormalize(const Matrix& gram, double least_share,
                                                const Context& context);

/// The best approximate eigenpairs in a search space.
struct RitzPairs {
  std::vector<double> values;
  Matrix coordinates;  ///< One row for each pair, in the orthonormal directions.
};

/// The rows of `directions` are orthonormal combinations of the vectors that `energy` describes.
[[nodiscard]] RitzPairs ritz_pairs(const Matrix& directions, const Matrix& energy, int count,
                                   const Context& context);

}  // namespace cutset
