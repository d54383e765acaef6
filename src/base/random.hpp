#pragma once

// Randomness is a hash of where it is needed (seed, level, round, node), so no order of execution
// can change it.

#include <cstddef>
#include <cstdint>
#include <utility>

namespace cutset {

constexpr std::uint64_t kGoldenGamma = 0x9e3779b97f4a7c15;

/// SplitMix64's output function.
constexpr std::uint64_t mix(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

template <class... Keys>
constexpr std::uint64_t hash(std::uint64_t seed, Keys... keys) {
  seed = mix(seed + kGoldenGamma);
  ((seed = mix(seed + kGoldenGamma * (static_cast<std::uint64_t>(keys) + 1))), ...);
  return seed;
}

/// Strictly between 0 and 1.
constexpr double to_unit(std::uint64_t bits) {
  return (static_cast<double>(bits >> 12) + 0.5) * 0x1p-52;
}

/// A stream for sequential work; seed it with a hash.
class Random {
 public:
  explicit constexpr Random(std::uint64_t seed) : state_(mix(seed)) {}

  constexpr std::uint64_t bits() { return mix(state_ += kGoldenGamma); }
  constexpr double unit() { return to_unit(bits()); }
  template <class Integer>
  constexpr Integer below(Integer limit) {
    return static_cast<Integer>(static_cast<__uint128_t>(bits()) * limit >> 64);
  }
  template <class Items>
  void shuffle(Items&& items) {
    for (std::size_t i = items.size(); i > 1; --i) std::swap(items[i - 1], items[below(i)]);
  }

 private:
  std::uint64_t state_;
};

}  // namespace cutset
