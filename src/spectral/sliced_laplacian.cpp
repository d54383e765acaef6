#include "spectral/sliced_laplacian.hpp"

#include "base/parallel.hpp"
#include "base/simd.hpp"
#include "graph/view.hpp"
#include "spectral/window.hpp"

namespace cutset {

template <class Real>
SlicedLaplacian<Real>::SlicedLaplacian(const Pencil& pencil, const Adjacency& graph,
                                       std::span<const double> degree, std::span<const double> mass,
                                       const NodeOrder& order, const Context& context)
    : context_(context),
      layout_(graph, order, context),
      unit_weight_(1 / pencil.degree_unit),
      mass_(rows()),
      inverse_degree_(rows()) {
  const double per_degree = 1 / pencil.degree_unit;
  const double per_mass = 1 / pencil.mass_unit;
  if (graph.weighted()) weights_ = sliced_weights<Real>(graph, layout_, per_degree, context);
  for_each_index(context, rows(), [&](NodeId row) {
    const NodeId u = layout_.node_of[row];
    mass_[row] = u == kNoNode ? 0 : mass[u] * per_mass;
    inverse_degree_[row] =
        u == kNoNode ? 0 : 1 / (degree[u] * per_degree + kLeastEigenvalue<Real> * mass_[row]);
  });
}

template <class Real>
void SlicedLaplacian<Real>::set_parents(std::span<const NodeId> aggregate_of,
                                        const SliceLayout& coarse) {
  // A row without a node adds zeros, but even those must go to a parent of its own window.
  parent_.resize(rows());
  context_.run(layout_.windows(), [&](std::size_t window, int) {
    NodeId parent = 0;
    for (NodeId row = layout_.window_starts[window] * kSliceRows;
         row < layout_.window_starts[window + 1] * kSliceRows; ++row) {
      if (const NodeId u = layout_.node_of[row]; u != kNoNode)
        parent = coarse.row_of[aggregate_of[u]];
      parent_[row] = parent;
    }
  });
}

template <class Real>
template <class Kernel>
void SlicedLaplacian<Real>::for_windows(int lanes, const Kernel& kernel) const {
  const Real* const weights = weights_.empty() ? nullptr : weights_.data();
  context_.run(layout_.windows(), [&](std::size_t index, int) {
    with_lanes(lanes, [&](auto lane_count) {
      vectorized(context_, [&](auto bytes) {
        // A copy, so that what it captured stays in registers across the stores.
        const Kernel local = kernel;
        local(
            Window<Real, decltype(lane_count)::value, bytes>(layout_, weights, unit_weight_, index),
            index);
      });
    });
  });
}

template <class Real>
auto SlicedLaplacian<Real>::multiply(int lanes, const Real* x, Real* product, const Real* first,
                                     const Real* second) const -> Dots {
  if (first == nullptr) first = x;
  if (second == nullptr) second = x;
  constexpr std::size_t kDots = 4;
  Array<Real> partial(layout_.windows() * kDots * lanes);
  for_windows(lanes, [=, mass = mass_.data(), dots = partial.data()]<class W>(const W& window,
                                                                              std::size_t index) {
    typename W::Values sums[kDots] = {};
    window.for_products(x, [&](std::size_t row, const auto& own, const auto& result) {
      W::store(product, row, result);
      sums[0] += own * result;
      sums[1] += own * W::load(first, row);
      sums[2] += own * W::load(second, row);
      sums[3] += own * W::by_row(mass, row);
    });
    for (std::size_t i = 0; i < kDots; ++i) W::store_sums(dots, index * kDots + i, sums[i]);
  });
  std::array<LaneValues, kDots> total{};
  for (std::size_t i = 0; i < layout_.windows() * kDots; ++i)
    for (int lane = 0; lane < lanes; ++lane) total[i % kDots][lane] += partial[i * lanes + lane];
  return {total[0], total[1], total[2], total[3]};
}

template <class Real>
void SlicedLaplacian<Real>::start(int lanes, Real damping, const Real* b, Real* x) const {
  for_windows(lanes, [=, inverse = inverse_degree_.data()]<class W>(const W& window, std::size_t) {
    window.for_rows([&](std::size_t row) {
      W::store(x, row, W::load(b, row) * (W::by_row(inverse, row) * damping));
    });
  });
}

template <class Real>
void SlicedLaplacian<Real>::relax(int lanes, Real damping, const Real* b, const Real* x,
                                  Real* next) const {
  for_windows(lanes, [=, inverse = inverse_degree_.data()]<class W>(const W& window, std::size_t) {
    window.for_products(x, [&](std::size_t row, const auto& own, const auto& product) {
      W::store(next, row, own + (W::load(b, row) - product) * (W::by_row(inverse, row) * damping));
    });
  });
}

template <class Real>
void SlicedLaplacian<Real>::accelerate(int lanes, Real momentum, Real damping,
                                       const LaneValues& shift, const Real* b, const Real* x,
                                       Real* other) const {
  for_windows(lanes, [=, &shift, inverse = inverse_degree_.data(), mass = mass_.data()]<class W>(
                         const W& window, std::size_t) {
    const auto shifts = W::by_lane(shift);
    window.for_products(x, [&](std::size_t row, const auto& own, const auto& product) {
      const auto residual = W::load(b, row) - product + shifts * own * W::by_row(mass, row);
      W::store(other, row,
               own + (own - W::load(other, row)) * momentum +
                   residual * (W::by_row(inverse, row) * damping));
    });
  });
}

template <class Real>
void SlicedLaplacian<Real>::restrict_residual(int lanes, const Real* b, const Real* x,
                                              Real* coarse) const {
  for_windows(lanes, [=, parent = parent_.data()]<class W>(const W& window, std::size_t) {
    window.for_products(x, [&](std::size_t row, const auto&, const auto& product) {
      W::scatter_add(coarse, parent + row, W::load(b, row) - product);
    });
  });
}

template <class Real>
void SlicedLaplacian<Real>::prolong(int lanes, Real factor, const Real* coarse, Real* x) const {
  for_windows(lanes, [=, parent = parent_.data()]<class W>(const W& window, std::size_t) {
    window.for_rows([&](std::size_t row) {
      W::store(x, row, W::load(x, row) + W::gather(coarse, parent + row) * factor);
    });
  });
}

template <class Real>
void SlicedLaplacian<Real>::blend(int lanes, const Real* x, const LaneValues& x_factor,
                                  const Real* y, const LaneValues& y_factor, Real* result) const {
  for_windows(lanes, [=, &x_factor, &y_factor]<class W>(const W& window, std::size_t) {
    const auto of_x = W::by_lane(x_factor);
    const auto of_y = W::by_lane(y_factor);
    window.for_rows([&](std::size_t row) {
      W::store(result, row, W::load(x, row) * of_x + W::load(y, row) * of_y);
    });
  });
}

template class SlicedLaplacian<float>;
template class SlicedLaplacian<double>;

}  // namespace cutset
