#include "io/nodes/numbering.hpp"

#include <charconv>
#include <numeric>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "base/simd.hpp"
#include "graph/radix_sort.hpp"
#include "io/nodes/make_names.hpp"
#include "io/nodes/ranks.hpp"

namespace cutset::io {
namespace {

constexpr NodeId kShards = NamePool::kShards;

template <class Change>
void change_ends(Records& records, const Change& change, const Context& context) {
  context.run(records.size(), [&](std::size_t index, int) {
    vectorized(context, [&change, ends = std::span(records[index].ends)] {
      for (NodeId& end : ends) end = change(end);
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

// Integers that lie close together need no pool.
Numbering number_by_rank(Records& records, NodeId largest, const Context& context) {
  const auto ends_of = [&](std::size_t index) { return std::span(records[index].ends); };
  const Ranks ranks(largest, records.size(), ends_of, context);
  const NodeId first = largest + 1 - ranks.size();
  if (ranks.size() > 0 && ranks(first) > 0) {
    change_ends(records, ranks, context);
    return {ranks.size(), Names::integers(ranks.values(context))};
  }
  const auto from_first = [first](NodeId name) { return name - first; };
  if (first > 0) change_ends(records, from_first, context);
  return {ranks.size(), Names::counting_from(first)};
}

void pool_integers(Records& records, NamePool& pool, const Context& context) {
  constexpr std::size_t kDigits = 10;
  PerWorker<NamePool::Batch> batches(context);
  PerWorker<Array<char>> texts(context);
  context.run(records.size(), [&](std::size_t index, int worker) {
    const std::span<NodeId> ends = records[index].ends;
    if (std::reduce(ends.begin(), ends.end(), kPooled, std::bit_and<>()) != 0) return;
    NamePool::Batch& batch = batches.get(worker);
    Array<char>& digits = texts.get(worker);
    digits.resize(kDigits * NamePool::kBatchNames);
    char* next = digits.data();
    const auto resolve = [&] {
      pool.resolve(batch, ends, position_of(records[index].lines));
      next = digits.data();
    };
    for (std::size_t i = 0; i < ends.size(); ++i) {
      if (ends[i] >= kPooled) continue;
      char* const start = std::exchange(next, std::to_chars(next, next + kDigits, ends[i]).ptr);
      batch.add({start, next}, i);
      if (batch.is_full()) resolve();
    }
    resolve();
  });
}

bool has_only_integers(const NamePool& pool, const Context& context) {
  const auto of_shard = [&](const Chunk& chunk) {
    const NameTable& names = pool.shard(chunk.index).names;
    for (NodeId i = 0; i < names.size(); ++i)
      if (!is_plain_integer(names[i])) return false;
    return true;
  };
  return reduce_chunks(context, kShards, 1, true, of_shard, std::logical_and<>());
}

Array<NodeId> used_places(const NamePool& pool, const Context& context) {
  return select_indices(context, pool.places(), [&](NodeId place) {
    return place / kShards < pool.shard(place % kShards).names.size();
  });
}

bool is_less_integer(std::string_view a, std::string_view b) {
  if ((a[0] == '-') != (b[0] == '-')) return a[0] == '-';
  if (a[0] == '-') std::swap(a, b);
  return std::pair(a.size(), a) < std::pair(b.size(), b);
}

// Sorts by a rounded value, which is quick, and by the digits where that cannot tell.
Array<NodeId> ascending_places(const NamePool& pool, const Context& context) {
  struct Keyed {
    std::uint64_t key;
    NodeId place;
  };
  constexpr std::uint64_t kSign = std::uint64_t{1} << 63;
  Array<NodeId> order = used_places(pool, context);
  auto keyed = tabulate<Keyed>(context, order.size(), [&](std::size_t i) {
    const auto bits = std::bit_cast<std::uint64_t>(*to_number(pool.key(order[i]).text()));
    return Keyed{bits >= kSign ? ~bits : bits + kSign, order[i]};
  });
  Array<Keyed> spare;
  radix_sort(keyed, spare, 64, std::mem_fn(&Keyed::key), context);
  for_each_index(context, keyed.size(), [&](std::size_t first) {
    if (first > 0 && keyed[first - 1].key == keyed[first].key) return;
    std::size_t end = first;
    for (; end < keyed.size() && keyed[end].key == keyed[first].key; ++end)
      order[end] = keyed[end].place;
    std::sort(order.data() + first, order.data() + end, [&](NodeId a, NodeId b) {
      return is_less_integer(pool.key(a).text(), pool.key(b).text());
    });
  });
  return order;
}

Array<NodeId> places_by_appearance(const NamePool& pool, const Records& records,
                                   const Context& context) {
  const auto positions_of = [&](std::size_t shard) {
    return std::span(pool.shard(shard).first_positions);
  };
  const std::uint64_t end = position_of(records.back().lines) + records.back().ends.size();
  constexpr std::uint64_t kSparse = 64;
  if (end > kSparse * count_records(records)) {  // A bitmap would be mostly empty lines.
    Array<NodeId> order;
    for (NodeId place = 0; place < pool.places(); ++place)
      if (place / kShards < positions_of(place % kShards).size()) order.push_back(place);
    const auto position = [&](NodeId at) { return positions_of(at % kShards)[at / kShards]; };
    std::sort(order.begin(), order.end(),
              [&](NodeId a, NodeId b) { return position(a) < position(b); });
    return order;
  }
  const Ranks ranks(end, kShards, positions_of, context);
  Array<NodeId> order(ranks.size());
  for_each_index(context, pool.places(), [&](NodeId place) {
    const auto positions = positions_of(place % kShards);
    if (place / kShards < positions.size()) order[ranks(positions[place / kShards])] = place;
  });
  return order;
}

Numbering number_by_pool(Records& records, NamePool& pool, const Context& context) {
  pool_integers(records, pool, context);
  const Array<NodeId> order = has_only_integers(pool, context)
                                  ? ascending_places(pool, context)
                                  : places_by_appearance(pool, records, context);
  pool.keep_only_names(context);
  const auto nodes = static_cast<NodeId>(order.size());
  {
    Array<NodeId> node_at(pool.places());
    for_each_index(context, nodes, [&](NodeId u) { node_at[order[u]] = u; });
    const auto node_of = [at = node_at.data()](NodeId token) { return at[token - kPooled]; };
    change_ends(records, node_of, context);
  }
  const auto name_of = [&](NodeId u) {
    constexpr NodeId kAhead = 12;
    if (u + 2 * kAhead < nodes) {
      __builtin_prefetch(&pool.key(order[u + 2 * kAhead]));
      pool.key(order[u + kAhead]).prefetch();
    }
    return pool.key(order[u]).text();
  };
  return {nodes, make_names(nodes, name_of, context)};
}

}  // namespace

bool first_ends_recur(const Records& records) {
  return std::any_of(records.begin(), records.end(), [&](const RecordBlock& block) {
    const auto first = records[0].ends.first(2);
    const auto rest = block.ends.subspan(&block == records.data() ? 2 : 0);
    return std::find_first_of(rest.begin(), rest.end(), first.begin(), first.end()) != rest.end();
  });
}

bool numbered_within(const Records& records, std::int64_t nodes) {
  std::int64_t least = 1;
  std::int64_t most = 0;
  for (const RecordBlock& block : records) {
    for (const NodeId token : block.ends.subspan(&block == records.data() ? 2 : 0)) {
      least = std::min<std::int64_t>(least, token);
      most = std::max<std::int64_t>(most, token);
    }
  }
  return most - least < nodes;
}

Numberer::Numberer(Records& records, std::unique_ptr<NamePool> pool, const Context& context)
    : context_(context), largest_token_(largest_token(records, context)) {
  // Up to here the ranks take a few bytes a record.
  const EdgeId dense_limit = std::min<EdgeId>(kMaxNodes, 16 * count_records(records) + 65536);
  if (largest_token_ < dense_limit) return;
  numbering_ = number_by_pool(records, *pool, context);
  pool.reset();
#ifdef __GLIBC__
  // The pool's small allocations would stay with the process, and add to the peak of a large graph.
  constexpr EdgeId kWorthTrimming = 1 << 21;
  if (count_records(records) >= kWorthTrimming) malloc_trim(0);
#endif
}

Numbering Numberer::finish(Records& records) {
  return numbering_ ? std::move(*numbering_) : number_by_rank(records, largest_token_, context_);
}

}  // namespace cutset::io
