#pragma once

// Fills panels, and carries vectors between a Laplacian's rows and the graph's node order.

#include <cmath>
#include <valarray>

#include "base/parallel.hpp"
#include "base/random.hpp"
#include "graph/view.hpp"
#include "spectral/sliced_laplacian.hpp"

namespace cutset {

/// Residuals that are about equally large along every eigenvector but the constant one.
template <class Real>
void fill_random(const Pencil& pencil, const SlicedLaplacian<Real>& laplacian, int lanes,
                 std::uint64_t seed, Real* panel, const Context& context) {
  const Array<Real>& mass = laplacian.mass();
  const auto fill_chunk = [&](const Chunk& chunk) {
    Random random(hash(seed, chunk.index));
    LaneValues sums{};
    for (std::size_t row = chunk.begin; row < chunk.end; ++row) {
      const Real scale = std::sqrt(mass[row]) * Real{0x1p-31};
      for (int lane = 0; lane < lanes; ++lane)
        sums[lane] += panel[row * lanes + lane] = scale * static_cast<std::int32_t>(random.bits());
    }
    return std::valarray<double>(sums.data(), lanes);
  };
  const std::valarray sums =
      reduce_chunks(context, laplacian.rows(), kNodeGrain, std::valarray(0.0, lanes), fill_chunk);
  const double per_mass = 1 / pencil.total;
  const auto balance_row = [&](std::size_t row) {
    for (int lane = 0; lane < lanes; ++lane)
      panel[row * lanes + lane] -= mass[row] * per_mass * sums[lane];
  };
  for_each_index(context, std::size_t{laplacian.rows()}, balance_row, kLightGrain / lanes);
}

/// Copies vectors `first`, `first` + 1, ... into as many lanes as there are vectors for.
template <class Real>
void read_panel(const SlicedLaplacian<Real>& laplacian, const Eigenpairs& pairs, std::size_t first,
                int lanes, Real* panel, const Context& context) {
  const std::size_t k = pairs.values.size();
  const std::size_t count = std::min<std::size_t>(lanes, k - first);
  const auto read_row = [&](std::size_t row) {
    const std::size_t u = laplacian.layout().node_of[row];
    for (std::size_t lane = 0; lane < count; ++lane)
      panel[row * lanes + lane] = u == kNoNode ? 0 : pairs.vectors[u * k + first + lane];
  };
  for_each_index(context, std::size_t{laplacian.rows()}, read_row, kLightGrain / lanes);
}

/// The reverse, which also clears the place of the constant vector.
template <class Real>
void write_panel(const SlicedLaplacian<Real>& laplacian, const Real* panel, int lanes,
                 std::size_t first, Eigenpairs& pairs, const Context& context) {
  const std::size_t k = pairs.values.size();
  const std::size_t count = std::min<std::size_t>(lanes, k - first);
  const Array<NodeId>& row_of = laplacian.layout().row_of;
  const auto write_node = [&](std::size_t u) {
    pairs.vectors[u * k] = 0;
    for (std::size_t lane = 0; lane < count; ++lane)
      pairs.vectors[u * k + first + lane] = panel[std::size_t{row_of[u]} * lanes + lane];
  };
  for_each_index(context, row_of.size(), write_node, kLightGrain / lanes);
}

}  // namespace cutset
