#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "base/function_ref.hpp"
#include "cutset/names.hpp"
#include "graph/view.hpp"

namespace cutset::io {

/// Numbers distinct texts from 0, in the order in which they come.
class NameTable {
 public:
  [[nodiscard]] static std::uint64_t hash_of(std::string_view name) {
    return std::hash<std::string_view>()(name);
  }

  [[nodiscard]] NodeId size() const { return static_cast<NodeId>(offsets_.size() - 1); }
  [[nodiscard]] std::string_view operator[](NodeId number) const {
    return {text_.data() + offsets_[number], text_.data() + offsets_[number + 1]};
  }

  /// kNoNode if the name is not there.
  [[nodiscard]] NodeId find(std::string_view name) const {
    return slots_[place_of(name, hash_of(name))].number;
  }
  NodeId add(std::string_view name) { return add(name, hash_of(name)); }
  NodeId add(std::string_view name, std::uint64_t hash) {
    const std::size_t place = place_of(name, hash);
    return slots_[place].number != kNoNode ? slots_[place].number : insert(name, hash, place);
  }

  /// For many look-ups in a row: first the one, and some time later the other.
  void prefetch_slot(std::uint64_t hash) const {
    __builtin_prefetch(&slots_[hash & (slots_.size() - 1)]);
  }
  void prefetch_text(std::uint64_t hash) const {
    __builtin_prefetch(text_.data() +
                       offsets_[std::min(slots_[hash & (slots_.size() - 1)].number, size())]);
  }

 private:
  struct Slot {
    std::uint32_t hash = 0;
    NodeId number = kNoNode;
  };

  [[nodiscard]] std::size_t place_of(std::string_view name, std::uint64_t hash) const {
    const std::size_t mask = slots_.size() - 1;
    for (std::size_t place = hash & mask;; place = (place + 1) & mask) {
      const Slot slot = slots_[place];
      if (slot.number == kNoNode ||
          (slot.hash == static_cast<std::uint32_t>(hash) && (*this)[slot.number] == name))
        return place;
    }
  }
  NodeId insert(std::string_view name, std::uint64_t hash, std::size_t place);

  std::vector<Slot> slots_ = std::vector<Slot>(4);
  std::vector<std::uint64_t> offsets_ = {0};
  std::vector<char> text_;
};

/// The names name_of(0), name_of(1), ...: as numbers if all of them are plain integers.
[[nodiscard]] Names make_names(NodeId nodes, FunctionRef<std::string_view(NodeId)> name_of);

}  // namespace cutset::io
