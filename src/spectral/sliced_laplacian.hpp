#pragma once

#include <array>
#include <span>
#include <type_traits>

#include "spectral/pencil.hpp"
#include "spectral/slices.hpp"

namespace cutset {

/// A panel holds several vectors row by row: 1, 4, 8 or 16 lanes for each row of a Laplacian.
constexpr int kMaxLanes = 16;
constexpr int lanes_for(int vectors) {
  return vectors <= 1 ? 1 : vectors <= 4 ? 4 : vectors <= 8 ? 8 : kMaxLanes;
}

template <class Body>
void with_lanes(int lanes, const Body& body) {
  if (lanes == 1) return body(std::integral_constant<int, 1>{});
  if (lanes == 4) return body(std::integral_constant<int, 4>{});
  if (lanes == 8) return body(std::integral_constant<int, 8>{});
  body(std::integral_constant<int, kMaxLanes>{});
}

using LaneValues = std::array<double, kMaxLanes>;

/// Below this, in the pencil's units, rounding in `Real` hides an eigenvalue. Preconditioners solve
/// with L + this × M, so that they do not blow rounding up along a lower one.
template <class Real>
constexpr double kLeastEigenvalue = std::is_same_v<Real, float> ? 1e-9 : 1e-14;

/// A Laplacian and its masses in the pencil's units, with the steps that solvers are made of. Each
/// takes panels of `lanes` lanes. Products add up w (xᵤ − xᵥ) rather than subtract from the degree,
/// which keeps them accurate for smooth vectors even in single precision.
template <class Real>
class SlicedLaplacian {
 public:
  /// `graph` is the pencil's own, or a contraction of it.
  SlicedLaplacian(const Pencil& pencil, const Adjacency& graph, std::span<const double> degree,
                  std::span<const double> mass, const NodeOrder& order, const Context& context);

  [[nodiscard]] const SliceLayout& layout() const { return layout_; }
  [[nodiscard]] NodeId rows() const { return layout_.rows(); }
  /// By row; 0 where a row has no node.
  [[nodiscard]] const Array<Real>& mass() const { return mass_; }

  /// Says where `restrict_residual` adds each node's residual. The nodes of one aggregate must have
  /// been one run of the order.
  void set_parents(std::span<const NodeId> aggregate_of, const SliceLayout& coarse);

  struct Dots {
    LaneValues with_product;
    LaneValues with_first;
    LaneValues with_second;
    LaneValues with_mass;
  };
  /// product = Lx. Returns the dot products of x with four vectors; x stands in for one not given.
  Dots multiply(int lanes, const Real* x, Real* product, const Real* first = nullptr,
                const Real* second = nullptr) const;

  /// x = damping D⁻¹b: a Jacobi step from zero.
  void start(int lanes, Real damping, const Real* b, Real* x) const;
  /// next = x + damping D⁻¹(b − Lx).
  void relax(int lanes, Real damping, const Real* b, const Real* x, Real* next) const;
  /// other = x + momentum (x − other) + damping D⁻¹(b − Lx + shift Mx).
  void accelerate(int lanes, Real momentum, Real damping, const LaneValues& shift, const Real* b,
                  const Real* x, Real* other) const;
  /// Adds b − Lx to the parents' rows of `coarse`.
  void restrict_residual(int lanes, const Real* b, const Real* x, Real* coarse) const;
  /// Adds to x the parents' rows of `coarse`, times `factor`.
  void prolong(int lanes, Real factor, const Real* coarse, Real* x) const;
  /// result = x × x_factor + y × y_factor, lane by lane.
  void blend(int lanes, const Real* x, const LaneValues& x_factor, const Real* y,
             const LaneValues& y_factor, Real* result) const;

 private:
  template <class Kernel>
  void for_windows(int lanes, const Kernel& kernel) const;

  const Context& context_;
  SliceLayout layout_;
  Array<Real> weights_;  // Empty when all are `unit_weight_`.
  Real unit_weight_;
  Array<Real> mass_;
  Array<Real> inverse_degree_;
  Array<NodeId> parent_;
};

}  // namespace cutset
