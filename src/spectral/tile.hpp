#pragma once

// Dense kernels on one tile of a tall matrix: columns of `rows` numbers, kTileStride apart.

#include "base/pack.hpp"
#include "spectral/matrix.hpp"
#include "spectral/sliced_laplacian.hpp"

namespace cutset {

constexpr std::size_t kTileRows = 512;
/// One cache line more than a column needs, so that columns do not share cache sets.
constexpr std::size_t kTileStride = kTileRows + 16;

/// The numbers that a worker needs beside a tile: a panel's columns, or a few rows of all columns.
constexpr std::size_t tile_scratch(int columns) {
  return std::max<std::size_t>(kMaxLanes * kTileStride, columns * kRowMultiple);
}

/// Each kernel fetches as many columns from `next` as it reads, while it computes. The processor
/// cannot foresee that jump, and would otherwise wait for memory as long as it computes.
template <class Real, int Bytes>
struct TileKernels {
  using Line = Pack<Real, 64 / sizeof(Real), Bytes>;

  /// Adds to sums[first + j][i] the dot product of left column i and right column j, for all i up
  /// to `lefts` − `rights` + j and some beyond.
  static void add_dots(const Real* left, int lefts, const Real* right, int rights, std::size_t rows,
                       Matrix& sums, int first, const Real* next) {
    const int blocks = blocks_in(rights) * blocks_in(lefts - rights / 2);
    Lookahead ahead(next, lefts, blocks * rows / Line::kLanes);
    in_blocks(rights, [&](int j, auto height) {
      in_blocks(lefts - rights + j + height, [&](int i, auto width) {
        dot_block<width, decltype(height)::value>(left, i, right + j * kTileStride, first + j, rows,
                                                  sums, ahead);
      });
    });
  }

  /// Column `first` + j becomes the sum over i of column i times factors[j × inputs + i].
  static void combine(Real* columns, int inputs, const Real* factors, int first, int results,
                      std::size_t rows, Real* scratch, const Real* next) {
    Lookahead ahead(next, inputs, rows / kBlockRows * blocks_in(results) * inputs);
    for (std::size_t row = 0; row < rows; row += kBlockRows) {
      in_blocks(results, [&](int j, auto width) {
        combine_block<width>(columns + row, inputs, factors + j * inputs, scratch + j * kBlockRows,
                             ahead);
      });
      for (int j = 0; j < results; ++j)
        unroll<kBlock>([&](int a) {
          Line::load(scratch + j * kBlockRows + a * Line::kLanes)
              .store(columns + (first + j) * kTileStride + row + a * Line::kLanes);
        });
    }
  }

 private:
  static constexpr int kBlock = Bytes == 64 ? 4 : Bytes / 16;  // The sums must fit in registers.
  static constexpr std::size_t kBlockRows = kBlock * Line::kLanes;

  class Lookahead {
   public:
    Lookahead(const Real* columns, int count, std::size_t steps)
        : address_(reinterpret_cast<std::uintptr_t>(columns)),
          stride_(count * kTileStride * sizeof(Real) / (steps + 1)) {}

    void step() {
      constexpr int kSecondLevelCache = 2;
      // NOLINTNEXTLINE(performance-no-int-to-ptr): a pointer may not run past its array.
      __builtin_prefetch(reinterpret_cast<const void*>(address_ += stride_), 0, kSecondLevelCache);
    }

   private:
    std::uintptr_t address_;
    std::size_t stride_;
  };

  static int blocks_in(int count) { return count / kBlock; }

  template <class Body>
  static void in_blocks(int count, const Body& body) {
    int i = 0;
    for (; i + kBlock <= count; i += kBlock) body(i, std::integral_constant<int, kBlock>{});
    for (; i < count; ++i) body(i, std::integral_constant<int, 1>{});
  }

  template <int Width, int Height>
  static void dot_block(const Real* left, int i, const Real* right, int j, std::size_t rows,
                        Matrix& sums, Lookahead& ahead) {
    left += i * kTileStride;
    Line dots[Height * Width] = {};
    for (std::size_t row = 0; row < rows; row += Line::kLanes) {
      if (Width == kBlock) ahead.step();
      Line lefts[Width];
      unroll<Width>([&](int a) { lefts[a] = Line::load(left + a * kTileStride + row); });
      unroll<Height>([&](int b) {
        const Line other = Line::load(right + b * kTileStride + row);
        unroll<Width>([&](int a) { dots[b * Width + a] += lefts[a] * other; });
      });
    }
    unroll<Height * Width>([&](int at) { sums[j + at / Width][i + at % Width] += dots[at].sum(); });
  }

  template <int Width>
  static void combine_block(const Real* input, int inputs, const Real* factors, Real* result,
                            Lookahead& ahead) {
    Line sums[Width * kBlock] = {};
    for (int i = 0; i < inputs; ++i) {
      if (Width == kBlock) ahead.step();
      Line lines[kBlock];
      unroll<kBlock>(
          [&](int a) { lines[a] = Line::load(input + i * kTileStride + a * Line::kLanes); });
      unroll<Width>([&](int j) {
        const Real factor = factors[j * inputs + i];
        unroll<kBlock>([&](int a) { sums[j * kBlock + a] += lines[a] * factor; });
      });
    }
    unroll<Width * kBlock>([&](int at) { sums[at].store(result + at * Line::kLanes); });
  }
};

}  // namespace cutset
