#pragma once

// Names in a list of edges, which many threads read at once. Until all are known, a name is a
// token: a plain integer below 2³¹ stands for itself, and any other name for a place in the pool.

#include <array>
#include <mutex>
#include <vector>

#include "base/context.hpp"
#include "graph/records.hpp"
#include "io/nodes/name_table.hpp"

namespace cutset::io {

constexpr NodeId kPooled = NodeId{1} << 31;

struct Numbering {
  NodeId nodes = 0;
  Names names;
};

class NamePool {
 public:
  static constexpr int kShardBits = 6;
  static constexpr NodeId kShards = 1 << kShardBits;

  /// One thread's names that wait for their tokens.
  class Batch {
   public:
    /// `name` must last until `resolve`, which puts its token in ends[place].
    void add(std::string_view name, std::size_t place) {
      const std::uint64_t hash = NameTable::hash_of(name);
      waiting_[hash >> (64 - kShardBits)].push_back({name, hash, place});
    }

   private:
    friend NamePool;
    struct Name {
      std::string_view text;
      std::uint64_t hash;
      std::size_t place;
    };
    std::array<std::vector<Name>, kShards> waiting_;
  };

  /// Empties the batch, with one lock for each shard of the pool.
  void resolve(Batch& batch, std::span<NodeId> ends);

  /// Turns the tokens into nodes: in ascending order if all names are plain integers, and otherwise
  /// in that of first appearance. Empties the pool.
  Numbering number(Records& records, const Context& context);

 private:
  struct alignas(64) Shard {
    std::mutex mutex;
    NameTable table;
  };

  void pool_integers(Records& records, const Context& context);
  [[nodiscard]] std::string_view name(NodeId place) const {
    return shards_[place % kShards].table[place / kShards];
  }

  std::array<Shard, kShards> shards_;
};

}  // namespace cutset::io
