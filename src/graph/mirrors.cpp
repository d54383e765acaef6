#include "graph/mirrors.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <random>
#include <tuple>

#include "base/parallel.hpp"
#include "base/random.hpp"
#include "base/simd.hpp"
#include "graph/rows.hpp"

namespace cutset {
namespace {

constexpr EdgeId kNearly = 100;  // Nearly mirrored: under one record in this many has no mirror.

// Drawn once, since opening the device takes longer than building a small graph. A constant would
// be made under a lock, which a fork could leave held.
std::uint64_t random_key() {
  static std::atomic<std::uint64_t> key = 0;
  if (std::uint64_t unset = key; unset == 0)
    key.compare_exchange_strong(unset, hash(std::random_device()(), std::random_device()()) | 1);
  return key;
}

// The same for both directions. `weight_key` stands for the weight.
std::uint64_t edge_hash(std::uint64_t weight_key, NodeId u, NodeId v) {
  return mix(weight_key + (std::uint64_t{std::min(u, v)} << 32 | std::max(u, v)));
}

// 1, 0 or −1, in a form that becomes vector code.
std::int64_t direction(NodeId u, NodeId v) {
  const std::int64_t rise = std::int64_t{v} - u;
  return (rise >> 63) - (-rise >> 63);
}

// Calls use(i, hash, source, target) for each edge ends_of(i). Null weights are all 1.
template <class EndsOf, class Use>
void hash_each(std::size_t size, const EndsOf& ends_of, const double* weights, const Use& use) {
  const auto run = [&, key = random_key()](const auto& weight) {
    for (std::size_t i = 0; i < size; ++i) {
      const auto [u, v] = ends_of(i);
      use(i, edge_hash(mix(key ^ std::bit_cast<std::uint64_t>(weight(i))), u, v), u, v);
    }
  };
  if (weights == nullptr) return run([](std::size_t /*i*/) { return 1.0; });
  run([&](std::size_t i) { return weights[i]; });
}

// The sum of the hashes, with one sign for each direction, in which mirrors cancel.
template <class EndsOf>
std::uint64_t imbalance(std::size_t size, const EndsOf& ends_of, const double* weights,
                        const Context& context) {
  return vectorized(context, [&] {
    std::uint64_t sum = 0;
    hash_each(size, ends_of, weights, [&](std::size_t, std::uint64_t bits, NodeId u, NodeId v) {
      sum += bits * direction(u, v);
    });
    return sum;
  });
}

auto ends_in(const RecordBlock& block) {
  return
      [ends = block.ends.data()](std::size_t i) { return std::pair(ends[2 * i], ends[2 * i + 1]); };
}

bool is_wholly_mirrored(const Records& records, const Context& context) {
  const auto of_block = [&](std::size_t index) {
    const RecordBlock& block = records[index];
    return imbalance(block.size(), ends_in(block), block.weights.data(), context);
  };
  return sum_over<std::uint64_t>(context, records.size(), of_block, 1) == 0;
}

// Mirrors also cancel in the bucket that their hash picks, so what is left there lacks them.
EdgeId least_unmatched(const Records& records, const Context& context) {
  // With this many a bucket, a list without mirrors leaves 2% or more of its records uncancelled.
  constexpr EdgeId kRecordsABucket = 1024;
  constexpr EdgeId kFewestBuckets = 256;
  const std::size_t buckets =
      std::bit_ceil(count_records(records) / kRecordsABucket + kFewestBuckets);
  struct alignas(64) Balance {
    std::vector<std::int64_t> excess;
    Array<std::uint32_t> picks;  // A bucket, and in the lowest two bits the direction plus 1.
  };
  std::vector<Balance> balances(context.threads());
  context.run(records.size(), [&](std::size_t index, int worker) {
    const RecordBlock& block = records[index];
    auto& [excess, picks] = balances[worker];
    excess.resize(buckets);
    picks.resize(block.size());
    const auto pick = [to = picks.data(), mask = buckets - 1](std::size_t i, std::uint64_t bits,
                                                              NodeId u, NodeId v) {
      to[i] = static_cast<std::uint32_t>(bits & mask) * 4 + direction(u, v) + 1;
    };
    vectorized(context,
               [&] { hash_each(block.size(), ends_in(block), block.weights.data(), pick); });
    for (const std::int64_t each : picks) excess[each / 4] += each % 4 - 1;
  });
  return sum_over<EdgeId>(context, buckets, [&](std::size_t bucket) {
    std::int64_t sum = 0;
    for (const Balance& balance : balances)
      if (!balance.excess.empty()) sum += balance.excess[bucket];
    return std::abs(sum);
  });
}

// How many more records go up than down, or down than up: all these lack a mirror.
EdgeId excess_of_one_direction(const Records& records, const Context& context) {
  const auto of_block = [&](std::size_t index) {
    return vectorized(context, [ends = std::span(records[index].ends)] {
      std::int32_t sum = 0;
      for (std::size_t i = 0; i < ends.size() / 2; ++i)
        sum += int{ends[2 * i] < ends[2 * i + 1]} - int{ends[2 * i] > ends[2 * i + 1]};
      return sum;
    });
  };
  return std::abs(sum_over<std::int64_t>(context, records.size(), of_block, 1));
}

// Pairs the records off exactly, by sorting them.
std::optional<Unmatched> nearly_mirrored(const Records& records, const Context& context) {
  struct Entry {
    std::tuple<NodeId, NodeId, double> edge;
    bool reversed;
    Unmatched place;
  };
  std::vector<Entry> entries;
  for (std::size_t index = 0; index < records.size(); ++index) {
    const RecordBlock& block = records[index];
    for (std::size_t i = 0; i < block.size(); ++i) {
      const auto [low, high] = std::minmax({block.source(i), block.target(i)});
      if (low != high)
        entries.push_back({{low, high, block.weight(i)}, block.source(i) == high, {index, i}});
    }
  }
  std::sort(entries.begin(), entries.end(), [&, steps = 0U](const auto& a, const auto& b) mutable {
    if (++steps % kLightGrain == 0) context.check_cancelled();
    return std::tie(a.edge, a.reversed, a.place) < std::tie(b.edge, b.reversed, b.place);
  });

  EdgeId unmatched = 0;
  const Entry* first = nullptr;
  for (auto run = entries.begin(); run != entries.end();) {
    const auto end = std::find_if(run, entries.end(),
                                  [&](const Entry& entry) { return entry.edge != run->edge; });
    const auto back = std::find_if(run, end, [](const Entry& entry) { return entry.reversed; });
    const auto pairs = std::min(back - run, end - back);
    if (2 * pairs < end - run) {
      unmatched += end - run - 2 * pairs;
      const Entry& odd = back - run > pairs ? run[pairs] : back[pairs];
      if (first == nullptr || odd.place < first->place) first = &odd;
    }
    run = end;
  }
  // Where only loops are mirrored, both readings give the same graph.
  if (first == nullptr || unmatched == entries.size() ||
      unmatched * kNearly >= count_records(records))
    return {};
  return first->place;
}

}  // namespace

Mirroring find_mirroring(const Records& records, const Context& context) {
  const EdgeId count = count_records(records);
  const EdgeId excess = excess_of_one_direction(records, context);
  if (excess == 0 && is_wholly_mirrored(records, context)) return {.whole = true};
  if (excess * kNearly >= count || least_unmatched(records, context) * kNearly >= count) return {};
  return {.nearly = nearly_mirrored(records, context)};
}

Records without_mirrors(Records records, const Context& context) {
  RecordStore store;
  PerWorker<RecordBuffer> buffers(context);
  // In order, so that the first slab is free by the time that the new records need a second.
  std::atomic<std::size_t> next = 0;
  context.run(records.size(), [&](std::size_t /*task*/, int worker) {
    const std::size_t index = next++;
    const RecordBlock block = std::move(records[index]);
    RecordBuffer& buffer = buffers.get(worker);
    buffer.ends.resize(block.ends.size());
    buffer.weights.resize(block.weights.size());
    std::size_t kept = 0;
    NodeId* const ends = buffer.ends.data();
    for (std::size_t i = 0; i < block.size(); ++i) {
      const auto [source, target] = ends_in(block)(i);
      ends[2 * kept] = source;
      ends[2 * kept + 1] = target;
      if (!block.weights.empty()) buffer.weights[kept] = block.weights[i];
      kept += source >= target;
    }
    buffer.ends.resize(2 * kept);
    if (!block.weights.empty()) buffer.weights.resize(kept);
    store.put(index, buffer);
  });
  return store.finish();
}

bool is_symmetric(const Adjacency& rows, const Context& context) {
  PerWorker<Array<NodeId>> scratch(context);
  const auto of_chunk = [&](const Chunk& chunk) {
    Array<NodeId>& owners = scratch.get(chunk.worker);
    list_owners(rows, chunk.begin, chunk.end, owners, context);
    const EdgeId begin = rows.offsets[chunk.begin];
    const auto ends_of = [sources = owners.data(), targets = rows.targets.data() + begin](
                             std::size_t i) { return std::pair(sources[i], targets[i]); };
    return imbalance(owners.size(), ends_of,
                     rows.weighted() ? rows.weights.data() + begin : nullptr, context);
  };
  return reduce_chunks(context, rows.nodes(), row_grain(rows), std::uint64_t{0}, of_chunk) == 0;
}

std::optional<std::pair<NodeId, NodeId>> first_unmirrored(const Adjacency& rows) {
  const NodeId* const targets = rows.targets.data();
  for (NodeId u = 0; u < rows.nodes(); ++u) {
    for (EdgeId i = rows.offsets[u]; i < rows.offsets[u + 1]; ++i) {
      const NodeId v = targets[i];
      const NodeId* const end = targets + rows.offsets[v + 1];
      const NodeId* const back = std::lower_bound(targets + rows.offsets[v], end, u);
      if (back == end || *back != u ||
          (rows.weighted() && rows.weights[back - targets] != rows.weights[i]))
        return std::pair(u, v);
    }
  }
  return {};
}

}  // namespace cutset
