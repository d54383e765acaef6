#include "graph/mirrors.hpp"

#include <algorithm>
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

// Drawn once, since opening the device takes longer than building a small graph.
std::uint64_t random_key() {
  static const std::uint64_t kKey = hash(std::random_device()(), std::random_device()());
  return kKey;
}

std::uint64_t pair_hash(std::uint64_t key, NodeId u, NodeId v) {
  return mix(key + (std::uint64_t{std::min(u, v)} << 32 | std::max(u, v)));
}

std::uint64_t with_weight(std::uint64_t pair, double weight) {
  return mix(pair ^ std::bit_cast<std::uint64_t>(weight));
}

int direction(NodeId u, NodeId v) { return int{u < v} - int{v < u}; }

// The sum of the signed hashes of the entries.
template <bool kWeighted>
std::uint64_t imbalance(std::uint64_t key, std::span<const NodeId> owners, const NodeId* targets,
                        const double* weights) {
  std::uint64_t sum = 0;
  for (std::size_t i = 0; i < owners.size(); ++i) {
    std::uint64_t bits = pair_hash(key, owners[i], targets[i]);
    if constexpr (kWeighted) bits = with_weight(bits, weights[i]);
    sum += owners[i] < targets[i] ? bits : -bits;
  }
  return sum;
}

// Mirrors cancel in the total, and in the bucket that their hash picks.
struct alignas(64) Balance {
  std::uint64_t total = 0;
  std::vector<std::int64_t> buckets;
  Array<std::uint64_t> hashes;

  void add(const RecordBlock& block, std::uint64_t key) {
    const std::size_t size = block.size();
    hashes.resize(size);
    std::uint64_t* const bits = hashes.data();
    const NodeId* const ends = block.ends.data();
    const double* const weights = block.weights.data();
    for (std::size_t i = 0; i < size; ++i) bits[i] = pair_hash(key, ends[2 * i], ends[2 * i + 1]);
    for (std::size_t i = 0; i < size; ++i)
      bits[i] = with_weight(bits[i], weights == nullptr ? 1 : weights[i]);
    const std::size_t mask = buckets.size() - 1;
    std::uint64_t sum = 0;
    for (std::size_t i = 0; i < size; ++i) {
      const std::int64_t sign = direction(ends[2 * i], ends[2 * i + 1]);
      sum += bits[i] * sign;
      buckets[bits[i] & mask] += sign;
    }
    total += sum;
  }
};

// How many more records go up than down, or down than up: all these lack a mirror.
EdgeId excess_of_one_direction(const Records& records, const Context& context) {
  const auto of_block = [&](std::size_t index) {
    return vectorized(context, [ends = std::span(records[index].ends)] {
      std::int64_t sum = 0;
      for (std::size_t i = 0; i < ends.size() / 2; ++i)
        sum += direction(ends[2 * i], ends[2 * i + 1]);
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
    std::uint64_t line;
  };
  std::vector<Entry> entries;
  for (const RecordBlock& block : records) {
    for (std::size_t i = 0; i < block.size(); ++i) {
      const auto [low, high] = std::minmax({block.source(i), block.target(i)});
      if (low != high)
        entries.push_back({{low, high, block.weight(i)}, block.source(i) == high, block.lines[i]});
    }
  }
  std::sort(entries.begin(), entries.end(), [&, steps = 0U](const auto& a, const auto& b) mutable {
    if (++steps % kLightGrain == 0) context.check_cancelled();
    return std::tie(a.edge, a.reversed, a.line) < std::tie(b.edge, b.reversed, b.line);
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
      if (first == nullptr || odd.line < first->line) first = &odd;
    }
    run = end;
  }
  // Where only loops are mirrored, both readings give the same graph.
  if (first == nullptr || unmatched == entries.size() ||
      unmatched * kNearly >= count_records(records))
    return {};
  const auto [low, high, weight] = first->edge;
  return Unmatched{first->reversed ? high : low, first->reversed ? low : high, first->line};
}

}  // namespace

Mirroring find_mirroring(const Records& records, const Context& context) {
  // With this many a bucket, a list without mirrors leaves 5% or more of its records uncancelled.
  constexpr EdgeId kRecordsABucket = 256;
  const EdgeId count = count_records(records);
  if (count == 0 || excess_of_one_direction(records, context) * kNearly >= count)
    return {.whole = count == 0};
  const std::size_t buckets = std::bit_ceil(count / kRecordsABucket + 1);
  const std::uint64_t key = random_key();
  std::vector<Balance> balances(context.threads());
  context.run(records.size(), [&](std::size_t index, int worker) {
    balances[worker].buckets.resize(buckets);
    vectorized(context, [&] { balances[worker].add(records[index], key); });
  });

  Balance all{0, std::vector<std::int64_t>(buckets)};
  for (const Balance& balance : balances) {
    all.total += balance.total;
    for (std::size_t i = 0; i < balance.buckets.size(); ++i) all.buckets[i] += balance.buckets[i];
  }
  if (all.total == 0) return {.whole = true};
  EdgeId least_unmatched = 0;
  for (const std::int64_t excess : all.buckets) least_unmatched += std::abs(excess);
  if (least_unmatched * kNearly >= count) return {};
  return {.nearly = nearly_mirrored(records, context)};
}

Records without_mirrors(Records records, const Context& context) {
  RecordStore store;
  PerWorker<RecordBuffer> buffers(context);
  context.run(records.size(), [&](std::size_t index, int worker) {
    const RecordBlock block = std::move(records[index]);
    RecordBuffer& buffer = buffers.get(worker);
    buffer.ends.resize(block.ends.size());
    buffer.weights.resize(block.weights.size());
    std::size_t kept = 0;
    for (std::size_t i = 0; i < block.size(); ++i) {
      buffer.ends[2 * kept] = block.source(i);
      buffer.ends[2 * kept + 1] = block.target(i);
      if (!block.weights.empty()) buffer.weights[kept] = block.weights[i];
      kept += block.source(i) >= block.target(i);
    }
    buffer.ends.resize(2 * kept);
    if (!block.weights.empty()) buffer.weights.resize(kept);
    store.put(index, buffer);
  });
  return store.finish();
}

bool is_symmetric(const Adjacency& rows, const Context& context) {
  const std::uint64_t key = random_key();
  PerWorker<Array<NodeId>> scratch(context);
  const auto of_chunk = [&](const Chunk& chunk) {
    Array<NodeId>& owners = scratch.get(chunk.worker);
    list_owners(rows, chunk.begin, chunk.end, owners, context);
    const EdgeId begin = rows.offsets[chunk.begin];
    const NodeId* const targets = rows.targets.data() + begin;
    return vectorized(context, [&] {
      return rows.weighted() ? imbalance<true>(key, owners, targets, rows.weights.data() + begin)
                             : imbalance<false>(key, owners, targets, nullptr);
    });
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
