#pragma once

#include <array>
#include <bit>
#include <string_view>

#include "base/random.hpp"
#include "io/text/strings.hpp"

namespace cutset::io {

/// A text in two words. A short one is in them, so comparing it waits for no other memory; of a
/// long one they hold the address.
class NameKey {
 public:
  explicit NameKey(std::string_view name) {
    const std::size_t size = name.size();
    const char* const at = name.data();
    if (size > kMostInside) {
      words_ = {reinterpret_cast<std::uintptr_t>(at), size | kOutside};
      return;
    }
    // Loads overlap, so that none goes past the end.
    const auto byte = [&](std::size_t i) { return load_word<std::uint8_t>(at + i) << 8 * i; };
    const auto half = [&](std::size_t i) { return load_word<std::uint32_t>(at + i) << 8 * i; };
    words_[0] = size >= kWordBytes ? load_word(at)
                : size >= 4        ? half(0) | half(size - 4)
                : size > 0         ? byte(0) | byte(size / 2) | byte(size - 1)
                                   : 0;
    words_[1] = size << kSizeShift;
    if (size > kWordBytes)
      words_[1] |= load_word(at + size - kWordBytes) >> 8 * (2 * kWordBytes - size);
  }

  [[nodiscard]] bool is_inside() const { return words_[1] < kOutside; }
  [[nodiscard]] std::string_view text() const {
    if (is_inside()) return {reinterpret_cast<const char*>(&words_), words_[1] >> kSizeShift};
    return {std::bit_cast<const char*>(words_[0]), words_[1] - kOutside};
  }

  [[nodiscard]] std::uint64_t hash() const {
    if (is_inside()) return mix(mix(words_[0]) + words_[1]);
    std::uint64_t bits = words_[1];
    for_words([&](std::size_t at) { bits = mix(bits + word(at)); });
    return bits;
  }
  bool operator==(const NameKey& other) const {
    if (words_[1] != other.words_[1]) return false;
    if (is_inside()) return words_[0] == other.words_[0];
    std::uint64_t difference = 0;
    for_words([&](std::size_t at) { difference |= word(at) ^ other.word(at); });
    return difference == 0;
  }

  void prefetch() const {
    __builtin_prefetch(text().data());
    __builtin_prefetch(text().data() + text().size());
  }

 private:
  static constexpr std::size_t kMostInside = 2 * kWordBytes - 1;
  static constexpr int kSizeShift = 56;
  static constexpr std::uint64_t kOutside = std::uint64_t{1} << 63;

  // Of a long text, whose last word overlaps the one before.
  template <class Visit>
  void for_words(const Visit& visit) const {
    const std::size_t last = words_[1] - kOutside - kWordBytes;
    for (std::size_t at = 0; at < last; at += kWordBytes) visit(at);
    visit(last);
  }
  [[nodiscard]] std::uint64_t word(std::size_t at) const {
    return load_word(std::bit_cast<const char*>(words_[0]) + at);
  }

  std::array<std::uint64_t, 2> words_;
};

}  // namespace cutset::io
