#include "spectral/basis.hpp"

#include <limits>

#include "base/simd.hpp"
#include "spectral/tile.hpp"

namespace cutset {
namespace {

template <class Real>
Array<Real> flatten(const Matrix& factors) {
  Array<Real> flat(static_cast<std::size_t>(factors.rows()) * factors.columns());
  for (int j = 0; j < factors.rows(); ++j)
    std::copy_n(factors[j], factors.columns(), flat.data() + j * factors.columns());
  return flat;
}

// The compiler turns these two into shuffles, since the number of lanes is a constant.
template <int Lanes, class Real>
void panel_to_columns(const Real* __restrict panel, std::size_t rows, Real* __restrict columns) {
  for (std::size_t row = 0; row < rows; ++row)
    unroll<Lanes>([&](int lane) { columns[lane * kTileStride + row] = panel[row * Lanes + lane]; });
}

template <int Lanes, class Real>
void columns_to_panel(const Real* __restrict columns, std::size_t rows, Real* __restrict panel) {
  for (std::size_t row = 0; row < rows; ++row)
    unroll<Lanes>([&](int lane) { panel[row * Lanes + lane] = columns[lane * kTileStride + row]; });
}

template <class Real>
void combine_tile(const Context& context, Real* columns, int inputs, const Array<Real>& factors,
                  int first, std::size_t rows, Real* scratch, const Real* next) {
  vectorized(context, [&](auto bytes) {
    TileKernels<Real, bytes>::combine(columns, inputs, factors.data(), first,
                                      factors.size() / inputs, rows, scratch, next);
  });
}

}  // namespace

template <class Real>
Basis<Real>::Basis(const SlicedLaplacian<Real>& laplacian, int capacity, const Context& context)
    : laplacian_(laplacian), context_(context), capacity_(capacity), scratch_(context) {
  // Each task has its own sums, which must stay small beside its share of the vectors.
  constexpr std::size_t kMostTasks = 256;
  constexpr std::size_t kColumnsPerTask = 128;
  const std::size_t tiles = chunk_count(laplacian.rows(), kTileRows);
  tiles_per_task_ = std::max({chunk_count(tiles, kMostTasks), kColumnsPerTask / capacity + 1,
                              std::size_t{8} * capacity / kTileRows});
  vectors_.resize(tiles * capacity * kTileStride);
  products_.resize(vectors_.size());
}

template <class Real>
std::size_t Basis<Real>::tasks() const {
  return chunk_count(laplacian_.rows(), tiles_per_task_ * kTileRows);
}

template <class Real>
template <class Kernel>
void Basis<Real>::for_tiles(const Kernel& kernel) {
  const std::size_t tile_size = capacity_ * kTileStride;
  for_chunks(context_, laplacian_.rows(), tiles_per_task_ * kTileRows, [&](const Chunk& chunk) {
    Real* const scratch = scratch_.get(chunk.worker, tile_scratch(capacity_)).data();
    for (std::size_t row = chunk.begin; row < chunk.end; row += kTileRows) {
      const std::size_t at = row / kTileRows * tile_size;
      kernel(Tile{row, std::min(kTileRows, chunk.end - row), vectors_.data() + at,
                  products_.empty() ? nullptr : products_.data() + at,
                  vectors_.data() + at + tile_size, laplacian_.mass().data() + row, scratch,
                  chunk.index});
    }
  });
}

// Takes the inner products of vectors `first` to `end` − 1, once `prepare` has put them in a tile.
template <class Real>
template <class Kernel>
void Basis<Real>::measure(int first, int end, const Kernel& prepare) {
  const int fresh = end - first;
  std::vector<std::array<Matrix, 2>> partial(tasks());
  for_tiles([&](const Tile& tile) {
    prepare(tile);
    std::array<Matrix, 2>& sums = partial[tile.task];
    if (sums[0].rows() == 0) sums.fill(Matrix(fresh, end));
    vectorized(context_, [&](auto bytes) {
      for (int from = first; from < end; from += kMaxLanes) {
        const int count = std::min(kMaxLanes, end - from);
        const Real* const added = tile.vectors + from * kTileStride;
        for (int j = 0; j < count; ++j)
          std::transform(tile.mass, tile.mass + tile.rows, added + j * kTileStride,
                         tile.scratch + j * kTileStride, std::multiplies<>());
        // Of the two products in an entry, the older is the smaller and has less rounding.
        for (const bool energy : {false, true})
          TileKernels<Real, bytes>::add_dots(energy ? tile.products : tile.vectors, from + count,
                                             energy ? added : tile.scratch, count, tile.rows,
                                             sums[energy], from - first,
                                             energy ? tile.next_vectors : tile.products);
      }
    });
  });
  gram_ = gram_.resized(end, end);
  energy_ = energy_.resized(end, end);
  const auto add_up = [&](int row) {
    const int energy = row / fresh;
    const int j = first + row % fresh;
    double* const sums = partial[0][energy][j - first];
    vectorized(context_, [&](auto bytes) {
      for (std::size_t task = 1; task < partial.size(); ++task)
        add_multiple<bytes>(sums, 1, partial[task][energy][j - first], 0, j + 1);
    });
    Matrix& whole = energy ? energy_ : gram_;
    for (int i = 0; i <= j; ++i) whole[i][j] = whole[j][i] = sums[i];
  };
  for_each_index(context_, 2 * fresh, add_up, kLightGrain / (partial.size() * end) + 1);
}

template <class Real>
void Basis<Real>::append(int lanes, int count, const Real* panel, const LaneValues& means,
                         const Real* product) {
  const int first = size();
  measure(first, first + count, [&](const Tile& tile) {
    const auto add = [&](const Real* from, const LaneValues& less, Real* to) {
      with_lanes(lanes, [&](auto lane_count) {
        vectorized(context_, [&] {
          const Real* columns = from + tile.first_row * lanes;
          if (lane_count > 1) {
            panel_to_columns<lane_count>(columns, tile.rows, tile.scratch);
            columns = tile.scratch;
          }
          for (int j = 0; j < count; ++j)
            std::transform(columns + j * kTileStride, columns + j * kTileStride + tile.rows,
                           to + (first + j) * kTileStride,
                           [mean = static_cast<Real>(less[j])](Real x) { return x - mean; });
        });
      });
    };
    add(panel, means, tile.vectors);
    add(product, {}, tile.products);
  });
}

// Derives the inner products of the combinations from those at hand, which magnifies their
// rounding but saves a tenth of the time for 32 pairs or more. Returns false when they must be
// measured afresh, or when that is no dearer.
template <class Real>
bool Basis<Real>::combine_on_paper(Matrix factors) {
  constexpr double kMostGrowth = 1000;
  constexpr NodeId kLeastRowsAVector = 40;
  if (laplacian_.rows() < kLeastRowsAVector * size()) return false;
  for (int j = 0; j < factors.rows(); ++j)
    for (int i = 0; i < size(); ++i) factors[j][i] = static_cast<Real>(factors[j][i]);
  double growth = 1;
  for (Matrix* const products : {&gram_, &energy_}) {
    Matrix next = combine_products(factors, *products, context_);
    for (int j = 0; j < factors.rows(); ++j) {
      double uncancelled = 0;
      for (int i = 0; i < factors.columns(); ++i)
        uncancelled += factors[j][i] * factors[j][i] * (*products)[i][i];
      growth = std::max(growth, uncancelled / std::abs(next[j][j]));
    }
    *products = std::move(next);
  }
  rounding_growth_ *= 1 + growth;
  return rounding_growth_ < kMostGrowth;
}

template <class Real>
std::vector<double> Basis<Real>::restart(const Matrix& factors, std::span<const double> values) {
  const Array<Real> flat = flatten<Real>(factors);
  const int inputs = size();
  const int count = static_cast<int>(values.size());
  Matrix partial(tasks(), count);
  const auto add_norms = [&](const Tile& tile) {
    vectorized(context_, [&](auto bytes) {
      using Line = typename TileKernels<Real, bytes>::Line;
      Real inverse_mass[kTileRows];
      // A row without a node has no mass and no residual.
      for (std::size_t row = 0; row < tile.rows; ++row)
        inverse_mass[row] = 1 / (tile.mass[row] + std::numeric_limits<Real>::min());
      for (int j = 0; j < count; ++j) {
        const auto value = static_cast<Real>(values[j]);
        Line norm{};
        for (std::size_t row = 0; row < tile.rows; row += Line::kLanes) {
          const std::size_t at = j * kTileStride + row;
          const Line rest = Line::load(tile.products + at) -
                            Line::load(tile.vectors + at) * Line::load(tile.mass + row) * value;
          norm += rest * Line::load(inverse_mass + row) * rest;
        }
        partial[tile.task][j] += norm.sum();
      }
    });
  };
  const auto combine = [&](const Tile& tile) {
    combine_tile(context_, tile.vectors, inputs, flat, 0, tile.rows, tile.scratch, tile.products);
    combine_tile(context_, tile.products, inputs, flat, 0, tile.rows, tile.scratch,
                 tile.next_vectors);
    add_norms(tile);
  };
  if (combine_on_paper(factors)) {
    for_tiles(combine);
  } else {
    measure(0, factors.rows(), combine);
    rounding_growth_ = 1;
  }
  std::vector<double> norms(count);
  for (int task = 0; task < partial.rows(); ++task)
    for (int j = 0; j < count; ++j) norms[j] += partial[task][j];
  return norms;
}

template <class Real>
void Basis<Real>::withdraw(const Matrix& factors) {
  const Array<Real> flat = flatten<Real>(factors);
  const int first = size() - factors.rows();
  for_tiles([&](const Tile& tile) {
    combine_tile(context_, tile.vectors, size(), flat, first, tile.rows, tile.scratch,
                 tile.next_vectors);
  });
  gram_ = gram_.resized(first, first);
  energy_ = energy_.resized(first, first);
}

template <class Real>
void Basis<Real>::drop_products() {
  products_ = Array<Real>();
}

// Fills the first `count` lanes by fill(tile, lane, where to put its column).
template <class Real>
template <class Fill>
void Basis<Real>::load(int count, int lanes, Real* panel, const Fill& fill) {
  for_tiles([&](const Tile& tile) {
    Real* const rows = panel + tile.first_row * lanes;
    vectorized(context_, [&] {
      for (int lane = 0; lane < count; ++lane)
        fill(tile, lane, lanes == 1 ? rows : tile.scratch + lane * kTileStride);
    });
    if (lanes == 1) return;
    std::fill(tile.scratch + count * kTileStride, tile.scratch + lanes * kTileStride, 0);
    with_lanes(lanes, [&](auto lane_count) {
      vectorized(context_, [&] { columns_to_panel<lane_count>(tile.scratch, tile.rows, rows); });
    });
  });
}

template <class Real>
void Basis<Real>::load_vectors(std::span<const int> columns, int lanes, Real* panel) {
  load(columns.size(), lanes, panel, [&](const Tile& tile, int lane, Real* to) {
    std::copy_n(tile.vectors + columns[lane] * kTileStride, tile.rows, to);
  });
}

template <class Real>
void Basis<Real>::load_residuals(std::span<const int> columns, const LaneValues& values, int lanes,
                                 Real* panel) {
  load(columns.size(), lanes, panel, [&](const Tile& tile, int lane, Real* to) {
    const Real* const vector = tile.vectors + columns[lane] * kTileStride;
    const Real* const product = tile.products + columns[lane] * kTileStride;
    const auto value = static_cast<Real>(values[lane]);
    for (std::size_t row = 0; row < tile.rows; ++row)
      to[row] = product[row] - vector[row] * tile.mass[row] * value;
  });
}

template class Basis<float>;
template class Basis<double>;

}  // namespace cutset
