#pragma once

#include <memory>

#include "spectral/sliced_laplacian.hpp"

namespace cutset {

/// Turns the residuals of approximate eigenvectors into corrections: roughly, applies L⁻¹.
template <class Real>
class Preconditioner {
 public:
  virtual ~Preconditioner() = default;

  /// The whole Laplacian, in the row order that the panels have.
  [[nodiscard]] virtual const SlicedLaplacian<Real>& laplacian() const = 0;
  /// `values` are the eigenvalues that the lanes aim at.
  virtual void apply(int lanes, const LaneValues& values, const Real* residual,
                     Real* correction) = 0;
  /// It does not tell eigenvalues below this apart: at worst it acts as (L + blur M)⁻¹.
  [[nodiscard]] virtual double blur() const = 0;
  /// Whether to carry on, now that the wanted eigenvalues are known to be at most about `value`.
  [[nodiscard]] virtual bool suits(double /*value*/) const { return true; }
};

/// A Chebyshev polynomial in the Laplacian: next to no set-up, but it resolves only large
/// eigenvalues quickly.
template <class Real>
[[nodiscard]] std::unique_ptr<Preconditioner<Real>> make_polynomial(const Pencil& pencil, int lanes,
                                                                    const Context& context);

/// A K-cycle (Notay and Vassilevski) on plain aggregation: as good for the least eigenvalues.
template <class Real>
[[nodiscard]] std::unique_ptr<Preconditioner<Real>> make_multigrid(const Pencil& pencil, int lanes,
                                                                   const Context& context);

}  // namespace cutset
