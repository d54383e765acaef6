#include "spectral/slices.hpp"

#include <array>

#include "base/parallel.hpp"
#include "graph/view.hpp"

namespace cutset {
namespace {

struct Row {
  NodeId node;
  NodeId length;
};

// Most rows are short, and a counting sort places those.
void sort_longest_first(std::span<Row> rows) {
  constexpr NodeId kLong = 255;
  const auto bucket = [&](Row row) { return kLong - std::min(row.length, kLong); };
  const Array<Row> unsorted(rows.begin(), rows.end());
  std::array<NodeId, kLong + 2> next{};
  for (const Row row : unsorted) ++next[bucket(row) + 1];
  for (NodeId i = 1; i <= kLong; ++i) next[i] += next[i - 1];
  for (const Row row : unsorted) rows[next[bucket(row)]++] = row;
  std::ranges::stable_sort(rows.first(next[0]), std::greater(), &Row::length);
}

// Where each window starts among the rows. All have about the same work: enough to outweigh the
// start of a task, and little enough that a coarse level, too, has some for every core.
Array<NodeId> cut_into_windows(const Array<Row>& rows, EdgeId entries,
                               std::span<const NodeId> run_starts, const Context& context) {
  constexpr EdgeId kWindows = 512;
  constexpr EdgeId kLeastWork = 3000;
  constexpr EdgeId kMostWork = 24000;  // Sorting more rows would part neighbours in memory.
  constexpr EdgeId kRowWork = 6;       // What a row costs beside its entries.
  const EdgeId total = entries + kRowWork * rows.size();
  const EdgeId count = total / std::clamp(total / kWindows, kLeastWork, kMostWork) + 1;
  const EdgeId each = chunk_count(total, count);
  Array<NodeId> starts(count + 1, rows.size());
  starts[0] = 0;
  const auto work_of = [&](std::size_t i) { return rows[i].length + kRowWork; };
  scan<EdgeId>(context, rows.size(), work_of, [&](std::size_t i, EdgeId before) {
    for (EdgeId window = before / each + 1; window * each <= before + work_of(i); ++window)
      starts[window] = run_starts.empty() ? i + 1 : *std::ranges::upper_bound(run_starts, i);
  });
  return starts;
}

// Calls visit(rows of a slice, its length, whether it is a hub's) for a window's sorted rows.
template <class Visit>
void cut_into_slices(std::span<const Row> rows, const Visit& visit) {
  constexpr NodeId kLeastHubExcess = 24;
  constexpr NodeId kLongestSum = 768;  // In single precision, a longer one rounds too much.
  while (!rows.empty()) {
    const NodeId longest = rows[0].length;
    const NodeId typical = rows.size() > kSliceRows / 2 ? rows[kSliceRows / 2].length : 0;
    const bool hub = longest > std::min(typical + typical / 2 + kLeastHubExcess, kLongestSum);
    const std::size_t count = hub ? 1 : std::min<std::size_t>(kSliceRows, rows.size());
    visit(rows.first(count), hub ? (longest + kSliceRows - 1) / kSliceRows : longest, hub);
    rows = rows.subspan(count);
  }
}

// Fills each entry with of_edge(edge), or with of_padding(row whose value it is compared with).
template <class T, class OfEdge, class OfPadding>
Array<T> fill_entries(const Adjacency& graph, const SliceLayout& layout, const Context& context,
                      const OfEdge& of_edge, const OfPadding& of_padding) {
  constexpr NodeId kAhead = 2 * kSliceRows;
  const View<false> view(graph);
  const Slice& last = layout.slices.back();
  Array<T> entries(last.start + EdgeId{last.length} * kSliceRows);
  context.run(layout.windows(), [&](std::size_t window, int) {
    const NodeId end_row = layout.window_starts[window + 1] * kSliceRows;
    const auto node_at = [&](NodeId row) { return row < end_row ? layout.node_of[row] : kNoNode; };
    for (NodeId row = layout.window_starts[window] * kSliceRows; row < end_row; ++row) {
      if (const NodeId u = node_at(row + 2 * kAhead); u != kNoNode) view.prefetch_offset(u);
      if (const NodeId u = node_at(row + kAhead); u != kNoNode) view.prefetch_row(u);
      const Slice& slice = layout.slices[row / kSliceRows];
      const NodeId u = layout.node_of[row];
      if (slice.hub && u == kNoNode) continue;
      const EdgeId step = slice.hub ? 1 : kSliceRows;
      T* const to = entries.data() + slice.start;
      EdgeId at = row % kSliceRows;
      if (u != kNoNode)
        for (EdgeId edge = view.begin(u), end = view.end(u); edge < end; ++edge, at += step)
          to[at] = of_edge(edge);
      for (; at < EdgeId{slice.length} * kSliceRows; at += step) to[at] = of_padding(row);
    }
  });
  return entries;
}

}  // namespace

SliceLayout::SliceLayout(const Adjacency& graph, const NodeOrder& order, const Context& context) {
  const View<false> view(graph);
  const NodeId nodes = graph.nodes();
  Array<Row> sorted = tabulate<Row>(context, nodes, [&](NodeId i) {
    const NodeId u = order.nodes.empty() ? i : order.nodes[i];
    return Row{u, view.neighbor_count(u)};
  });
  const Array<NodeId> places = cut_into_windows(sorted, graph.entries(), order.starts, context);
  const std::size_t count = places.size() - 1;
  const auto rows_of = [&](std::size_t window) {
    return std::span(sorted.data() + places[window], sorted.data() + places[window + 1]);
  };

  window_starts.assign(count + 1, 0);
  Array<EdgeId> entry_starts(count + 1, 0);
  context.run(count, [&](std::size_t window, int) {
    sort_longest_first(rows_of(window));
    NodeId made = 0;
    EdgeId entries = 0;
    cut_into_slices(rows_of(window), [&](std::span<const Row>, NodeId length, bool) {
      ++made;
      entries += EdgeId{length} * kSliceRows;
    });
    window_starts[window] = made;
    entry_starts[window] = entries;
  });
  counts_to_offsets(context, window_starts);
  counts_to_offsets(context, entry_starts);

  const NodeId used = window_starts.back();
  constexpr NodeId kSliceMultiple = kRowMultiple / kSliceRows;
  // Filler slices go to the last window that has nodes.
  std::replace(window_starts.begin(), window_starts.end(), used,
               static_cast<NodeId>(chunk_count(used, kSliceMultiple) * kSliceMultiple));
  slices.resize(window_starts.back());
  std::fill(slices.begin() + used, slices.end(), Slice{entry_starts.back(), 0, false});
  node_of.resize(slices.size() * kSliceRows);
  row_of.resize(nodes);
  context.run(count, [&](std::size_t window, int) {
    NodeId slice = window_starts[window];
    EdgeId start = entry_starts[window];
    std::fill(node_of.begin() + slice * kSliceRows,
              node_of.begin() + window_starts[window + 1] * kSliceRows, kNoNode);
    cut_into_slices(rows_of(window), [&](std::span<const Row> rows, NodeId length, bool hub) {
      for (NodeId i = 0, row = slice * kSliceRows; i < rows.size(); ++i, ++row) {
        node_of[row] = rows[i].node;
        row_of[rows[i].node] = row;
      }
      slices[slice++] = {start, length, hub};
      start += EdgeId{length} * kSliceRows;
    });
  });
  targets = fill_entries<NodeId>(
      graph, *this, context,
      [row = row_of.data(), target = graph.targets.data()](EdgeId edge) {
        return row[target[edge]];
      },
      [](NodeId row) { return row; });
}

template <class Real>
Array<Real> sliced_weights(const Adjacency& graph, const SliceLayout& layout, double scale,
                           const Context& context) {
  return fill_entries<Real>(
      graph, layout, context,
      [scale, weight = graph.weights.data()](EdgeId edge) { return weight[edge] * scale; },
      [](NodeId) { return 0; });
}

template Array<float> sliced_weights(const Adjacency&, const SliceLayout&, double, const Context&);
template Array<double> sliced_weights(const Adjacency&, const SliceLayout&, double, const Context&);

}  // namespace cutset
