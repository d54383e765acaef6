#pragma once

#include <bit>
#include <cstdint>

#include "base/random.hpp"
#include "cutset/graph.hpp"

namespace cutset {

/// A number that is 0 only for a sum of 0, without the slow comparison of floating-point numbers.
template <class Weight>
std::uint32_t unless_zero(Weight sum) {
  if constexpr (std::is_integral_v<Weight>) {
    return sum;
  } else {
    return std::bit_cast<std::uint64_t>(sum) != 0;
  }
}

/// A hash table over an array whose size is a power of two. A `Slot` has a `label` and says whether
/// it is `in_use()`. Some slot must be free, unless there is one for every label.
template <class Slot>
class LabelTable {
 public:
  explicit LabelTable(std::span<Slot> slots) : slots_(slots.data()), mask_(slots.size() - 1) {}

  /// The label's slot, or the free one that it would get. Nearby labels start from nearby slots,
  /// and then part ways, so that two runs of them do not pile up.
  [[nodiscard]] Slot& operator[](NodeId label) const {
    Slot* slot = slots_ + (label & mask_);
    for (NodeId place = label; __builtin_expect(is_anothers(*slot, label), 0);) {
      place += (label * kGoldenGamma >> kStepShift) | 1;
      slot = slots_ + (place & mask_);
    }
    return *slot;
  }

 private:
  static constexpr int kStepShift = 40;

  // One test that is nearly always false; two would be coin tosses.
  static bool is_anothers(const Slot& slot, NodeId label) {
    std::uint64_t used = slot.in_use();
    asm("" : "+r"(used));  // Else the compiler splits it in two.
    return (slot.label ^ label) * used != 0;
  }

  Slot* slots_;
  NodeId mask_;
};

}  // namespace cutset
