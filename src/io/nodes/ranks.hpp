#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>

#include "base/parallel.hpp"
#include "base/simd.hpp"
#include "cutset/names.hpp"

namespace cutset::io {

/// Numbers a set of integers from 0 in ascending order. It takes a few bits for each integer up to
/// the largest, in the set or not.
class Ranks {
 public:
  /// The set of the values in list_of(0) to list_of(lists - 1).
  template <class ListOf>
  Ranks(std::uint64_t largest, std::size_t lists, const ListOf& list_of, const Context& context)
      : words_(largest / kBits + 1) {
    // A few threads mark a bitmap each, since one that they shared would be slow.
    constexpr std::size_t kMostBitmaps = 16;
    const std::size_t bitmaps = std::min({kMostBitmaps, lists, std::size_t(context.threads())});
    const std::size_t size = words_.size();
    Array<std::uint32_t> marks(bitmaps * size);
    context.run(bitmaps, [&](std::size_t bitmap, int) {
      std::uint32_t* const own = &marks[bitmap * size];
      std::fill_n(own, size, 0);
      for (std::size_t list = bitmap; list < lists; list += bitmaps) {
        context.check_cancelled();
        vectorized(context, [&] { mark(list_of(list), own); });
      }
    });
    const auto joined = [&](std::size_t i) {
      std::uint32_t bits = 0;
      for (std::size_t bitmap = 0; bitmap < bitmaps; ++bitmap) bits |= marks[bitmap * size + i];
      return bits;
    };
    size_ = scan<NodeId>(
        context, size, [&](std::size_t i) { return std::popcount(joined(i)); },
        [&](std::size_t i, NodeId before) { words_[i] = {joined(i), before}; });
  }

  [[nodiscard]] NodeId size() const { return size_; }
  /// How many of the set are less than `value`.
  [[nodiscard]] NodeId operator()(std::uint64_t value) const {
    const Word word = words_[value / kBits];
    return word.before + std::popcount(word.bits & ((1U << value % kBits) - 1));
  }

  [[nodiscard]] Array<std::int64_t> values(const Context& context) const {
    Array<std::int64_t> all(size_);
    const auto list_word = [&](std::size_t i) {
      NodeId rank = words_[i].before;
      for (std::uint32_t left = words_[i].bits; left != 0; left &= left - 1)
        all[rank++] = static_cast<std::int64_t>(i * kBits + std::countr_zero(left));
    };
    for_each_index(context, words_.size(), list_word, kLightGrain / kBits);
    return all;
  }

 private:
  static constexpr std::uint32_t kBits = 32;
  struct Word {
    std::uint32_t bits;
    NodeId before;
  };

  // Neighbours in a sorted list are in one word and would wait for each other, so several stretches
  // of the list take turns.
  template <class Value>
  static void mark(std::span<Value> values, std::uint32_t* bitmap) {
    constexpr std::size_t kStretches = 4;
    const auto set = [&](Value value) { bitmap[value / kBits] |= 1U << value % kBits; };
    const std::size_t length = values.size() / kStretches;
    for (std::size_t i = 0; i < length; ++i)
      for (std::size_t stretch = 0; stretch < kStretches; ++stretch)
        set(values[stretch * length + i]);
    for (const Value value : values.subspan(kStretches * length)) set(value);
  }

  Array<Word> words_;
  NodeId size_ = 0;
};

}  // namespace cutset::io
