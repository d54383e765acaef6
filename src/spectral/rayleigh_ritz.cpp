#include "spectral/rayleigh_ritz.hpp"

#include <cmath>

#include "base/simd.hpp"
#include "spectral/dense_eigen.hpp"

namespace cutset {

Orthonormalization orthonormalize(const Matrix& gram, double least_share, const Context& context) {
  const int n = gram.rows();
  Orthonormalization result{Matrix::identity(n, n)};
  Matrix& factors = result.factors;
  Matrix rest = gram;
  vectorized(context, [&](auto bytes) {
    for (int k = 0; k < n; ++k) {
      context.check_cancelled();
      const double pivot = rest[k][k];
      double uncancelled = 0;
      for (int j = 0; j <= k; ++j) uncancelled += factors[k][j] * factors[k][j] * gram[j][j];
      if (!(pivot > least_share * uncancelled)) continue;
      for (int i = k + 1; i < n; ++i) {
        const double along = rest[k][i] / pivot;
        add_multiple<bytes>(rest[i], -along, rest[k], i, n);
        add_multiple<bytes>(factors[i], -along, factors[k], 0, k + 1);
      }
      const double scale = 1 / std::sqrt(pivot);
      for (int j = 0; j <= k; ++j) factors[k][j] *= scale;
      result.independent.push_back(k);
    }
  });
  return result;
}

RitzPairs ritz_pairs(const Matrix& directions, const Matrix& energy, int count,
                     const Context& context) {
  Matrix projected =
      multiply(multiply(directions, energy, context), directions.transposed(), context);
  for (int i = 0; i < projected.rows(); ++i)
    for (int j = 0; j < i; ++j) projected[i][j] = projected[j][i];
  DenseEigenpairs pairs =
      dense_eigenpairs(std::move(projected), std::min(count, directions.rows()), context);
  return {std::move(pairs.values), pairs.vectors.transposed()};
}

}  // namespace cutset
