#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cutset/names.hpp"
#include "graph/view.hpp"
#include "io/nodes/name_key.hpp"

namespace cutset::io {

/// Numbers distinct texts from 0, in the order in which they come.
class NameTable {
 public:
  struct Lookup {
    Lookup(NameKey key, std::uint64_t hash, std::size_t index)
        : key(key), hash(static_cast<std::uint32_t>(hash)), index(index) {}

    NameKey key;
    std::uint32_t hash;
    std::uint32_t index;  ///< For the caller.
  };

  [[nodiscard]] NodeId size() const { return static_cast<NodeId>(keys_.size()); }
  /// Valid until a name is added.
  [[nodiscard]] std::string_view operator[](NodeId number) const { return keys_[number].text(); }
  [[nodiscard]] const NameKey& key(NodeId number) const { return keys_[number]; }

  /// kNoNode if the name is not there.
  [[nodiscard]] NodeId find(std::string_view name) const {
    const NameKey key(name);
    return slots_[place_of(key, key.hash())].number;
  }
  NodeId add(std::string_view name) {
    const NameKey key(name);
    return add(key, key.hash());
  }

  /// Adds many names, whose waits for memory then overlap, and calls use(index, number) for each.
  template <class Use>
  void add_all(std::span<const Lookup> lookups, const Use& use) {
    std::array<NodeId, kGroup> guesses;
    for (std::size_t first = 0; first < lookups.size(); first += kGroup) {
      const auto group = lookups.subspan(first, std::min(kGroup, lookups.size() - first));
      guess(group, guesses);
      for (std::size_t i = 0; i < group.size(); ++i) {
        const auto& [key, hash, index] = group[i];
        use(index, guesses[i] != kNoNode && keys_[guesses[i]] == key ? guesses[i] : add(key, hash));
      }
    }
  }

  /// Frees what it takes to find or add a name, which must not be done any more.
  void stop_finding() { slots_ = std::vector<Slot>(); }

 private:
  static constexpr std::size_t kGroup = 256;
  struct Slot {
    std::uint32_t hash = 0;
    NodeId number = kNoNode;
  };

  // The first slot from the hash's own that is free, or has this hash and a number that fits.
  template <class Fits>
  [[nodiscard]] std::size_t probe(std::uint32_t hash, const Fits& fits) const {
    const std::size_t mask = slots_.size() - 1;
    for (std::size_t place = hash & mask;; place = (place + 1) & mask) {
      const Slot slot = slots_[place];
      if (slot.number == kNoNode || (slot.hash == hash && fits(slot.number))) return place;
    }
  }
  [[nodiscard]] std::size_t place_of(const NameKey& key, std::uint32_t hash) const {
    return probe(hash, [&](NodeId number) { return keys_[number] == key; });
  }
  NodeId add(const NameKey& key, std::uint32_t hash) {
    const std::size_t place = place_of(key, hash);
    return slots_[place].number != kNoNode ? slots_[place].number : insert(key, hash, place);
  }
  /// Goes by the hashes alone, and asks for the memory that it takes to be sure.
  void guess(std::span<const Lookup> group, std::span<NodeId> numbers) const;
  NodeId insert(const NameKey& key, std::uint32_t hash, std::size_t place);
  std::string_view keep(std::string_view text);

  std::vector<Slot> slots_ = std::vector<Slot>(4);
  std::vector<NameKey> keys_;
  std::vector<std::unique_ptr<std::string>> long_texts_;  // Pages, which never move.
};

}  // namespace cutset::io
