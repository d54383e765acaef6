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
void combine_tile(const Context& context, const Real* input, int inputs, const Array<Real>& factors,
                  Real* result, std::size_t rows) {
  vectorized(context, [&](auto bytes) {
    TileKernels<Real, bytes>::combine(input, inputs, factors.data(), result,
                                      factors.size() / inputs, rows);
  });
}

}  // namespace

template <class Real>
Basis<Real>::Basis(const Level<Real>& level, int capacity, int spares, const Context& context)
    : level_(level), context_(context), capacity_(capacity), spares_(spares), scratch_(context) {
  // Each task has its own sums, which must stay small beside its share of the vectors.
  constexpr std::size_t kMostTasks = 256;
  constexpr std::size_t kColumnsPerTask = 128;
  const std::size_t tiles = chunk_count(level.rows(), kTileRows);
  tiles_per_task_ = std::max({chunk_count(tiles, kMostTasks), kColumnsPerTask / capacity + 1,
                              std::size_t{8} * capacity / kTileRows});
  vectors_.resize(tiles * capacity * kTileStride);
  products_.resize(vectors_.size());
  spare_vectors_.resize(tiles * spares * kTileStride);
}

template <class Real>
std::size_t Basis<Real>::tasks() const {
  return chunk_count(level_.rows(), tiles_per_task_ * kTileRows);
}

template <class Real>
template <class Kernel>
void Basis<Real>::for_tiles(const Kernel& kernel) {
  for_chunks(context_, level_.rows(), tiles_per_task_ * kTileRows, [&](const Chunk& chunk) {
    Real* const scratch = scratch_.get(chunk.worker, (capacity_ + kMaxLanes) * kTileStride).data();
    for (std::size_t row = chunk.begin; row < chunk.end; row += kTileRows) {
      const std::size_t at = row / kTileRows * kTileStride;
      const Tile tile{row,
                      std::min(kTileRows, chunk.end - row),
                      vectors_.data() + at * capacity_,
                      products_.empty() ? nullptr : products_.data() + at * capacity_,
                      spare_vectors_.data() + at * spares_,
                      scratch,
                      chunk.index};
      kernel(tile);
    }
  });
}

template <class Real>
void Basis<Real>::append(int lanes, int count, const Real* panel, const LaneValues& means,
                         const Real* product) {
  for_tiles([&](const Tile& tile) {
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
                           to + (size_ + j) * kTileStride,
                           [mean = static_cast<Real>(less[j])](Real x) { return x - mean; });
        });
      });
    };
    add(panel, means, tile.vectors);
    add(product, {}, tile.products);
  });
  size_ += count;
}

template <class Real>
template <class Kernel>
void Basis<Real>::measure_from(int first, const Kernel& prepare) {
  const int fresh = size_ - first;
  std::vector<std::array<Matrix, 2>> partial(tasks());
  for_tiles([&](const Tile& tile) {
    prepare(tile);
    auto& [gram, energy] = partial[tile.task];
    if (gram.rows() == 0) gram = energy = Matrix(fresh, size_);
    const Real* const mass = level_.mass().data() + tile.first_row;
    const Real* const added = tile.vectors + first * kTileStride;
    vectorized(context_, [&, sums = &partial[tile.task]](auto bytes) {
      for (int j = 0; j < fresh; ++j)
        std::transform(mass, mass + tile.rows, added + j * kTileStride,
                       tile.scratch + j * kTileStride, std::multiplies<>());
      // Of the two products in an entry, the older is the smaller and has less rounding.
      for (const bool of_products : {false, true})
        TileKernels<Real, bytes>::add_dots(of_products ? tile.products : tile.vectors, size_,
                                           of_products ? added : tile.scratch, fresh, first,
                                           tile.rows, (*sums)[of_products]);
    });
  });
  for (const int which : {0, 1}) {
    Matrix& sums = partial[0][which];
    vectorized(context_, [&](auto bytes) {
      for (std::size_t task = 1; task < partial.size(); ++task)
        for (int j = 0; j < fresh; ++j)
          add_multiple<bytes>(sums[j], 1, partial[task][which][j], 0, first + j + 1);
    });
    Matrix& whole = which == 0 ? gram_ : energy_;
    whole = whole.resized(size_, size_);
    for (int j = first; j < size_; ++j)
      for (int i = 0; i <= j; ++i) whole[i][j] = whole[j][i] = sums[j - first][i];
  }
}

