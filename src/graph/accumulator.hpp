#pragma once

#include <algorithm>
#include <bit>

#include "graph/label_table.hpp"

namespace cutset {

/// Sums positive weights by label: a node's or a group's ties to the groups around it. Adding
/// seldom branches, and draining costs only the labels that were seen. Its size follows those,
/// never the graph, so each worker can have one.
template <class Weight>
class LabelAccumulator {
 public:
  /// For labels below `labels`.
  explicit LabelAccumulator(std::size_t labels)
      : most_(std::bit_ceil(labels)), slots_(most_ <= kMostKept ? most_ : kLeastSlots, Slot{}) {}

  /// Adds the weight of each of u's edges to label_of(neighbour).
  template <class View, class LabelOf>
  void add_row(const View& view, NodeId u, const LabelOf& label_of) {
    const EdgeId first = view.begin(u);
    add_each(
        view.end(u) - first, [&](std::size_t i) { return label_of(view.target(first + i)); },
        [&](std::size_t i) { return view.weight(first + i); });
  }

  /// Adds weight_at(i) to label_at(i) for each i below `size`.
  template <class LabelAt, class WeightAt>
  void add_each(std::size_t size, const LabelAt& label_at, const WeightAt& weight_at) {
    for (std::size_t i = 0; i < size;) {
      if (count_ + kStride > seen_.size()) grow();
      const auto add_stride = [&](const auto table) {
        Slot** next = seen_.data() + count_;
        for (const std::size_t end = std::min(size, i + kStride); i < end; ++i) {
          const NodeId label = label_at(i);
          Slot& slot = table[label];
          *next = &slot;
          next += slot.in_use() == 0;
          slot.label = label;
          slot.sum += weight_at(i);
        }
        count_ = next - seen_.data();
      };
      slots_.size() == most_ ? add_stride(slots_.data()) : add_stride(LabelTable<Slot>(slots_));
    }
  }

  void add(NodeId label, Weight weight) {
    add_each(1, [&](std::size_t) { return label; }, [&](std::size_t) { return weight; });
  }

  [[nodiscard]] Weight operator[](NodeId label) { return LabelTable<Slot>(slots_)[label].sum; }
  [[nodiscard]] std::size_t size() const { return count_; }

  /// Calls visit(label, sum) in order of first appearance.
  template <class Visit>
  void for_each(const Visit& visit) const {
    for (const Slot* slot : std::span(seen_.data(), count_)) visit(slot->label, slot->sum);
  }

  /// The same, and starts afresh. `visit` must not look sums up.
  template <class Visit>
  void drain(const Visit& visit) {
    for (Slot* slot : std::span(seen_.data(), std::exchange(count_, 0)))
      visit(slot->label, std::exchange(slot->sum, 0));
    if (slots_.size() > kMostKept) *this = LabelAccumulator(most_);
  }

 private:
  static constexpr std::size_t kLeastSlots = 4096;
  static constexpr std::size_t kMostKept = 16384;
  static constexpr std::size_t kStride = 256;  // So many are added between looks at the room.

  struct Slot {
    NodeId label;
    Weight sum;
    [[nodiscard]] std::uint32_t in_use() const { return unless_zero(sum); }
  };

  // A table that fits in the cache is at most a quarter full, and a larger one half.
  [[gnu::noinline]] void grow() {
    seen_.resize(std::bit_ceil(count_ + kStride));
    const std::size_t size =
        std::min(most_, std::max(std::min(4 * seen_.size(), kMostKept), 2 * seen_.size()));
    if (size <= slots_.size()) return;
    Array<Slot> larger(size, Slot{});
    for (Slot*& slot : std::span(seen_.data(), count_))
      slot = &(LabelTable<Slot>(larger)[slot->label] = *slot);
    slots_ = std::move(larger);
  }

  std::size_t most_;  // At this size no two labels meet.
  Array<Slot> slots_;
  Array<Slot*> seen_;
  std::size_t count_ = 0;
};

}  // namespace cutset
