#pragma once

#include <algorithm>
#include <bit>

#include "cutset/graph.hpp"

namespace cutset {

/// A hash table of positive sums by label, in which a sum of 0 marks a free slot. Its size follows
/// the labels that it holds, never the graph, so each worker can have one.
template <class Weight>
class SumTable {
 public:
  struct Slot {
    NodeId label;
    Weight sum;
  };

  /// What a loop needs, to keep in registers.
  struct Slots {
    Slot* first;
    NodeId mask;

    /// The label's slot, or the free one that it would get. Nearby labels start from nearby slots,
    /// and then part ways, so that two runs of them do not pile up.
    [[nodiscard]] Slot& operator[](NodeId label) const {
      Slot* slot = first + (label & mask);
      for (NodeId step = 0; is_taken(*slot, label); slot = first + ((label + step) & mask))
        [[unlikely]] step += (label * kGoldenRatio >> kStepShift) | 1;
      return *slot;
    }
  };

  /// For labels below `labels`.
  explicit SumTable(NodeId labels) : most_(std::bit_ceil(std::size_t{labels})) { clear(); }

  [[nodiscard]] Slots slots() { return {slots_.data(), static_cast<NodeId>(slots_.size() - 1)}; }
  /// How many labels it can hold.
  [[nodiscard]] std::size_t room() const { return room_; }

  /// Forgets all sums and makes room for so many labels, or gives back what a hub took.
  void clear(std::size_t labels = 0) {
    const std::size_t size = std::min(std::bit_ceil(std::max(kSparsity * labels, kLeast)), most_);
    slots_ = Array<Slot>(size, Slot{});
    room_ = size == most_ ? kMaxNodes : size / kSparsity;
  }
  [[nodiscard]] bool is_large() const { return slots_.size() > kMostKept; }

 private:
  static constexpr std::size_t kLeast = 4096;
  static constexpr std::size_t kMostKept = 16384;
  static constexpr std::size_t kSparsity = 4;
  static constexpr std::uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;
  static constexpr int kStepShift = 40;

  // One test that is nearly always false; two would be coin tosses.
  static bool is_taken(const Slot& slot, NodeId label) {
    return (slot.label ^ label) * std::uint64_t{slot.sum != 0} != 0;
  }

  std::size_t most_;  // At this size no two labels meet.
  std::size_t room_ = 0;
  Array<Slot> slots_;
};

/// Sums positive weights by label: a node's or a group's ties to the groups around it. Adding
/// seldom branches, and draining costs only the labels that were seen.
template <class Weight>
class LabelAccumulator {
 public:
  explicit LabelAccumulator(NodeId labels) : table_(labels) {}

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
      const auto slots = table_.slots();
      Slot** next = seen_.data() + count_;
      for (const std::size_t end = std::min(size, i + kStride); i < end; ++i) {
        const NodeId label = label_at(i);
        Slot& slot = slots[label];
        const Weight before = slot.sum;
        slot = {label, static_cast<Weight>(before + weight_at(i))};
        *next = &slot;
        next += before == 0;
      }
      count_ = next - seen_.data();
    }
  }

  void add(NodeId label, Weight weight) {
    add_each(
        1, [&](std::size_t) { return label; }, [&](std::size_t) { return weight; });
  }

  [[nodiscard]] Weight operator[](NodeId label) { return table_.slots()[label].sum; }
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
    if (!table_.is_large()) return;
    table_.clear();
    seen_ = Array<Slot*>();
  }

 private:
  using Slot = typename SumTable<Weight>::Slot;
  static constexpr std::size_t kStride = 256;  // So many are added between looks at the room.

  [[gnu::noinline]] void grow() {
    seen_.resize(2 * (count_ + kStride));
    if (seen_.size() <= table_.room()) return;
    Array<Slot> held(count_);
    for (std::size_t i = 0; i < count_; ++i) held[i] = *seen_[i];
    table_.clear(seen_.size());
    for (std::size_t i = 0; i < count_; ++i) *(seen_[i] = &table_.slots()[held[i].label]) = held[i];
  }

  SumTable<Weight> table_;
  Array<Slot*> seen_;
  std::size_t count_ = 0;
};

}  // namespace cutset