template <class Real>
void Basis<Real>::measure() {
  measure_from(gram_.rows(), [](const Tile&) {});
}

template <class Real>
void Basis<Real>::truncate(int size) {
  size_ = size;
  gram_ = gram_.resized(size, size);
  energy_ = energy_.resized(size, size);
}

template <class Real>
void Basis<Real>::restart(const Matrix& factors) {
  const Array<Real> flat = flatten<Real>(factors);
  const int before = std::exchange(size_, factors.rows());
  // Measured afresh, so that rounding does not pile up from one restart to the next.
  measure_from(0, [&](const Tile& tile) {
    for (Real* const columns : {tile.vectors, tile.products}) {
      combine_tile(context_, columns, before, flat, tile.scratch, tile.rows);
      std::copy_n(tile.scratch, size_ * kTileStride, columns);
    }
  });
}

template <class Real>
void Basis<Real>::drop_products() {
  products_ = Array<Real>();
}

template <class Real>
void Basis<Real>::combine(const Matrix& factors) {
  const Array<Real> flat = flatten<Real>(factors);
  for_tiles([&](const Tile& tile) {
    combine_tile(context_, tile.vectors, size_, flat, tile.spares, tile.rows);
  });
}

template <class Real>
std::vector<double> Basis<Real>::residuals(const Matrix& factors, std::span<const double> values) {
  const Array<Real> flat = flatten<Real>(factors);
  const int count = static_cast<int>(values.size());
  Matrix partial(tasks(), count);
  for_tiles([&](const Tile& tile) {
    const Real* vectors = tile.vectors;
    const Real* products = tile.products;
    if (!flat.empty()) {
      combine_tile(context_, std::exchange(vectors, tile.scratch), size_, flat, tile.scratch,
                   tile.rows);
      combine_tile(context_, std::exchange(products, tile.spares), size_, flat, tile.spares,
                   tile.rows);
    }
    vectorized(context_, [&](auto bytes) {
      using Line = typename TileKernels<Real, bytes>::Line;
      const Real* const mass = level_.mass().data() + tile.first_row;
      Real inverse_mass[kTileRows];
      // A row without a node has no mass and no residual.
      for (std::size_t row = 0; row < tile.rows; ++row)
        inverse_mass[row] = 1 / (mass[row] + std::numeric_limits<Real>::min());
      for (int j = 0; j < count; ++j) {
        const auto value = static_cast<Real>(values[j]);
        Line norm{};
        for (std::size_t row = 0; row < tile.rows; row += Line::kLanes) {
          const std::size_t at = j * kTileStride + row;
          const Line rest =
              Line::load(products + at) - Line::load(vectors + at) * Line::load(mass + row) * value;
          rest.store(tile.spares + at);
          norm += rest * Line::load(inverse_mass + row) * rest;
        }
        partial[tile.task][j] += norm.sum();
      }
    });
  });
  std::vector<double> norms(count);
  for (int task = 0; task < partial.rows(); ++task)
    for (int j = 0; j < count; ++j) norms[j] += partial[task][j];
  return norms;
}

template <class Real>
void Basis<Real>::load_spares(std::span<const int> spares, int lanes, Real* panel) {
  for_tiles([&](const Tile& tile) {
    Real* const rows = panel + tile.first_row * lanes;
    for (std::size_t lane = 0; lane < static_cast<std::size_t>(lanes); ++lane) {
      Real* const to = lanes == 1 ? rows : tile.scratch + lane * kTileStride;
      lane < spares.size() ? std::copy_n(tile.spares + spares[lane] * kTileStride, tile.rows, to)
                           : std::fill_n(to, tile.rows, 0);
    }
    if (lanes == 1) return;
    with_lanes(lanes, [&](auto lane_count) {
      vectorized(context_, [&] { columns_to_panel<lane_count>(tile.scratch, tile.rows, rows); });
    });
  });
}

template class Basis<float>;
template class Basis<double>;

}  // namespace cutset
