#include "io/nodes/name_pool.hpp"

#include <algorithm>

#include "graph/records.hpp"

namespace cutset::io {

void NamePool::resolve_in(NodeId index, std::span<const NameTable::Lookup> names,
                          std::span<NodeId> tokens, std::uint64_t position) {
  LockedShard& shard = shards_[index];
  std::vector<std::uint64_t>& firsts = shard.first_positions;
  const auto [first, last] = std::ranges::minmax(names, {}, &NameTable::Lookup::index);
  // Names that were there before are looked at only if a later batch has overtaken this one.
  const std::size_t settled = position + first.index < shard.latest_position ? 0 : firsts.size();
  shard.latest_position = std::max(shard.latest_position, position + last.index);
  shard.names.add_all(names, [&](std::size_t token, NodeId number) {
    if (number == firsts.size()) firsts.push_back(position + token);
    if (number >= settled && position + token < firsts[number]) firsts[number] = position + token;
    tokens[token] = kPooled | number * kShards | index;
  });
  if (shard.names.size() > kMaxNodes / kShards)
    refuse(0, "there are more nodes than the limit of {}", kMaxNodes);
}

void NamePool::resolve(Batch& batch, std::span<NodeId> tokens, std::uint64_t position) {
  // Each batch starts at a shard of its own, and leaves one that another thread holds for later.
  constexpr int kRounds = 3;
  const NodeId start = mix(position) % kShards;
  std::vector<NameTable::Lookup> names;
  for (std::size_t step = 0, left = batch.waiting_.size(); left > 0; ++step) {
    const NodeId index = (start + step) % kShards;
    std::uint32_t& next = batch.last_[index];
    if (next == 0) continue;
    std::unique_lock lock(shards_[index].mutex, std::try_to_lock);
    if (!lock && step / kShards >= kRounds) lock.lock();
    if (!lock) continue;
    for (names.clear(); next > 0; next = batch.before_[next - 1])
      names.push_back(batch.waiting_[next - 1]);
    resolve_in(index, names, tokens, position);
    left -= names.size();
  }
  batch.waiting_.clear();
  batch.before_.clear();
}

void NamePool::keep_only_names(const Context& context) {
  context.run(kShards, [&](std::size_t index, int) {
    shards_[index].names.stop_finding();
    shards_[index].first_positions = std::vector<std::uint64_t>();
  });
}

NodeId NamePool::places() const {
  NodeId most = 0;
  for (const Shard& shard : shards_) most = std::max(most, shard.names.size());
  return most * kShards;
}

}  // namespace cutset::io
