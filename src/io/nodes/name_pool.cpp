#include "io/nodes/name_pool.hpp"

#include <algorithm>

#include "graph/records.hpp"

namespace cutset::io {

void NamePool::resolve_in(NodeId index, std::span<const NameTable::Lookup> names,
                          std::span<NodeId> tokens, std::uint64_t position) {
  LockedShard& shard = shards_[index];
  std::vector<std::uint64_t>& firsts = shard.first_positions;
  // Names that were there before are looked at only if a later batch has overtaken this one.
  const std::size_t settled = position < shard.latest_position ? 0 : firsts.size();
  shard.latest_position = std::max(shard.latest_position, position + tokens.size());
  shard.names.add_all(names, [&](std::size_t token, NodeId number) {
    if (number == firsts.size()) firsts.push_back(position + token);
    if (number >= settled && position + token < firsts[number]) firsts[number] = position + token;
    tokens[token] = kPooled | number * kShards | index;
  });
  if (shard.names.size() > kMaxNodes / kShards)
    refuse(0, "there are more nodes than the limit of {}", kMaxNodes);
}

void NamePool::resolve(Batch& batch, std::span<NodeId> tokens, std::uint64_t position) {
  // A shard that another thread holds is left for the second round.
  for (const bool wait : {false, true}) {
    for (NodeId index = 0; index < kShards; ++index) {
      if (batch.waiting_[index].empty()) continue;
      std::unique_lock lock(shards_[index].mutex, std::try_to_lock);
      if (!lock && wait) lock.lock();
      if (!lock) continue;
      resolve_in(index, batch.waiting_[index], tokens, position);
      batch.waiting_[index].clear();
    }
  }
}

void NamePool::keep_only_names() {
  for (Shard& shard : shards_) {
    shard.names.stop_finding();
    shard.first_positions = std::vector<std::uint64_t>();
  }
}

NodeId NamePool::places() const {
  NodeId most = 0;
  for (const Shard& shard : shards_) most = std::max(most, shard.names.size());
  return most * kShards;
}

}  // namespace cutset::io
