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

// The same for both directions.
std::uint64_t edge_hash(std::uint64_t key, NodeId u, NodeId v, double weight) {
  return mix(mix(key ^ std::bit_cast<std::uint64_t>(weight)) +
             (std::uint64_t{std::min(u, v)} << 32 | std::max(u, v)));
}

// 1, 0 or −1, in a form that becomes vector code.
std::int64_t direction(NodeId u, NodeId v) {
  const std::int64_t rise = std::int64_t{v} - u;
  return (rise >> 63) - (-rise >> 63);
}

// The sum of the hashes of the edges ends_of(i), with one sign for each direction, in which mirrors
// cancel. Null weights are all 1.
template <class EndsOf>
std::uint64_t imbalance(std::size_t size, const EndsOf& ends_of, const double* weights,
                        const Context& context) {
  const auto sum_with = [&, key = random_key()](const auto& weight_of) {
    return vectorized(context, [&] {
      std::uint64_t sum = 0;
      for (std::size_t i = 0; i < size; ++i) {
        const auto [u, v] = ends_of(i);
        sum += edge_hash(key, u, v, weight_of(i)) * direction(u, v);
      }
      return sum;
    });
  };
  if (weights == nullptr) return sum_with([](std::size_t /*i*/) { return 1.0; });
  return sum_with([=](std::size_t i) { return weights[i]; });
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

// Pairs off a sample of one record in 2 to the power of `sparseness`, with all their mirrors.
Unpaired pair_off(const Records& records, int sparseness, const Context& context) {
  struct Entry {
    std::uint64_t hash;
    std::uint32_t block;
    std::uint32_t record : 31;
    std::uint32_t reversed : 1;
  };
  constexpr std::uint32_t kScatter = 0x9E3779B1;
  const auto with_each = [&](const auto& use) {
    return [&, use, key = random_key()](std::uint32_t index, std::size_t* next) {
      const RecordBlock& block = records[index];
      for (std::uint32_t i = 0, size = block.size(); i < size; ++i) {
        const auto [u, v] = ends_in(block)(i);
        if ((u + v) * kScatter <= UINT32_MAX >> sparseness && u != v)
          use(Entry{edge_hash(key, u, v, block.weight(i)), index, i, u > v}, (*next)++);
      }
    };
  };
  Buckets chosen(1, records.size(), with_each([](const Entry&, std::size_t) {}), context);
  Array<Entry> entries(chosen.start(1));
  chosen.fill(with_each([&](const Entry& entry, std::size_t at) { entries[at] = entry; }), context);
  Array<Entry> spare;
  radix_sort(entries, spare, 64, std::mem_fn(&Entry::hash), context);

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
  for (const int sparseness : {6, 3, 0})
    if (unpaired.count * kNearly < count) unpaired = pair_off(records, sparseness, context);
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

}  // namespace cutset
