#include "io/nodes/name_table.hpp"

#include "graph/records.hpp"

namespace cutset::io {

void NameTable::guess(std::span<const Lookup> group, std::span<NodeId> numbers) const {
  const std::size_t mask = slots_.size() - 1;
  for (const Lookup& each : group) __builtin_prefetch(&slots_[each.hash & mask]);
  bool all_inside = true;
  for (std::size_t i = 0; i < group.size(); ++i) {
    // Nearly all are in one of two slots, and which cannot be foreseen.
    const std::uint32_t hash = group[i].hash;
    const Slot slot = slots_[(hash + std::uint32_t{slots_[hash & mask].hash != hash}) & mask];
    const auto any = [](NodeId /*number*/) { return true; };
    numbers[i] = slot.hash == hash ? slot.number : slots_[probe(hash, any)].number;
    __builtin_prefetch(keys_.data() + std::min(numbers[i], size()));
    all_inside &= group[i].key.is_inside();
  }
  for (std::size_t i = 0; i < group.size() && !all_inside; ++i) {
    if (numbers[i] == kNoNode) continue;
    keys_[numbers[i]].prefetch();
    group[i].key.prefetch();
  }
}

std::string_view NameTable::keep(std::string_view text) {
  constexpr std::size_t kPageBytes = 16 << 10;
  if (long_texts_.empty() ||
      long_texts_.back()->size() + text.size() > long_texts_.back()->capacity())
    long_texts_.emplace_back(std::make_unique<std::string>())
        ->reserve(std::max(kPageBytes, text.size()));
  std::string& page = long_texts_.back()->append(text);
  return std::string_view(page).substr(page.size() - text.size());
}

NodeId NameTable::insert(const NameKey& key, std::uint32_t hash, std::size_t place) {
  const NodeId number = size();
  if (number == kMaxNodes) refuse(0, "there are more than {} nodes, the limit", kMaxNodes);
  slots_[place] = {hash, number};
  keys_.push_back(key.is_inside() ? key : NameKey(keep(key.text())));
  if (size() > slots_.size() / 2)
    for (const Slot slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size())))
      if (slot.number != kNoNode)
        slots_[probe(slot.hash, [](NodeId /*number*/) { return false; })] = slot;
  return number;
}

}  // namespace cutset::io
