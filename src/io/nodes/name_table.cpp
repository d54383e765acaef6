#include "io/nodes/name_table.hpp"

#include "graph/records.hpp"
#include "io/text/strings.hpp"

namespace cutset::io {

NodeId NameTable::insert(std::string_view name, std::uint64_t hash, std::size_t place) {
  const NodeId number = size();
  if (number == kMaxNodes) refuse(0, "there are more than {} nodes, the limit", kMaxNodes);
  slots_[place] = {static_cast<std::uint32_t>(hash), number};
  text_.insert(text_.end(), name.begin(), name.end());
  offsets_.push_back(text_.size());
  if (size() > slots_.size() / 2) {
    std::vector<Slot> larger(2 * slots_.size());
    const std::size_t mask = larger.size() - 1;
    for (const Slot slot : slots_) {
      if (slot.number == kNoNode) continue;
      std::size_t free = slot.hash & mask;
      while (larger[free].number != kNoNode) free = (free + 1) & mask;
      larger[free] = slot;
    }
    slots_.swap(larger);
  }
  return number;
}

Names make_names(NodeId nodes, FunctionRef<std::string_view(NodeId)> name_of) {
  Array<std::int64_t> integers;
  while (integers.size() < nodes) {
    const std::optional<std::int64_t> integer = plain_integer(name_of(integers.size()));
    if (!integer) break;
    integers.push_back(*integer);
  }
  if (integers.size() == nodes) return Names::integers(std::move(integers));

  std::string text;
  Array<std::uint64_t> offsets(nodes + std::size_t{1}, 0);
  for (NodeId u = 0; u < nodes; ++u) offsets[u + 1] = text.append(name_of(u)).size();
  return Names::texts(std::move(text), std::move(offsets));
}

}  // namespace cutset::io
