#include "io/nodes/name_pool.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <numeric>

#include "base/parallel.hpp"
#include "base/simd.hpp"
#include "io/text/strings.hpp"

namespace cutset::io {
namespace {

constexpr NodeId kWordBits = 64;

template <class Change>
void change_ends(Records& records, const Change& change, const Context& context) {
  context.run(records.size(), [&](std::size_t index, int) {
    vectorized(context, [&] {
      for (NodeId& end : records[index].ends) end = change(end);
    });
  });
}

NodeId largest_token(const Records& records, const Context& context) {
  const auto larger = [](NodeId a, NodeId b) { return std::max(a, b); };
  const auto of_block = [&](const Chunk& chunk) {
    const std::span<const NodeId> ends = records[chunk.index].ends;
    return vectorized(context,
                      [&] { return std::accumulate(ends.begin(), ends.end(), 0U, larger); });
  };
  return reduce_chunks(context, records.size(), 1, NodeId{0}, of_block, larger);
}

// A bit for each integer. A few threads mark a bitmap each, since one that they shared would be
// slow.
Array<std::uint64_t> mark_names(const Records& records, NodeId largest, const Context& context) {
  constexpr std::size_t kMostBitmaps = 4;
  const std::size_t bitmaps =
      std::min<std::size_t>({kMostBitmaps, records.size(), std::size_t(context.threads())});
  const std::size_t words = largest / kWordBits + 1;
  Array<std::uint64_t> marks(bitmaps * words, 0);
  context.run(bitmaps, [&](std::size_t bitmap, int) {
    std::uint64_t* const own = &marks[bitmap * words];
    for (std::size_t index = bitmap; index < records.size(); index += bitmaps) {
      context.check_cancelled();
      vectorized(context, [own, ends = std::span(records[index].ends)] {
        for (const NodeId end : ends) own[end / kWordBits] |= std::uint64_t{1} << end % kWordBits;
      });
    }
  });
  return tabulate<std::uint64_t>(context, words, [&](std::size_t i) {
    std::uint64_t word = 0;
    for (std::size_t bitmap = 0; bitmap < bitmaps; ++bitmap) word |= marks[bitmap * words + i];
    return word;
  });
}

// Integers that lie close together need no table: a node's number is its rank in a bitmap.
Numbering number_by_rank(Records& records, NodeId largest, const Context& context) {
  const Array<std::uint64_t> bits = mark_names(records, largest, context);
  Array<NodeId> before(bits.size());
  const auto nodes = scan<NodeId>(
      context, bits.size(), [&](std::size_t i) { return std::popcount(bits[i]); },
      [&](std::size_t i, NodeId sum) { before[i] = sum; });
  const auto rank = [bits = bits.data(), before = before.data()](NodeId name) {
    const std::uint64_t below = (std::uint64_t{1} << name % kWordBits) - 1;
    return before[name / kWordBits] + std::popcount(bits[name / kWordBits] & below);
  };

  const NodeId first = largest + 1 - nodes;
  if (nodes == 0 || rank(first) == 0) {
    if (first > 0)
      change_ends(
          records, [first](NodeId name) { return name - first; }, context);
    return {nodes, Names::counting_from(first)};
  }
  change_ends(records, rank, context);
  Array<std::int64_t> names(nodes);
  for_each_index(context, bits.size(), [&](std::size_t i) {
    NodeId node = before[i];
    for (std::uint64_t left = bits[i]; left != 0; left &= left - 1)
      names[node++] = static_cast<std::int64_t>(i * kWordBits + std::countr_zero(left));
  });
  return {nodes, Names::integers(std::move(names))};
}

bool is_less_integer(std::string_view a, std::string_view b) {
  if ((a[0] == '-') != (b[0] == '-')) return a[0] == '-';
  if (a[0] == '-') std::swap(a, b);
  return std::pair(a.size(), a) < std::pair(b.size(), b);
}

// Sorts by a rounded value, which is quick, and by the digits where that cannot tell.
template <class NameOf>
void sort_integers(Array<NodeId>& order, const NameOf& name_of, const Context& context) {
  using Keyed = std::pair<double, NodeId>;
  auto keyed = tabulate<Keyed>(context, order.size(), [&](std::size_t i) {
    return Keyed(*to_number(name_of(order[i])), order[i]);
  });
  std::sort(keyed.begin(), keyed.end(), [&](const Keyed& a, const Keyed& b) {
    return a.first != b.first ? a.first < b.first
                              : is_less_integer(name_of(a.second), name_of(b.second));
  });
  for (std::size_t i = 0; i < order.size(); ++i) order[i] = keyed[i].second;
}

}  // namespace

void NamePool::resolve(Batch& batch, std::span<NodeId> ends) {
  constexpr std::size_t kAhead = 12;
  // A shard that another thread holds is left for the second round.
  for (const bool wait : {false, true}) {
    for (NodeId index = 0; index < kShards; ++index) {
      auto& names = batch.waiting_[index];
      if (names.empty()) continue;
      std::unique_lock lock(shards_[index].mutex, std::try_to_lock);
      if (!lock && !wait) continue;
      if (!lock) lock.lock();
      NameTable& table = shards_[index].table;
      for (std::size_t i = 0; i < names.size(); ++i) {
        if (i + 2 * kAhead < names.size()) table.prefetch_slot(names[i + 2 * kAhead].hash);
        if (i + kAhead < names.size()) table.prefetch_text(names[i + kAhead].hash);
        ends[names[i].place] = kPooled | table.add(names[i].text, names[i].hash) * kShards | index;
      }
      if (table.size() > kMaxNodes / kShards)
        refuse(0, "there are more nodes than the limit of {}", kMaxNodes);
      names.clear();
    }
  }
}

void NamePool::pool_integers(Records& records, const Context& context) {
  constexpr std::size_t kDigits = 10;
  PerWorker<Batch> batches(context);
  PerWorker<Array<char>> texts(context);
  context.run(records.size(), [&](std::size_t index, int worker) {
    const std::span<NodeId> ends = records[index].ends;
    Batch& batch = batches.get(worker);
    Array<char>& digits = texts.get(worker);
    digits.resize(kDigits * ends.size());
    char* next = digits.data();
    for (std::size_t i = 0; i < ends.size(); ++i) {
      if (ends[i] >= kPooled) continue;
      char* const start = std::exchange(next, std::to_chars(next, next + kDigits, ends[i]).ptr);
      batch.add({start, next}, i);
    }
    resolve(batch, ends);
  });
}

Numbering NamePool::number(Records& records, const Context& context) {
  // Up to here the bitmap and its ranks take three bytes a record.
  const EdgeId dense_limit = std::min<EdgeId>(kMaxNodes, 16 * count_records(records) + 65536);
  const NodeId largest = largest_token(records, context);
  if (largest < dense_limit) return number_by_rank(records, largest, context);

  pool_integers(records, context);
  Array<NodeId> order;
  NodeId places = 0;
  bool integers = true;
  for (NodeId shard = 0; shard < kShards; ++shard) {
    const NameTable& table = shards_[shard].table;
    places = std::max(places, table.size() * kShards);
    for (NodeId i = 0; i < table.size() && integers; ++i) {
      integers = is_plain_integer(table[i]);
      order.push_back(i * kShards + shard);
    }
  }
  if (integers) {
    sort_integers(
        order, [&](NodeId place) { return name(place); }, context);
  } else {
    order.clear();
    std::vector<std::uint8_t> seen(places);
    for (const RecordBlock& block : records) {
      context.check_cancelled();
      for (const NodeId token : block.ends)
        if (std::exchange(seen[token - kPooled], 1) == 0) order.push_back(token - kPooled);
    }
  }

  const auto nodes = static_cast<NodeId>(order.size());
  Array<NodeId> node_at(places);
  for_each_index(context, nodes, [&](NodeId u) { node_at[order[u]] = u; });
  change_ends(
      records, [at = node_at.data()](NodeId token) { return at[token - kPooled]; }, context);
  Names names = make_names(nodes, [&](NodeId u) { return name(order[u]); });
  for (Shard& shard : shards_) shard.table = {};
  return {nodes, std::move(names)};
}

}  // namespace cutset::io
