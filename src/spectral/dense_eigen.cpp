#include "spectral/dense_eigen.hpp"

#include <cmath>
#include <limits>
#include <ranges>

#include "base/parallel.hpp"
#include "base/simd.hpp"

namespace cutset {
namespace {

constexpr double kEpsilon = std::numeric_limits<double>::epsilon();
// Of the largest entry. Far below rounding, and far above where squares underflow.
constexpr double kNegligible = 1e-40;

struct Tridiagonal {
  std::vector<double> diagonal;
  std::vector<double> beside;
};

struct Rotation {
  int row;
  double cosine;
  double sine;
};

// Leaves in row k the vector v of the k-th reflection I - vvᵀ.
template <int Bytes>
Tridiagonal tridiagonalize(Matrix& a, const Context& context) {
  using Row = RowPack<Bytes>;
  const int n = a.rows();
  Tridiagonal reduced{std::vector<double>(n), std::vector<double>(n)};
  Matrix scratch(1, n);
  double* const w = scratch[0];
  for (int k = 0; k < n; ++k) {
    double* const v = a[k];
    reduced.diagonal[k] = v[k];
    std::fill_n(v, k + 1, 0);
    const double length = std::sqrt(dot<Bytes>(v, v, k, n));
    if (length < kNegligible) continue;
    context.check_cancelled();
    reduced.beside[k] = -std::copysign(length, v[k + 1]);
    v[k + 1] -= reduced.beside[k];
    const double scale = 1 / std::sqrt(length * std::abs(v[k + 1]));
    for_packs(k + 1, n, [&](int j) { (Row::load(v + j) * scale).store(v + j); });

    std::fill_n(w, n, 0);
    for (int i = k + 1; i < n; ++i) add_multiple<Bytes>(w, v[i], a[i], k + 1, n);
    add_multiple<Bytes>(w, -dot<Bytes>(v, w, k + 1, n) / 2, v, k + 1, n);
    for (int i = k + 1; i < n; ++i)
      for_packs(k + 1, n, [=, row = a[i], v_i = v[i], w_i = w[i]](int j) {
        (Row::load(row + j) - (Row::load(w + j) * v_i + Row::load(v + j) * w_i)).store(row + j);
      });
  }
  return reduced;
}

// One QR step with Wilkinson's shift on rows first to last, chasing the bulge down.
void qr_step(Tridiagonal& matrix, int first, int last, std::vector<Rotation>& rotations) {
  double* const d = matrix.diagonal.data();
  double* const e = matrix.beside.data();
  const double half_gap = (d[last - 1] - d[last]) / 2;
  const double corner = e[last - 1] * e[last - 1];
  const double root = std::copysign(std::sqrt(half_gap * half_gap + corner), half_gap);
  double x = d[first] - (d[last] - corner / (half_gap + root));
  double bulge = e[first];
  const std::size_t recorded = rotations.size();
  rotations.resize(recorded + last - first);
  for (int k = first; k < last; ++k) {
    const double length = std::sqrt(x * x + bulge * bulge);
    const bool turns = length > kNegligible * kNegligible;
    const double c = turns ? x / length : 1;
    const double s = turns ? bulge / length : 0;
    rotations[recorded + k - first] = {k, c, s};
    if (k > first) e[k - 1] = length;
    const double mixed = s * (d[k + 1] - d[k]) + 2 * c * e[k];
    d[k] += s * mixed;
    d[k + 1] -= s * mixed;
    x = e[k] = c * mixed - e[k];
    bulge = s * e[k + 1];
    e[k + 1] *= c;
  }
}

std::vector<Rotation> diagonalize(Tridiagonal& matrix, const Context& context) {
  const int n = static_cast<int>(matrix.diagonal.size());
  const auto decoupled = [&](int k) {
    const double around = std::abs(matrix.diagonal[k]) + std::abs(matrix.diagonal[k + 1]);
    if (std::abs(matrix.beside[k]) > kEpsilon / 2 * around + kNegligible) return false;
    matrix.beside[k] = 0;
    return true;
  };
  constexpr int kMostStepsPerValue = 60;
  std::vector<Rotation> rotations;
  rotations.reserve(std::size_t{3} * n * n / 2);
  for (int last = n - 1, steps = 0; last > 0;) {
    int first = last;
    while (first > 0 && !decoupled(first - 1)) --first;
    if (first == last) {
      --last;
      context.check_cancelled();
    } else if (++steps > kMostStepsPerValue * n) {
      throw NotConverged("the dense eigensolver did not converge");
    } else {
      qr_step(matrix, first, last, rotations);
    }
  }
  return rotations;
}

// Works on one pack of the vectors' columns.
template <int Bytes>
void transform_back(const Matrix& reflections, const std::vector<Rotation>& rotations,
                    Matrix& vectors, int column) {
  using Row = RowPack<Bytes>;
  const int n = vectors.rows();
  for (std::size_t i = rotations.size(); i-- > 0;) {
    const auto [row, c, s] = rotations[i];
    const Row upper = Row::load(vectors[row] + column);
    const Row lower = Row::load(vectors[row + 1] + column);
    (upper * c - lower * s).store(vectors[row] + column);
    (upper * s + lower * c).store(vectors[row + 1] + column);
  }
  for (int k = n - 2; k >= 0; --k) {
    const double* const v = reflections[k];
    Row along{};
    for (int i = k + 1; i < n; ++i) along += Row::load(vectors[i] + column) * v[i];
    for (int i = k + 1; i < n; ++i)
      (Row::load(vectors[i] + column) - along * v[i]).store(vectors[i] + column);
  }
}

}  // namespace

DenseEigenpairs dense_eigenpairs(Matrix symmetric, int count, const Context& context) {
  const int n = symmetric.rows();
  double largest = std::numeric_limits<double>::min();
  for (int i = 0; i < n; ++i) largest = std::max(largest, std::abs(symmetric[i][i]));
  Tridiagonal reduced = vectorized(context, [&](auto bytes) {
    for (int i = 0; i < n; ++i)
      for_packs(0, n, [&, row = symmetric[i]](int j) {
        (RowPack<bytes>::load(row + j) * (1 / largest)).store(row + j);
      });
    return tridiagonalize<bytes>(symmetric, context);
  });
  const std::vector<Rotation> rotations = diagonalize(reduced, context);

  auto order = std::views::iota(0, n) | std::ranges::to<std::vector>();
  std::ranges::sort(order, {}, [&](int i) { return std::pair(reduced.diagonal[i], i); });
  DenseEigenpairs pairs{std::vector<double>(count), Matrix(n, count)};
  for (int j = 0; j < count; ++j) {
    pairs.values[j] = reduced.diagonal[order[j]] * largest;
    pairs.vectors[order[j]][j] = 1;
  }
  const auto transform_pack = [&](std::size_t pack) {
    vectorized(context, [&](auto bytes) {
      transform_back<bytes>(symmetric, rotations, pairs.vectors, pack * Matrix::kPack);
    });
  };
  for_each_index(context, chunk_count(count, Matrix::kPack), transform_pack,
                 kLightGrain / n / n + 1);
  return pairs;
}

}  // namespace cutset
