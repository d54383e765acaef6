#pragma once

#include <array>
#include <mutex>
#include <vector>

#include "io/nodes/name_table.hpp"

namespace cutset::io {

/// Set in the token of each name in a pool. The other bits are its place there.
constexpr NodeId kPooled = NodeId{1} << 31;

/// Gives each distinct name a token, for many threads at once. Which one depends on their timing.
class NamePool {
 public:
  static constexpr int kShardBits = 6;
  static constexpr NodeId kShards = 1 << kShardBits;

  /// One thread's names that wait for their tokens.
  class Batch {
   public:
    /// `name` must last until `resolve`, which puts its token in tokens[index].
    void add(std::string_view name, std::size_t index) {
      const NameKey key(name);
      const std::uint64_t hash = key.hash();
      waiting_[hash >> (64 - kShardBits)].emplace_back(key, hash, index);
    }

   private:
    friend NamePool;
    std::array<std::vector<NameTable::Lookup>, kShards> waiting_;
  };

  struct Shard {
    NameTable names;
    std::vector<std::uint64_t> first_positions;
  };

  /// Empties the batch. Its names stand in the input at `position` plus their index.
  void resolve(Batch& batch, std::span<NodeId> tokens, std::uint64_t position);
  /// Frees what only `resolve` and the positions need.
  void keep_only_names();

  /// Name i of shard s has the place i * kShards + s. All are below this.
  [[nodiscard]] NodeId places() const;
  [[nodiscard]] const Shard& shard(NodeId index) const { return shards_[index]; }
  [[nodiscard]] const NameKey& key(NodeId place) const {
    return shards_[place % kShards].names.key(place / kShards);
  }

 private:
  struct alignas(64) LockedShard : Shard {
    std::mutex mutex;
    std::uint64_t latest_position = 0;
  };

  void resolve_in(NodeId index, std::span<const NameTable::Lookup> names, std::span<NodeId> tokens,
                  std::uint64_t position);

  std::array<LockedShard, kShards> shards_;
};

}  // namespace cutset::io
