#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <vector>

namespace cutset::partitioning {

/// A bucket queue for real gains. Buckets are one unit wide near 0 and widen from there, so the
/// order is exact where it matters. Within a bucket the last item in is the first out, which makes
/// a search stay in one place. Nothing is removed: the caller skips entries that are out of date.
class GainQueue {
 public:
  using Ticket = std::uint32_t;
  struct Entry {
    std::uint32_t item;
    Ticket below;
  };
  static constexpr Ticket kNoTicket = 0;

  /// From 1 to 63, ascending with the gain.
  static int bucket_of(double units) {
    constexpr float kLinear = 4;
    constexpr int kDroppedBits = 21;  // Two bits of the mantissa stay: four buckets an octave.
    constexpr float kLargest = 900;
    const float size = std::min(kLargest, static_cast<float>(std::abs(units)) + (kLinear + 0.5F));
    const auto steps = static_cast<int>(
        (std::bit_cast<std::uint32_t>(size) - std::bit_cast<std::uint32_t>(kLinear)) >>
        kDroppedBits);
    return kBuckets / 2 + (units < 0 ? -steps : steps);
  }

  void clear(std::size_t expected) {
    for (; filled_ != 0; filled_ &= filled_ - 1) tops_[std::countr_zero(filled_)] = kNoTicket;
    entries_.reserve(expected);
    entries_.resize(1);
  }

  Ticket push(std::uint32_t item, int bucket) {
    const auto ticket = static_cast<Ticket>(entries_.size());
    entries_.push_back({item, tops_[bucket]});
    filled_ |= std::uint64_t{1} << bucket;
    return tops_[bucket] = ticket;
  }

  /// Drops entries until current(item, ticket) holds for the top one. Returns its bucket, or -1.
  template <class Current>
  int settle(const Current& current) {
    while (filled_ != 0) {
      const int bucket = kBuckets - 1 - std::countl_zero(filled_);
      Ticket& top = tops_[bucket];
      while (top != kNoTicket && !current(entries_[top].item, top)) top = entries_[top].below;
      if (top != kNoTicket) return bucket;
      filled_ ^= std::uint64_t{1} << bucket;
    }
    return -1;
  }

  [[nodiscard]] std::uint32_t top(int bucket) const { return entries_[tops_[bucket]].item; }

 private:
  static constexpr int kBuckets = 64;
  std::array<Ticket, kBuckets> tops_{};
  std::uint64_t filled_ = 0;
  std::vector<Entry> entries_;
};

}  // namespace cutset::partitioning
