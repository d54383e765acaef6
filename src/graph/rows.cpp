#include "graph/rows.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "base/simd.hpp"

namespace cutset {
namespace {

// Entries on their way to their rows.
struct Batch {
  std::span<const NodeId> rows;
  const NodeId* targets;
  const double* weights;  // Null if all are 1.
};

struct Scratch {
  Array<NodeId> rows;
  Array<NodeId> targets;
};

struct Entries {
  NodeId nodes;
  EdgeId count;
  bool weighted;
  std::size_t batches;
  /// Need not give the targets and weights when `counting`.
  FunctionRef<Batch(std::size_t index, bool counting, Scratch&)> batch;
  /// Slice i of n starts at this batch.
  FunctionRef<std::size_t(std::size_t i, std::size_t n)> first_batch;
  /// If not null, each row starts with the one that it has here.
  const Adjacency* leading;
  /// Called once no batch and no leading row is needed, to free them before the last allocation.
  FunctionRef<void()> release;
};

template <bool kWeighted, class Cursor>
void place_batch(const Batch batch, Cursor* next, NodeId* targets, double* weights) {
  constexpr std::size_t kAhead = 24;
  for (std::size_t i = 0; i < batch.rows.size(); ++i) {
    const Cursor soon = next[batch.rows[std::min(i + kAhead, batch.rows.size() - 1)]];
    const Cursor place = next[batch.rows[i]]++;
    __builtin_prefetch(targets + soon, 1);
    targets[place] = batch.targets[i];
    if constexpr (kWeighted) {
      __builtin_prefetch(weights + soon, 1);
      weights[place] = batch.weights == nullptr ? 1 : batch.weights[i];
    }
  }
}

template <class Offset>
void copy_rows(const Adjacency& from, Adjacency& to, const Offset& offset, const Context& context) {
  const auto copy_row = [&](NodeId u) {
    const EdgeId begin = from.offsets[u];
    const EdgeId length = from.offsets[u + 1] - begin;
    std::copy_n(from.targets.data() + begin, length, to.targets.data() + offset(u));
    if (from.weighted())
      std::copy_n(from.weights.data() + begin, length, to.weights.data() + offset(u));
  };
  for_each_index(context, from.nodes(), copy_row, row_grain(from));
}

// A stable counting sort into rows. The batches are cut into slices, one a thread, and each slice
// has its own cursor for every row, so nothing is shared.
template <class Cursor>
Adjacency scatter_with(const Entries& entries, std::size_t slices, const Context& context) {
  const NodeId nodes = entries.nodes;
  Array<Cursor> cursors(slices * nodes);
  const auto for_batches = [&](bool counting, const auto& use) {
    context.run(slices, [&](std::size_t slice, int) {
      Cursor* const own = cursors.data() + slice * nodes;
      if (counting) std::fill_n(own, nodes, 0);
      Scratch scratch;
      const std::size_t end =
          slice + 1 == slices ? entries.batches : entries.first_batch(slice + 1, slices);
      for (std::size_t index = entries.first_batch(slice, slices); index < end; ++index) {
        context.check_cancelled();
        use(entries.batch(index, counting, scratch), own);
      }
    });
  };
  for_batches(true, [](const Batch& batch, Cursor* counts) {
    for (const NodeId row : batch.rows) ++counts[row];
  });

  const auto room = [leading = entries.leading](NodeId row) {
    return leading == nullptr ? 0 : leading->offsets[row + 1] - leading->offsets[row];
  };
  const auto length = [=, counts = cursors.data()](NodeId row) {
    EdgeId sum = room(row);
    for (std::size_t slice = 0; slice < slices; ++slice) sum += counts[slice * nodes + row];
    return sum;
  };
  const auto start_row = [=, counts = cursors.data()](NodeId row, EdgeId place) {
    place += room(row);
    for (std::size_t slice = 0; slice < slices; ++slice)
      place += std::exchange(counts[slice * nodes + row], static_cast<Cursor>(place));
  };
  Adjacency rows;
  rows.targets.resize(scan<EdgeId>(context, nodes, length, start_row));
  if (entries.weighted) rows.weights.resize(rows.targets.size());
  const auto place = entries.weighted ? place_batch<true, Cursor> : place_batch<false, Cursor>;
  for_batches(false, [&](const Batch& batch, Cursor* next) {
    place(batch, next, rows.targets.data(), rows.weights.data());
  });

  // The last slice's cursors have come to the ends of the rows.
  const auto offset = [ends = cursors.data() + (slices - 1) * nodes](std::size_t row) {
    return row == 0 ? 0 : ends[row - 1];
  };
  if (entries.leading != nullptr) copy_rows(*entries.leading, rows, offset, context);
  entries.release();
  rows.offsets = tabulate<EdgeId>(context, nodes + std::size_t{1}, offset);
  return rows;
}

Adjacency scatter(const Entries& entries, const Context& context) {
  constexpr EdgeId kEntriesWorthASlice = 32768;
  // The cursors of more slices than this would take over two bytes an entry.
  const EdgeId affordable = std::max<EdgeId>(2, entries.count / 2 / (entries.nodes + EdgeId{1}));
  const auto slices = std::min<EdgeId>(
      {affordable, entries.count / kEntriesWorthASlice + 1, EdgeId(context.threads())});
  if (2 * entries.count <= std::numeric_limits<std::uint32_t>::max())
    return scatter_with<std::uint32_t>(entries, slices, context);
  return scatter_with<EdgeId>(entries, slices, context);
}

Adjacency rows_of(NodeId nodes, Records records, bool lower, const Context& context) {
  const auto batch = [&](std::size_t index, bool /*counting*/, Scratch& scratch) {
    const RecordBlock& block = records[index];
    scratch.rows.resize(block.size());
    scratch.targets.resize(block.size());
    vectorized(context, [ends = std::span(block.ends), rows = scratch.rows.data(),
                         targets = scratch.targets.data(), lower] {
      const NodeId mask = lower ? ~NodeId{0} : 0;
      for (std::size_t i = 0; i < ends.size() / 2; ++i) {
        const NodeId source = ends[2 * i];
        const NodeId target = ends[2 * i + 1];
        const NodeId row = std::max(source, target & mask);
        rows[i] = row;
        targets[i] = source ^ target ^ row;
      }
    });
    return Batch{scratch.rows, scratch.targets.data(), block.weights.data()};
  };
  const auto first_batch = [&](std::size_t i, std::size_t n) { return records.size() * i / n; };
  const auto has_weights = [](const RecordBlock& block) { return !block.weights.empty(); };
  return scatter(
      {nodes, count_records(records), std::any_of(records.begin(), records.end(), has_weights),
       records.size(), batch, first_batch, nullptr, [&] { records.clear(); }},
      context);
}

Adjacency add_transpose(const Adjacency& rows, FunctionRef<void()> release,
                        const Context& context) {
  const NodeId nodes = rows.nodes();
  const std::size_t grain = row_grain(rows);
  const EdgeId* const offsets = rows.offsets.data();
  const auto batch = [&](std::size_t index, bool counting, Scratch& scratch) {
    const std::size_t first = index * grain;
    const std::size_t last = std::min<std::size_t>(first + grain, nodes);
    if (!counting) list_owners(rows, first, last, scratch.targets, context);
    return Batch{{rows.targets.data() + offsets[first], rows.targets.data() + offsets[last]},
                 scratch.targets.data(),
                 rows.weighted() ? rows.weights.data() + offsets[first] : nullptr};
  };
  const auto first_batch = [&](std::size_t i, std::size_t n) {
    return (std::lower_bound(offsets, offsets + nodes, rows.entries() * i / n) - offsets) / grain;
  };
  return scatter({nodes, rows.entries(), rows.weighted(), chunk_count(nodes, grain), batch,
                  first_batch, &rows, release},
                 context);
}

}  // namespace

std::size_t row_grain(const Adjacency& rows) {
  return kLightGrain / (rows.entries() / rows.offsets.size() + 1) + 1;
}

void list_owners(const Adjacency& rows, std::size_t first, std::size_t last, Array<NodeId>& owners,
                 const Context& context) {
  // Each row is filled in whole runs, and the next row overwrites the excess.
  constexpr std::size_t kRun = 32;
  const EdgeId* const offsets = rows.offsets.data();
  owners.resize(offsets[last] - offsets[first] + kRun);
  vectorized(context, [=, next = owners.data()] {
    for (std::size_t u = first; u < last; ++u) {
      const EdgeId end = offsets[u + 1] - offsets[first];
      EdgeId place = offsets[u] - offsets[first];
      do {
        for (std::size_t i = 0; i < kRun; ++i) next[place + i] = static_cast<NodeId>(u);
      } while ((place += kRun) < end);
    }
  });
  owners.resize(owners.size() - kRun);
}

Adjacency rows_by_source(NodeId nodes, Records records, const Context& context) {
  return rows_of(nodes, std::move(records), false, context);
}

Adjacency lower_triangle(NodeId nodes, Records records, const Context& context) {
  return rows_of(nodes, std::move(records), true, context);
}

Adjacency with_transpose(const Adjacency& rows, const Context& context) {
  const auto keep = [] {};
  return add_transpose(rows, keep, context);
}

Adjacency with_transpose(Adjacency&& rows, const Context& context) {
  const auto release = [&] { rows = {}; };
  return add_transpose(rows, release, context);
}

}  // namespace cutset
