#pragma once

// Small dense matrices. Their kernels are our own because they run many times in each solve, at
// the processor's full width, and must give the same bits at every width.

#include <vector>

#include "base/context.hpp"
#include "base/pack.hpp"
#include "cutset/array.hpp"

namespace cutset {

/// Row-major, with each row padded with zeros to a whole number of packs.
class Matrix {
 public:
  static constexpr int kPack = 8;

  Matrix() = default;
  Matrix(int rows, int columns)
      : rows_(rows),
        columns_(columns),
        stride_((columns + kPack - 1) / kPack * kPack),
        values_(static_cast<std::size_t>(rows) * stride_, 0.0) {}

  [[nodiscard]] static Matrix identity(int rows, int columns);

  [[nodiscard]] int rows() const { return rows_; }
  [[nodiscard]] int columns() const { return columns_; }
  double* operator[](int row) { return values_.data() + static_cast<std::size_t>(row) * stride_; }
  const double* operator[](int row) const {
    return values_.data() + static_cast<std::size_t>(row) * stride_;
  }

  /// The top left corner, extended with zeros where it is larger.
  [[nodiscard]] Matrix resized(int rows, int columns) const;
  [[nodiscard]] Matrix rows_at(const std::vector<int>& rows) const;
  [[nodiscard]] Matrix transposed() const;

 private:
  int rows_ = 0;
  int columns_ = 0;
  int stride_ = 0;
  Array<double> values_;
};

template <int Bytes>
using RowPack = Pack<double, Matrix::kPack, Bytes>;

/// Calls body(i) for the start of each pack that overlaps [begin, end).
template <class Body>
void for_packs(int begin, int end, const Body& body) {
  for (int i = begin / Matrix::kPack * Matrix::kPack; i < end; i += Matrix::kPack) body(i);
}

/// to += factor × from, on the packs that overlap [begin, end).
template <int Bytes>
void add_multiple(double* to, double factor, const double* from, int begin, int end) {
  using Row = RowPack<Bytes>;
  for_packs(begin, end,
            [=](int i) { (Row::load(to + i) + Row::load(from + i) * factor).store(to + i); });
}

template <int Bytes>
double dot(const double* first, const double* second, int begin, int end) {
  using Row = RowPack<Bytes>;
  Row sum{};
  for_packs(begin, end, [&](int i) { sum += Row::load(first + i) * Row::load(second + i); });
  return sum.sum();
}

[[nodiscard]] Matrix multiply(const Matrix& left, const Matrix& right, const Context& context);

/// The inner products of combinations of some vectors, one for each row of `factors`, from the
/// inner products of those vectors.
[[nodiscard]] Matrix combine_products(const Matrix& factors, const Matrix& products,
                                      const Context& context);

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

/// The orthonormal rows of `basis`, and then what each row of `more` adds to those before it.
[[nodiscard]] Matrix extend_orthonormal(const Matrix& basis, const Matrix& more,
                                        const Context& context);

}  // namespace cutset
