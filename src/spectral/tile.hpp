#pragma once

// Dense kernels on one tile of a tall matrix: columns of `rows` numbers, kTileRows apart.

#include "base/pack.hpp"
#include "spectral/matrix.hpp"
#include "spectral/slices.hpp"

namespace cutset {

constexpr std::size_t kTileRows = 512;
/// One cache line more than a column needs, so that columns do not share cache sets.
constexpr std::size_t kTileStride = kTileRows + 16;

template <class Real, int Bytes>
struct TileKernels {
  using Line = Pack<Real, 64 / sizeof(Real), Bytes>;
  static constexpr int kBlock = Bytes == 64 ? 4 : Bytes / 16;  // The sums must fit in registers.

  /// Adds to sums[j][i] the dot product of left column i and right column j, for all i up to
  /// `diagonal` + j and some beyond.
  static void add_dots(const Real* left, int lefts, const Real* right, int rights, int diagonal,
                       std::size_t rows, Matrix& sums) {
    in_blocks(rights, [&](int j, auto height) {
      in_blocks(std::min(lefts, diagonal + j + height), [&](int i, auto width) {
        dot_block<width, decltype(height)::value>(left, i, right, j, rows, sums);
      });
    });
  }

  /// Result column j becomes the sum over i of input column i times factors[j × inputs + i].
  static void combine(const Real* input, int inputs, const Real* factors, Real* result, int results,
                      std::size_t rows) {
    for (std::size_t row = 0; row < rows; row += kBlock * Line::kLanes)
      in_blocks(results, [&](int j, auto width) {
        combine_block<width>(input + row, inputs, factors + j * inputs,
                             result + j * kTileStride + row);
      });
  }

 private:
  template <class Body>
  static void in_blocks(int count, const Body& body) {
    int i = 0;
    for (; i + kBlock <= count; i += kBlock) body(i, std::integral_constant<int, kBlock>{});
    for (; i < count; ++i) body(i, std::integral_constant<int, 1>{});
  }

  template <int Width, int Height>
  static void dot_block(const Real* left, int i, const Real* right, int j, std::size_t rows,
                        Matrix& sums) {
    left += i * kTileStride;
    right += j * kTileStride;
    Line dots[Height * Width] = {};
    for (std::size_t row = 0; row < rows; row += Line::kLanes) {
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
  static void combine_block(const Real* input, int inputs, const Real* factors, Real* result) {
    Line sums[Width * kBlock] = {};
    for (int i = 0; i < inputs; ++i) {
      Line lines[kBlock];
      unroll<kBlock>(
          [&](int a) { lines[a] = Line::load(input + i * kTileStride + a * Line::kLanes); });
      unroll<Width>([&](int j) {
        const Real factor = factors[j * inputs + i];
        unroll<kBlock>([&](int a) { sums[j * kBlock + a] += lines[a] * factor; });
      });
    }
    unroll<Width * kBlock>([&](int at) {
      sums[at].store(result + at / kBlock * kTileStride + at % kBlock * Line::kLanes);
    });
  }
};

}  // namespace cutset
