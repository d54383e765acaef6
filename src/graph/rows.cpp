#include "graph/rows.hpp"

#include <algorithm>
#include <bit>

#include "base/simd.hpp"
#include "graph/radix_sort.hpp"

namespace cutset {
namespace {

// Entries on their way to their rows. They come in batches.
struct Entries {
  NodeId nodes;
  EdgeId count;
  bool weighted;
  std::size_t batches;
  const Adjacency* leading;  // If not null, each row starts with the one that it has here.

  [[nodiscard]] EdgeId leading_before(std::size_t row) const {
    return leading == nullptr ? 0 : leading->offsets[row];
  }
};

// Sorts the entries that lie at the start of the room of a bucket into its rows, which `own` counts
// from the first.
void settle(const Entries& entries, const Chunk& bucket, EdgeId start,
            std::span<const std::uint16_t> own, Adjacency& rows, const Context& context) {
  const std::size_t first = bucket.begin;
  NodeId* const targets = rows.targets.data();
  double* const weights = rows.weights.data();
  const std::vector<NodeId> own_targets(targets + start, targets + start + own.size());
  std::vector<double> own_weights;
  if (entries.weighted) own_weights.assign(weights + start, weights + start + own.size());
  EdgeId* const next = &rows.offsets[first + 1];  // Each ends up at the end of its row.
  std::fill_n(next, bucket.end - first, 0);
  for (const std::size_t row : own) ++next[row];
  for (std::size_t row = first; row < bucket.end; ++row) {
    start += entries.leading_before(row + 1) - entries.leading_before(row);
    start += std::exchange(next[row - first], start);
  }
  if (const Adjacency* const from = entries.leading) {
    for (EdgeId i = from->offsets[first]; const NodeId row : owners_of(*from, bucket, context)) {
      const EdgeId place = next[row - first] - (from->offsets[row + 1] - i);
      targets[place] = from->targets[i];
      if (entries.weighted) weights[place] = from->weights[i];
      ++i;
    }
  }
  for (std::size_t i = 0; i < own.size(); ++i) {
    const EdgeId place = next[own[i]]++;
    targets[place] = own_targets[i];
    if (!own_weights.empty()) weights[place] = own_weights[i];
  }
}

// There are more buckets than a processor can follow by itself, so this asks for the next line.
template <class T>
void put(T* values, EdgeId place, std::type_identity_t<T> value) {
  __builtin_prefetch(reinterpret_cast<char*>(values + place) + 64, 1);
  values[place] = value;
}

// A stable counting sort in two steps, so that no thread needs a count for every row: into buckets
// of rows that fit a cache, and then inside each. for_rows(batch, use) calls use(row) for each
// entry, and take(batch, use) later calls use(row, target, weight).
template <class ForRows, class Take>
Adjacency scatter(const Entries& entries, const ForRows& for_rows, const Take& take,
                  const Context& context) {
  const EdgeId nodes = entries.nodes;
  const int shift = std::bit_width(kRowGrain * nodes / (nodes + entries.count + 1));
  const std::size_t count = chunk_count(nodes, 1 << shift);
  const auto slices = std::min<std::size_t>(entries.batches, 2 * context.threads());
  const auto with_batches = [&](const auto& use) {
    return [&, use](std::size_t slice, std::size_t* counts) {
      const std::size_t end = entries.batches * (slice + 1) / slices;
      for (std::size_t batch = entries.batches * slice / slices; batch < end; ++batch) {
        context.check_cancelled();
        use(batch, counts);
      }
    };
  };
  const auto count_batch = [&](std::size_t batch, std::size_t* counts) {
    for_rows(batch, [=](NodeId row) { ++counts[row >> shift]; });
  };
  Buckets buckets(count, slices, with_batches(count_batch), context);

  const EdgeId size = entries.count + entries.leading_before(nodes);
  Adjacency rows{Array<EdgeId>(nodes + 1), Array<NodeId>(size),
                 Array<double>(entries.weighted ? size : 0)};
  Array<std::uint16_t> own_rows(entries.count);
  const auto ahead = tabulate<EdgeId>(
      context, count, [&](std::size_t bucket) { return entries.leading_before(bucket << shift); });
  const auto place_batch = [&](std::size_t batch, std::size_t* next) {
    take(batch, [=, own = own_rows.data(), ahead = ahead.data(), targets = rows.targets.data(),
                 weights = rows.weights.data()](NodeId row, NodeId target, double weight) {
      const EdgeId place = next[row >> shift]++;
      put(own, place, row & ((1 << shift) - 1));
      put(targets, place + ahead[row >> shift], target);
      if (weights != nullptr) put(weights, place + ahead[row >> shift], weight);
    });
  };
  buckets.fill(with_batches(place_batch), context);
  for_chunks(context, nodes, 1 << shift, [&](const Chunk& chunk) {
    const EdgeId start = buckets.start(chunk.index);
    settle(entries, chunk, start + ahead[chunk.index],
           {own_rows.data() + start, own_rows.data() + buckets.start(chunk.index + 1)}, rows,
           context);
  });
  rows.offsets[0] = 0;
  return rows;
}

Adjacency rows_of(NodeId nodes, Records records, bool lower, const Context& context) {
  const auto for_each = [mask = lower ? ~NodeId{0} : 0](const RecordBlock& block, auto use) {
    for (std::size_t i = 0; i < block.size(); ++i) {
      const NodeId row = std::max(block.source(i), block.target(i) & mask);
      use(row, block.source(i) ^ block.target(i) ^ row, block.weight(i));
    }
  };
  const auto for_rows = [&](std::size_t index, auto use) {
    for_each(records[index], [use](NodeId row, NodeId, double) { use(row); });
  };
  const auto take = [&](std::size_t index, auto use) {
    for_each(std::exchange(records[index], {}), use);
  };
  const bool weighted =
      std::ranges::any_of(records, [](const RecordBlock& block) { return !block.weights.empty(); });
  return scatter({nodes, count_records(records), weighted, records.size(), nullptr}, for_rows, take,
                 context);
}

}  // namespace

Chunk row_chunk(std::span<const EdgeId> offsets, std::size_t index) {
  const auto first_from = [&](std::size_t item) -> std::size_t {
    const auto is_before = [&](const EdgeId& at) { return at + (&at - offsets.data()) < item; };
    return std::partition_point(offsets.begin(), offsets.end() - 1, is_before) - offsets.begin();
  };
  return {first_from(index * kRowGrain), first_from((index + 1) * kRowGrain), index};
}

Array<NodeId> owners_of(const Adjacency& rows, const Chunk& chunk, const Context& context) {
  // Each row is filled in whole runs, and the next row overwrites the excess.
  constexpr std::size_t kRun = 32;
  const EdgeId* const offsets = rows.offsets.data();
  const EdgeId begin = offsets[chunk.begin];
  Array<NodeId> owners(offsets[chunk.end] - begin + kRun);
  vectorized(context, [=, next = owners.data()] {
    for (std::size_t u = chunk.begin; u < chunk.end; ++u) {
      EdgeId place = offsets[u] - begin;
      do {
        for (std::size_t i = 0; i < kRun; ++i) next[place + i] = static_cast<NodeId>(u);
      } while ((place += kRun) < offsets[u + 1] - begin);
    }
  });
  owners.resize(owners.size() - kRun);
  return owners;
}

Adjacency rows_by_source(NodeId nodes, Records records, const Context& context) {
  return rows_of(nodes, std::move(records), false, context);
}

Adjacency lower_triangle(NodeId nodes, Records records, const Context& context) {
  return rows_of(nodes, std::move(records), true, context);
}

Adjacency with_transpose(const Adjacency& rows, const Context& context) {
  const auto for_rows = [&](std::size_t index, auto use) {
    const Chunk chunk = row_chunk(rows.offsets, index);
    std::for_each(rows.targets.data() + rows.offsets[chunk.begin],
                  rows.targets.data() + rows.offsets[chunk.end], use);
  };
  const auto take = [&](std::size_t index, auto use) {
    const Chunk chunk = row_chunk(rows.offsets, index);
    for (EdgeId i = rows.offsets[chunk.begin]; const NodeId u : owners_of(rows, chunk, context)) {
      use(rows.targets[i], u, rows.weighted() ? rows.weights[i] : 1);
      ++i;
    }
  };
  return scatter({rows.nodes(), rows.entries(), rows.weighted(),
                  chunk_count(row_items(rows.offsets), kRowGrain), &rows},
                 for_rows, take, context);
}

}  // namespace cutset
