#pragma once

#include <array>
#include <mutex>
#include <vector>

#include "base/context.hpp"
#include "io/nodes/name_table.hpp"

namespace cutset::io {

/// Set in the token of each name in a pool. The other bits are its place there.
constexpr NodeId kPooled = NodeId{1} << 31;

/// Gives each distinct name a token, for many threads at once. Which one depends on their timing.
class NamePool {
 public:
  static constexpr int kShardBits = 8;  // Far more shards than threads that want one at a time.
  static constexpr NodeId kShards = 1 << kShardBits;
  /// A batch of so many is worth the locks, and small enough for each thread to have one.
  static constexpr std::size_t kBatchNames = 8192;

  /// One thread's names that wait for their tokens.
  class Batch {
   public:
    /// `name` must last until `resolve`, which puts its token in tokens[index].
    void add(std::string_view name, std::size_t index) {
      const NameKey key(name);
      const std::uint64_t hash = key.hash();
      waiting_.emplace_back(key, hash, index);
      before_.push_back(std::exchange(last_[hash >> (64 - kShardBits)], waiting_.size()));
    }
    [[nodiscard]] bool is_full() const { return waiting_.size() >= kBatchNames; }

   private:
    friend NamePool;
    std::vector<NameTable::Lookup> waiting_;
    // A chain through the names of each shard, which count from 1 here.
    std::array<std::uint32_t, kShards> last_{};
    std::vector<std::uint32_t> before_;
  };

  struct Shard {
    NameTable names;
    std::vector<std::uint64_t> first_positions;
  };

  /// Empties the batch. Its names stand in the input at `position` plus their index.
  void resolve(Batch& batch, std::span<NodeId> tokens, std::uint64_t position);
  /// Frees what only `resolve` and the positions need.
  void keep_only_names(const Context& context);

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

  std::vector<LockedShard> shards_ = std::vector<LockedShard>(kShards);
};

}  // namespace cutset::io
