#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "base/random.hpp"

namespace cutset {

/// Cuts a list of nodes into blocks, and deals the blocks out to waves in turn, so that the blocks
/// of one wave lie far apart. The list's size, its work and the seed decide; the threads do not.
class WaveSchedule {
 public:
  struct Block {
    std::size_t begin;
    std::size_t end;
  };

  static constexpr std::size_t kLargestBlock = 2048;

  /// `work` is about the number of nodes and edges that the whole list has.
  WaveSchedule(std::size_t items, std::size_t work, std::uint64_t seed) : items_(items) {
    const std::size_t wanted = work < kParallelWork ? 1 : work / kBlockWork;
    block_size_ = std::max<std::size_t>((items + wanted - 1) / wanted, 1);
    if (wanted > 1) block_size_ = std::min(block_size_, kLargestBlock);
    blocks_ = (items + block_size_ - 1) / block_size_;
    while (waves_ < kMostWaves && 2 * waves_ * kLeastBlocksPerWave <= blocks_) waves_ *= 2;
    first_ = hash(seed, 0) % waves_;
    step_ = hash(seed, 1) % waves_ | 1;
  }

  /// Whether the list is too short to share out.
  [[nodiscard]] bool sequential() const { return blocks_ <= 1; }
  [[nodiscard]] std::size_t waves() const { return waves_; }
  /// The most blocks that a wave has.
  [[nodiscard]] std::size_t widest() const { return (blocks_ + waves_ - 1) / waves_; }
  [[nodiscard]] std::size_t blocks(std::size_t wave) const {
    return (blocks_ + waves_ - 1 - residue(wave)) / waves_;
  }
  [[nodiscard]] Block block(std::size_t wave, std::size_t index) const {
    const std::size_t begin = (index * waves_ + residue(wave)) * block_size_;
    return {begin, std::min(begin + block_size_, items_)};
  }

 private:
  static constexpr std::size_t kParallelWork = 65536;
  static constexpr std::size_t kBlockWork = 4096;
  // More waves see fresher labels, and so need fewer sweeps; fuller ones keep more cores busy. With
  // 64 blocks a wave, two cores would take a twentieth more time.
  static constexpr std::size_t kMostWaves = 16;
  static constexpr std::size_t kLeastBlocksPerWave = 16;

  // An odd step visits every residue of a power of two.
  [[nodiscard]] std::size_t residue(std::size_t wave) const {
    return (first_ + wave * step_) % waves_;
  }

  std::size_t items_;
  std::size_t block_size_;
  std::size_t blocks_;
  std::size_t waves_ = 4;
  std::size_t first_;
  std::size_t step_;
};

}  // namespace cutset
