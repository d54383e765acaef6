#pragma once

#include "base/random.hpp"
#include "call.hpp"
#include "cutset/graph.hpp"

namespace cutset::python {

/// Numbers Python objects in order of first appearance, and tells them apart as a dict does. Unlike
/// with a dict, the memory that a look-up needs can be asked for ahead.
class Numbering {
 public:
  static std::uint32_t hash_of(nb::handle item) { return mix(nb::hash(item)); }

  NodeId number(nb::handle item, std::uint32_t hash) {
    std::size_t place = home(hash);
    for (; slots_[place].item != nullptr; place = home(place + 1))
      if (slots_[place].hash == hash && item.equal(nb::handle(slots_[place].item)))
        return slots_[place].number;
    require(count_ < kMaxNodes, "a graph has at most {} nodes", kMaxNodes);
    distinct_.append(item);
    slots_[place] = {item.ptr(), hash, count_};
    if (++count_ > slots_.size() / 2) grow();
    return count_ - 1;
  }

  // GCC drops a call to a function that only prefetches.
  [[gnu::always_inline]] void prefetch_slot(std::uint32_t hash) const {
    __builtin_prefetch(&slots_[home(hash)]);
  }
  [[gnu::always_inline]] void prefetch_item(std::uint32_t hash) const {
    __builtin_prefetch(slots_[home(hash)].item);
  }

  [[nodiscard]] const nb::list& distinct() const { return distinct_; }

 private:
  struct Slot {
    PyObject* item = nullptr;  // Owned by distinct_.
    std::uint32_t hash = 0;
    NodeId number = 0;
  };

  [[nodiscard]] std::size_t home(std::size_t hash) const { return hash & (slots_.size() - 1); }

  void grow() {
    for (const Slot& slot : std::exchange(slots_, Array<Slot>(2 * slots_.size()))) {
      if (slot.item == nullptr) continue;
      std::size_t place = home(slot.hash);
      while (slots_[place].item != nullptr) place = home(place + 1);
      slots_[place] = slot;
    }
  }

  Array<Slot> slots_ = Array<Slot>(64);
  nb::list distinct_;
  NodeId count_ = 0;
};

}  // namespace cutset::python
