#include "spectral/matrix.hpp"

#include <cmath>

#include "base/parallel.hpp"
#include "base/simd.hpp"

namespace cutset {

Matrix Matrix::identity(int rows, int columns) {
  Matrix unit(rows, columns);
  for (int i = 0; i < std::min(rows, columns); ++i) unit[i][i] = 1;
  return unit;
}

Matrix Matrix::resized(int rows, int columns) const {
  Matrix result(rows, columns);
  for (int i = 0; i < std::min(rows, rows_); ++i)
    std::copy_n((*this)[i], std::min(columns, columns_), result[i]);
  return result;
}

Matrix Matrix::rows_at(const std::vector<int>& rows) const {
  Matrix result(static_cast<int>(rows.size()), columns_);
  for (int i = 0; i < result.rows(); ++i) std::copy_n((*this)[rows[i]], columns_, result[i]);
  return result;
}

Matrix Matrix::transposed() const {
  Matrix result(columns_, rows_);
  for (int i = 0; i < rows_; ++i)
    for (int j = 0; j < columns_; ++j) result[j][i] = (*this)[i][j];
  return result;
}

Matrix multiply(const Matrix& left, const Matrix& right, const Context& context) {
  constexpr int kRowsAtOnce = 4;
  constexpr std::size_t kProductsPerTask = 1 << 17;
  const std::size_t products = std::size_t{kRowsAtOnce} * left.columns() * right.columns();
  const std::size_t grain = kRowsAtOnce * (kProductsPerTask / (products + 1) + 1);
  Matrix product(left.rows(), right.columns());
  for_chunks(context, left.rows(), grain, [&](const Chunk& chunk) {
    vectorized(context, [&](auto bytes) {
      using Row = RowPack<bytes>;
      for (int first = chunk.begin, end = chunk.end; first < end; first += kRowsAtOnce) {
        const auto row = [&](int i) { return std::min(first + i, end - 1); };
        for_packs(0, right.columns(), [&](int column) {
          Row sums[kRowsAtOnce] = {};
          for (int k = 0; k < left.columns(); ++k) {
            const Row values = Row::load(right[k] + column);
            unroll<kRowsAtOnce>([&](int i) { sums[i] += values * left[row(i)][k]; });
          }
          unroll<kRowsAtOnce>([&](int i) { sums[i].store(product[row(i)] + column); });
        });
      }
    });
  });
  return product;
}

Matrix combine_products(const Matrix& factors, const Matrix& products, const Context& context) {
  Matrix combined = multiply(multiply(factors, products, context), factors.transposed(), context);
  for (int i = 0; i < combined.rows(); ++i)
    for (int j = 0; j < i; ++j) combined[i][j] = combined[j][i];
  return combined;
}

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

Matrix extend_orthonormal(const Matrix& basis, const Matrix& more, const Context& context) {
  constexpr double kLeastNewLength = 1e-12;
  const int columns = basis.columns();
  Matrix all = basis.resized(basis.rows() + more.rows(), columns);
  int count = basis.rows();
  vectorized(context, [&](auto bytes) {
    for (int i = 0; i < more.rows(); ++i) {
      context.check_cancelled();
      double* row = all[count];
      std::fill_n(row, columns, 0);
      std::copy_n(more[i], more.columns(), row);
      for (int pass = 0; pass < 2; ++pass)  // The second removes the rounding of the first.
        for (int j = 0; j < count; ++j)
          add_multiple<bytes>(row, -dot<bytes>(row, all[j], 0, columns), all[j], 0, columns);
      const double length = std::sqrt(dot<bytes>(row, row, 0, columns));
      if (length < kLeastNewLength) continue;
      for (int j = 0; j < columns; ++j) row[j] /= length;
      ++count;
    }
  });
  return all.resized(count, columns);
}

}  // namespace cutset
