#include "partition/rounding.hpp"

#include <cmath>
#include <limits>

#include "base/pack.hpp"
#include "base/parallel.hpp"
#include "spectral/dense_eigen.hpp"

namespace cutset::partitioning {
namespace {

double dot(const double* first, const double* second, std::size_t size) {
  using Lanes = Pack<double, 8, 16>;
  Lanes sums{};
  std::size_t i = 0;
  for (; i + Lanes::kLanes <= size; i += Lanes::kLanes)
    sums += Lanes::load(first + i) * Lanes::load(second + i);
  double sum = sums.sum();
  for (; i < size; ++i) sum += first[i] * second[i];
  return sum;
}

// Makes the last of these vectors a unit vector at right angles to the others.
void orthonormalize_last(std::span<double> basis, std::size_t k) {
  double* const last = &basis[basis.size() - k];
  for (int pass = 0; pass < 2; ++pass)
    for (const double* other = basis.data(); other != last; other += k) {
      const double shared = dot(other, last, k);
      for (std::size_t i = 0; i < k; ++i) last[i] -= shared * other[i];
    }
  const double length = std::sqrt(dot(last, last, k));
  for (std::size_t i = 0; i < k && length > 0; ++i) last[i] /= length;
}

// The rows of the pivots. Each pivot is the node whose row is furthest from the span of those
// before it.
Matrix pivot_rows(std::span<const double> vectors, std::size_t k, const Context& context) {
  using Candidate = std::pair<double, NodeId>;
  const auto row = [&](NodeId u) { return &vectors[u * k]; };
  const std::size_t nodes = vectors.size() / k;
  Array<double> left =
      tabulate<double>(context, nodes, [&](NodeId u) { return dot(row(u), row(u), k); });
  Matrix rows(k, k);
  std::vector<double> basis;
  for (int step = 0; step < rows.rows(); ++step) {
    const auto furthest = [&](const Chunk& chunk) {
      Candidate best{-1, 0};
      for (NodeId u = chunk.begin; u < chunk.end; ++u) {
        const double along = basis.empty() ? 0 : dot(row(u), &basis[basis.size() - k], k);
        left[u] -= along * along;
        best = std::max(best, {left[u], u});
      }
      return best;
    };
    const NodeId pivot = reduce_chunks(context, nodes, kNodeGrain, Candidate{-1, 0}, furthest,
                                       [](const auto& a, const auto& b) { return std::max(a, b); })
                             .second;
    std::copy_n(row(pivot), k, rows[step]);
    basis.insert(basis.end(), row(pivot), row(pivot) + k);
    orthonormalize_last(basis, k);
  }
  return rows;
}

// The orthogonal matrix nearest to P, which is (PPᵀ)^(-1/2) P.
Matrix polar_factor(const Matrix& rows, const Context& context) {
  const int k = rows.rows();
  const DenseEigenpairs gram =
      dense_eigenpairs(multiply(rows, rows.transposed(), context), k, context);
  Matrix scaled = gram.vectors;
  for (int i = 0; i < k; ++i)
    for (int j = 0; j < k; ++j)
      scaled[i][j] *= gram.values[j] > 0 ? 1 / std::sqrt(gram.values[j]) : 0;
  return multiply(scaled, multiply(gram.vectors.transposed(), rows, context), context);
}

}  // namespace

Array<NodeId> round_by_pivoted_qr(Array<double> vectors, std::span<const double> mass,
                                  const Context& context) {
  const std::size_t k = vectors.size() / mass.size();
  // So scaled, no entry is above 1, whatever the masses.
  for_each_index(context, mass.size(), [&](std::size_t u) {
    const double root = std::sqrt(std::max(mass[u], std::numeric_limits<double>::denorm_min()));
    for (std::size_t i = 0; i < k; ++i) vectors[u * k + i] *= root;
  });
  const Matrix axes = polar_factor(pivot_rows(vectors, k, context), context);
  const auto nearest_axis = [&](std::size_t u) {
    std::pair<double, NodeId> best{-1, 0};
    for (NodeId axis = 0; axis < k; ++axis)
      best = std::max(best, {std::abs(dot(&vectors[u * k], axes[axis], k)), axis});
    return best.second;
  };
  return tabulate<NodeId>(context, mass.size(), nearest_axis, kLightGrain / k + 1);
}

}  // namespace cutset::partitioning
