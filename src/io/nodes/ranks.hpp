#pragma once

#include <atomic>
#include <bit>
#include <cstdint>
#include <span>

#include "base/parallel.hpp"
#include "cutset/names.hpp"

namespace cutset::io {

/// Numbers a set of integers from 0 in ascending order. It takes a few bits for each integer up to
/// the largest, in the set or not.
class Ranks {
 public:
  /// The set of the values in list_of(0) to list_of(lists - 1).
  template <class ListOf>
  Ranks(std::uint64_t largest, std::size_t lists, const ListOf& list_of, const Context& context)
      : words_(filled(context, largest / kBits + 1, Word{})) {
    context.run(lists, [&, words = words_.data()](std::size_t list, int) {
      for (const auto value : list_of(list)) {
        // Most bits are set already, and a look leaves their cache line with the other cores.
        const std::atomic_ref bits(words[value / kBits].bits);
        const std::uint32_t bit = 1U << value % kBits;
        if ((bits.load(std::memory_order_relaxed) & bit) == 0)
          bits.fetch_or(bit, std::memory_order_relaxed);
      }
    });
    size_ = scan<NodeId>(
        context, words_.size(), [&](std::size_t i) { return std::popcount(words_[i].bits); },
        [&](std::size_t i, NodeId before) { words_[i].before = before; });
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

  Array<Word> words_;
  NodeId size_ = 0;
};

}  // namespace cutset::io
