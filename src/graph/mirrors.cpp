#include "graph/mirrors.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <random>

#include "base/random.hpp"
#include "base/simd.hpp"
#include "graph/radix_sort.hpp"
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

// The records that lack a mirror.
struct Unpaired {
  EdgeId count = 0;
  Unmatched first{UINT32_MAX, 0};
  EdgeId pairs = 0;

  void operator+=(const Unpaired& more) { *this = *this + more; }
  Unpaired operator+(const Unpaired& more) const {
    return {count + more.count, std::min(first, more.first), pairs + more.pairs};
  }
};

// Pairs off the records whose hashes start with so many zeros. A mirror has the same hash.
Unpaired pair_off(const Records& records, int zeros, const Context& context) {
  struct Entry {
    std::uint64_t hash;
    std::uint32_t block;
    std::uint32_t record : 31;
    std::uint32_t reversed : 1;
  };
  const std::uint64_t most = UINT64_MAX >> zeros;
  const auto with_each = [&](const auto& use) {
    return [&, use](std::uint32_t index, std::size_t* next) {
      const RecordBlock& block = records[index];
      hash_each(block.size(), ends_in(block), block.weights.data(),
                [&](std::uint32_t i, std::uint64_t bits, NodeId u, NodeId v) {
                  if (bits <= most && u != v) use(Entry{bits, index, i, u > v}, (*next)++);
                });
    };
  };
  Buckets chosen(1, records.size(), with_each([](const Entry&, std::size_t) {}), context);
  Array<Entry> entries(chosen.start(1));
  chosen.fill(with_each([&](const Entry& entry, std::size_t at) { entries[at] = entry; }), context);
  Array<Entry> spare;
  radix_sort(entries, spare, 64 - zeros, std::mem_fn(&Entry::hash), context);

  return sum_over<Unpaired>(context, entries.size(), [&](std::size_t i) -> Unpaired {
    const std::uint64_t bits = entries[i].hash;
    if (i > 0 && entries[i - 1].hash == bits) return {};
    std::array<EdgeId, 2> counts{};
    for (std::size_t j = i; j < entries.size() && entries[j].hash == bits; ++j)
      ++counts[entries[j].reversed];
    const auto [fewer, more] = std::ranges::minmax(counts);
    if (fewer == more) return {.pairs = fewer};
    for (EdgeId seen = 0; (seen += entries[i].reversed == (counts[1] == more)) <= fewer;) ++i;
    return {more - fewer, {entries[i].block, +entries[i].record}, fewer};
  });
}

}  // namespace

Mirroring find_mirroring(const Records& records, const Context& context) {
  const EdgeId count = count_records(records);
  const EdgeId excess = excess_of_one_direction(records, context);
  if (excess == 0 && is_wholly_mirrored(records, context)) return {.whole = true};
  Unpaired unpaired{excess};
  // In most lists, a 64th of the records has enough without a mirror.
  for (int zeros = 6; zeros >= 0 && unpaired.count * kNearly < count; zeros -= 3)
    unpaired = pair_off(records, zeros, context);
  // Where only loops are mirrored, both readings give the same graph.
  if (unpaired.count * kNearly >= count || unpaired.pairs == 0) return {};
  return {.nearly = unpaired.first};
}

Records without_mirrors(Records records, const Context& context) {
  const auto keep_half = [&](std::size_t index, RecordBuffer& buffer) {
    const RecordBlock block = std::move(records[index]);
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
  };
  return make_records(records.size(), keep_half, context);
}

void add_mirrors(Records& records, bool negated, const Context& context) {
  const auto mirror = [&](std::size_t index, RecordBuffer& buffer) {
    const RecordBlock& block = records[index];
    for (std::size_t i = 0; i < block.size(); ++i)
      if (block.source(i) != block.target(i))
        buffer.add(block.target(i), block.source(i),
                   negated ? 0 - block.weight(i) : block.weight(i), block.lines[i]);
  };
  std::ranges::move(make_records(records.size(), mirror, context), std::back_inserter(records));
}

bool is_symmetric(const Adjacency& rows, const Context& context) {
  const auto of_chunk = [&](const Chunk& chunk) {
    const Array<NodeId> owners = owners_of(rows, chunk, context);
    const EdgeId begin = rows.offsets[chunk.begin];
    const auto ends_of = [sources = owners.data(), targets = rows.targets.data() + begin](
                             std::size_t i) { return std::pair(sources[i], targets[i]); };
    return imbalance(owners.size(), ends_of,
                     rows.weighted() ? rows.weights.data() + begin : nullptr, context);
  };
  return sum_rows(rows, context, of_chunk) == 0;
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
