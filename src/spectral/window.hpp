#pragma once

// The inner loops of a SlicedLaplacian. A step is written once, on Packs: with one lane a Pack
// holds the eight rows of a slice, and with more it holds the lanes of one row.

#include "base/pack.hpp"
#include "spectral/sliced_laplacian.hpp"

namespace cutset {

template <class Real, int Lanes, int Bytes>
class Window {
 public:
  static constexpr int kPackRows = Lanes == 1 ? kSliceRows : 1;
  using Values = Pack<Real, Lanes * kPackRows, Bytes>;

  /// `weights` is null when every edge weighs `unit_weight`.
  Window(const SliceLayout& layout, const Real* weights, Real unit_weight, std::size_t index)
      : slices_(layout.slices.data()),
        targets_(layout.targets.data()),
        weights_(weights),
        unit_weight_(unit_weight),
        begin_(layout.window_starts[index]),
        end_(layout.window_starts[index + 1]) {}

  static Values load(const Real* panel, std::size_t row) {
    return Values::load(panel + row * Lanes);
  }
  static void store(Real* panel, std::size_t row, const Values& values) {
    values.store(panel + row * Lanes);
  }
  /// From an array with one number for each row.
  static auto by_row(const Real* values, std::size_t row) {
    if constexpr (Lanes == 1) {
      return Values::load(values + row);
    } else {
      return values[row];
    }
  }
  static Values by_lane(const LaneValues& values) {
    return Values::of([&](int lane) { return static_cast<Real>(values[lane % Lanes]); });
  }
  static Values gather(const Real* panel, const NodeId* rows) {
    if constexpr (Lanes == 1) return Values::of([=](int i) { return panel[rows[i]]; });
    return load(panel, *rows);
  }
  static void scatter_add(Real* panel, const NodeId* rows, const Values& values) {
    if constexpr (Lanes == 1) {
      unroll<kPackRows>([&](int i) { panel[rows[i]] += values[i]; });
    } else {
      store(panel, *rows, load(panel, *rows) + values);
    }
  }
  /// Stores one number for each lane.
  static void store_sums(Real* panel, std::size_t row, const Values& values) {
    if constexpr (Lanes == 1) {
      panel[row] = values.sum();
    } else {
      store(panel, row, values);
    }
  }

  /// Calls visit(row) for the first row of each Pack.
  template <class Visit>
  void for_rows(const Visit& visit) const {
    for (std::size_t row = begin_ * kSliceRows; row < end_ * kSliceRows; row += kPackRows)
      visit(row);
  }

  /// Calls visit(row, x there, Lx there) for the first row of each Pack.
  template <class Visit>
  void for_products(const Real* x, const Visit& visit) const {
    for (std::size_t index = begin_; index < end_; ++index) {
      const Slice slice = slices_[index];
      const std::size_t first = index * kSliceRows;
      Values sums[kSlicePacks];
      for (int pack = 0; pack < kSlicePacks; pack += kAtOnce) {
        weights_ != nullptr ? sum_drops<true>(slice, x, first, pack, sums + pack)
                            : sum_drops<false>(slice, x, first, pack, sums + pack);
      }
      if (slice.hub) [[unlikely]]
        fold_into_first_row(sums);
      for (int pack = 0; pack < kSlicePacks; ++pack)
        visit(first + pack, load(x, first + pack), sums[pack]);
    }
  }

 private:
  static constexpr int kSlicePacks = kSliceRows / kPackRows;
  // Enough independent sums to hide the latency of an addition, and few enough for the registers.
  static constexpr int kAtOnce = std::clamp(4 / Values::kRegisters, 1, kSlicePacks);

  // Entries are read once a product. Fetched as such, they do not push x out of the cache.
  template <class T>
  static void stream(const T* entry) {
    constexpr int kAhead = 512;
    constexpr int kNoReuse = 0;
    __builtin_prefetch(entry + kAhead, 0, kNoReuse);
  }

  template <bool Weighted>
  void sum_drops(const Slice& slice, const Real* x, std::size_t first, int pack,
                 Values* result) const {
    Values own[kAtOnce];
    Values sums[kAtOnce] = {};
    unroll<kAtOnce>([&](int i) {
      own[i] = load(x, slice.hub ? first : first + pack + i);
      if (Lanes == 1 && slice.hub) own[i] = Values::of([&](int) { return x[first]; });
    });
    const EdgeId end = slice.start + EdgeId{slice.length} * kSliceRows;
    for (EdgeId at = slice.start + pack; at < end; at += kSliceRows) {
      stream(targets_ + at);
      if constexpr (Weighted) stream(weights_ + at);
      unroll<kAtOnce>([&](int i) {
        const Values drop = own[i] - gather(x, targets_ + at + i);
        if constexpr (Weighted) {
          sums[i] += drop * by_row(weights_, at + i);
        } else {
          sums[i] += drop;
        }
      });
    }
    unroll<kAtOnce>([&](int i) { result[i] = Weighted ? sums[i] : sums[i] * unit_weight_; });
  }

  static void fold_into_first_row(Values* sums) {
    if constexpr (Lanes == 1)
      sums[0] = Values::of([total = sums[0].sum()](int i) { return i == 0 ? total : Real{0}; });
    for (int pack = 1; pack < kSlicePacks; ++pack) sums[0] += std::exchange(sums[pack], Values{});
  }

  const Slice* slices_;
  const NodeId* targets_;
  const Real* weights_;
  Real unit_weight_;
  std::size_t begin_;
  std::size_t end_;
};

}  // namespace cutset
