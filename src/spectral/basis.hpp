#pragma once

#include <span>
#include <vector>

#include "base/parallel.hpp"
#include "spectral/level.hpp"
#include "spectral/matrix.hpp"

namespace cutset {

/// The search space: vectors V, their products LV, the small matrices VᵀMV and VᵀLV, and spare
/// vectors for results. The vectors need not be orthogonal. A matrix of factors has one row for
/// each combination of them.
template <class Real>
class Basis {
 public:
  Basis(const Level<Real>& level, int capacity, int spares, const Context& context);

  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] const Matrix& gram() const { return gram_; }
  [[nodiscard]] const Matrix& energy() const { return energy_; }

  /// Adds the first `count` lanes of a panel, less their means, and of its product.
  void append(int lanes, int count, const Real* panel, const LaneValues& means,
              const Real* product);
  /// Brings gram() and energy() up to date with what was appended.
  void measure();
  void truncate(int size);
  /// Replaces the vectors by combinations of them.
  void restart(const Matrix& factors);

  /// Frees the products. Only `combine` and `load_spares` work afterwards.
  void drop_products();

  /// Puts combinations into the spares.
  void combine(const Matrix& factors);
  /// Puts the residuals of combinations into the spares, and returns their squared M⁻¹ norms.
  /// Without factors, these are the residuals of the first vectors themselves.
  std::vector<double> residuals(const Matrix& factors, std::span<const double> values);
  /// Copies spares to the first lanes of a panel, and clears the other lanes.
  void load_spares(std::span<const int> spares, int lanes, Real* panel);

 private:
  struct Tile {
    std::size_t first_row;
    std::size_t rows;
    Real* vectors;
    Real* products;
    Real* spares;
    Real* scratch;
    std::size_t task;
  };

  [[nodiscard]] std::size_t tasks() const;
  template <class Kernel>
  void for_tiles(const Kernel& kernel);
  template <class Kernel>
  void measure_from(int first, const Kernel& prepare);

  const Level<Real>& level_;
  const Context& context_;
  int capacity_;
  int spares_;
  int size_ = 0;
  std::size_t tiles_per_task_;
  Array<Real> vectors_;
  Array<Real> products_;
  Array<Real> spare_vectors_;
  PerWorker<Array<Real>> scratch_;
  Matrix gram_;
  Matrix energy_;
};

}  // namespace cutset
