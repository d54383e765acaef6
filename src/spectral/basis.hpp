#pragma once

#include <span>
#include <vector>

#include "base/parallel.hpp"
#include "spectral/matrix.hpp"
#include "spectral/sliced_laplacian.hpp"

namespace cutset {

/// The search space: vectors V, their products LV, and the small matrices VᵀMV and VᵀLV. The
/// vectors need not be orthogonal. A matrix of factors has one row for each combination of them.
template <class Real>
class Basis {
 public:
  Basis(const SlicedLaplacian<Real>& laplacian, int capacity, const Context& context);

  [[nodiscard]] int size() const { return gram_.rows(); }
  [[nodiscard]] const Matrix& gram() const { return gram_; }
  [[nodiscard]] const Matrix& energy() const { return energy_; }

  /// Adds the first `count` lanes of a panel, less their means, and of its product.
  void append(int lanes, int count, const Real* panel, const LaneValues& means,
              const Real* product);
  /// Replaces the vectors by combinations of them. The first are approximate eigenvectors with
  /// these values; returns the squared M⁻¹ norms of their residuals.
  std::vector<double> restart(const Matrix& factors, std::span<const double> values);
  /// Replaces the last vectors by combinations, and takes them out. They can still be loaded, to be
  /// appended again with fresh products.
  void withdraw(const Matrix& factors);
  /// Frees the products. Only `load_vectors` works afterwards.
  void drop_products();

  /// These fill the first lanes of a panel, and clear the others.
  void load_vectors(std::span<const int> columns, int lanes, Real* panel);
  void load_residuals(std::span<const int> columns, const LaneValues& values, int lanes,
                      Real* panel);

 private:
  struct Tile {
    std::size_t first_row;
    std::size_t rows;
    Real* vectors;
    Real* products;
    const Real* next_vectors;
    const Real* mass;
    Real* scratch;
    std::size_t task;
  };

  [[nodiscard]] std::size_t tasks() const;
  template <class Kernel>
  void for_tiles(const Kernel& kernel);
  template <class Kernel>
  void measure(int first, int end, const Kernel& prepare);
  bool combine_on_paper(Matrix factors);
  template <class Fill>
  void load(int count, int lanes, Real* panel, const Fill& fill);

  const SlicedLaplacian<Real>& laplacian_;
  const Context& context_;
  int capacity_;
  std::size_t tiles_per_task_;
  Array<Real> vectors_;
  Array<Real> products_;
  PerWorker<Array<Real>> scratch_;
  Matrix gram_;
  Matrix energy_;
  double rounding_growth_ = 1;  // In those two, since they were last measured whole.
};

}  // namespace cutset
