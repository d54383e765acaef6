#include "graph/rows.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "graph/view.hpp"

namespace cutset {
namespace {

// A stable counting sort into rows. The entries are cut into slices, one a thread, and each slice
// has its own cursor for every row, so nothing is shared. walk(slice, slices, emit) calls
// emit(row, target, weight); room(row) places are left free at the start of each row.
template <class Cursor, class Room, class Walk>
Adjacency scatter_with(NodeId nodes, std::size_t slices, bool weighted, const Room& room,
                       const Walk& walk, const Context& context) {
  Array<Cursor> cursors(slices * nodes);
  context.run(slices, [&](std::size_t slice, int) {
    Cursor* const counts = cursors.data() + slice * nodes;
    std::fill_n(counts, nodes, 0);
    walk(slice, slices, [counts](NodeId row, NodeId, double) { ++counts[row]; });
  });

  Adjacency rows;
  rows.offsets.resize(nodes + std::size_t{1});
  const auto length = [&](NodeId row) {
    EdgeId sum = room(row);
    for (std::size_t slice = 0; slice < slices; ++slice) sum += cursors[slice * nodes + row];
    return sum;
  };
  rows.offsets[nodes] = scan<EdgeId>(context, nodes, length, [&](NodeId row, EdgeId place) {
    rows.offsets[row] = place;
    place += room(row);
    for (std::size_t slice = 0; slice < slices; ++slice)
      place += std::exchange(cursors[slice * nodes + row], static_cast<Cursor>(place));
  });

  rows.targets.resize(rows.offsets[nodes]);
  if (weighted) rows.weights.resize(rows.offsets[nodes]);
  context.run(slices, [&](std::size_t slice, int) {
    Cursor* const next = cursors.data() + slice * nodes;
    NodeId* const targets = rows.targets.data();
    double* const weights = rows.weights.data();
    if (!weighted)
      return walk(slice, slices, [=](NodeId row, NodeId v, double) { targets[next[row]++] = v; });
    walk(slice, slices, [=](NodeId row, NodeId v, double weight) {
      const Cursor place = next[row]++;
      targets[place] = v;
      weights[place] = weight;
    });
  });
  return rows;
}

template <class Room, class Walk>
Adjacency scatter(NodeId nodes, EdgeId entries, bool weighted, const Room& room, const Walk& walk,
                  const Context& context) {
  constexpr EdgeId kEntriesWorthASlice = 32768;
  // The cursors of more slices than this would take over two bytes an entry.
  const EdgeId affordable = std::max<EdgeId>(2, entries / 2 / (nodes + EdgeId{1}));
  const auto slices =
      std::min<EdgeId>({affordable, entries / kEntriesWorthASlice + 1, EdgeId(context.threads())});
  if (2 * entries <= std::numeric_limits<std::uint32_t>::max())
    return scatter_with<std::uint32_t>(nodes, slices, weighted, room, walk, context);
  return scatter_with<EdgeId>(nodes, slices, weighted, room, walk, context);
}

template <bool kLower>
Adjacency rows_of(NodeId nodes, const Records& records, const Context& context) {
  const auto walk = [&](std::size_t slice, std::size_t slices, const auto& emit) {
    const std::size_t end = records.size() * (slice + 1) / slices;
    for (std::size_t index = records.size() * slice / slices; index < end; ++index) {
      context.check_cancelled();
      const RecordBlock& block = records[index];
      for (std::size_t i = 0; i < block.size(); ++i) {
        const NodeId row = kLower ? std::max(block.source(i), block.target(i)) : block.source(i);
        emit(row, block.source(i) ^ block.target(i) ^ row, block.weight(i));
      }
    }
  };
  const bool weighted = std::any_of(records.begin(), records.end(), [](const RecordBlock& block) {
    return !block.weights.empty();
  });
  const auto no_room = [](NodeId) { return 0; };
  return scatter(nodes, count_records(records), weighted, no_room, walk, context);
}

}  // namespace

// The records are moved into a temporary, so that they are freed on return and not later.
Adjacency rows_by_source(NodeId nodes, Records records, const Context& context) {
  return rows_of<false>(nodes, Records(std::move(records)), context);
}

Adjacency lower_triangle(NodeId nodes, Records records, const Context& context) {
  return rows_of<true>(nodes, Records(std::move(records)), context);
}

Adjacency with_transpose(const Adjacency& rows, const Context& context) {
  return with_view(rows, [&](const auto& view) {
    const auto first_row = [&](std::size_t slice, std::size_t slices) {
      const EdgeId entry = rows.entries() * slice / slices;
      return static_cast<NodeId>(std::lower_bound(rows.offsets.begin(), rows.offsets.end(), entry) -
                                 rows.offsets.begin());
    };
    const auto walk = [&](std::size_t slice, std::size_t slices, const auto& emit) {
      const NodeId end = first_row(slice + 1, slices);
      for (NodeId u = first_row(slice, slices); u < end; ++u) {
        if (u % kNodeGrain == 0) context.check_cancelled();
        for (const auto [v, weight] : view.neighbors(u)) emit(v, u, weight);
      }
    };
    const auto room = [&](NodeId u) { return view.neighbor_count(u); };
    Adjacency both = scatter(rows.nodes(), rows.entries(), rows.weighted(), room, walk, context);
    const auto copy_row = [&](NodeId u) {
      std::copy_n(rows.targets.data() + view.begin(u), room(u),
                  both.targets.data() + both.offsets[u]);
      if (rows.weighted())
        std::copy_n(rows.weights.data() + view.begin(u), room(u),
                    both.weights.data() + both.offsets[u]);
    };
    for_each_index(context, rows.nodes(), copy_row, kNodeGrain);
    return both;
  });
}

}  // namespace cutset
