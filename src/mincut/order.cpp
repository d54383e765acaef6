#include "mincut/order.hpp"

#include <atomic>
#include <bit>

#include "base/parallel.hpp"
#include "base/random.hpp"
#include "graph/grouping.hpp"
#include "graph/view.hpp"

namespace cutset::cuts {
namespace {

constexpr std::uint32_t kLast = UINT32_MAX;
/// A key is the level, above the leading zeros of the number of neighbours.
constexpr int kLevelShift = 5;
constexpr std::uint32_t kDeepestLevel = (kLast >> kLevelShift) - 1;
/// A level is wide if its nodes have more than one in this many of the edges that lie ahead.
constexpr EdgeId kWideLevel = 6;
/// How many times rarer than by chance local minima are in a numbering that follows the edges.
constexpr double kRareMinima = 4;
constexpr std::size_t kPrefetchDistance = 8;
constexpr std::size_t kLevelGrain = 512;

NodeId largest_hub(const View<false>& view, const Context& context) {
  const auto larger = [&](NodeId a, NodeId b) {
    return view.neighbor_count(b) > view.neighbor_count(a) ? b : a;
  };
  const auto largest_of = [&](const Chunk& chunk) {
    NodeId hub = chunk.begin;
    for (NodeId u = chunk.begin; u < chunk.end; ++u) hub = larger(hub, u);
    return hub;
  };
  return reduce_chunks(context, view.nodes(), kLightGrain, NodeId{0}, largest_of, larger);
}

// Meshes often come numbered so that nearly every node has an earlier neighbour.
bool is_numbered_locally(const View<false>& view, const Context& context) {
  const auto excess = [&](NodeId u) {
    const bool is_minimum = view.target(view.begin(u)) > u;
    return kRareMinima * is_minimum - 1.0 / (view.neighbor_count(u) + 1);
  };
  return sum_over<double>(context, view.nodes(), excess) < 0;
}

// Each node of a narrow level marks its neighbours. Only the order of the result depends on
// threads.
Array<NodeId> spread_from(const Array<NodeId>& level, EdgeId entries, std::uint32_t key,
                          const View<false> view, std::uint32_t* keys, const Context& context) {
  Array<NodeId> next(entries);
  std::atomic<std::size_t> listed = 0;
  for_chunks(context, level.size(), kLevelGrain, [&](const Chunk& chunk) {
    std::size_t room = 0;
    for (std::size_t i = chunk.begin; i < chunk.end; ++i) room += view.neighbor_count(level[i]);
    Array<NodeId> met(room);
    std::size_t count = 0;
    for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
      if (i + kPrefetchDistance < chunk.end) view.prefetch_row(level[i + kPrefetchDistance]);
      for (const auto neighbor : view.neighbors(level[i])) {
        met[count] = neighbor.node;
        count += std::atomic_ref(keys[neighbor.node]).load(std::memory_order_relaxed) == kLast;
      }
    }
    std::size_t won = 0;
    for (const NodeId v : std::span(met.data(), count)) {
      met[won] = v;
      won += std::atomic_ref(keys[v]).exchange(key, std::memory_order_relaxed) == kLast;
    }
    std::copy_n(met.begin(), won, next.begin() + listed.fetch_add(won));
  });
  next.resize(listed);
  return next;
}

// Each node not yet reached looks for a neighbour that is, and stops at the first.
Array<NodeId> gather_next(std::uint32_t key, const View<false>& view, Array<std::uint32_t>& keys,
                          const Context& context) {
  const auto is_next = [&](NodeId u) {
    if (keys[u] != kLast) return false;
    for (const auto neighbor : view.neighbors(u))
      if (keys[neighbor.node] != kLast) return true;
    return false;
  };
  const auto found = tabulate<std::uint8_t>(context, view.nodes(), is_next, kNodeGrain);
  Array<NodeId> next = select_indices(context, view.nodes(), [&](NodeId u) { return found[u]; });
  for_each_index(context, next.size(), [&](std::size_t i) { keys[next[i]] = key; });
  return next;
}

Order outward_from_hub(const View<false>& view, const Context& context) {
  auto keys = tabulate<std::uint32_t>(context, view.nodes(), [](NodeId) { return kLast; });
  Array<NodeId> level{largest_hub(view, context)};
  keys[level[0]] = 0;
  std::uint32_t depth = 0;
  for (EdgeId ahead = view.entries();;) {
    const auto entries = sum_over<EdgeId>(
        context, level.size(), [&](std::size_t i) { return view.neighbor_count(level[i]); });
    if ((ahead -= entries) == 0) break;
    depth = std::min(depth + 1, kDeepestLevel);
    level = entries * kWideLevel > ahead + view.nodes()
                ? gather_next(depth, view, keys, context)
                : spread_from(level, entries, depth, view, keys.data(), context);
  }
  for_each_index(context, view.nodes(), [&](NodeId u) {
    if (keys[u] > 0) keys[u] = keys[u] << kLevelShift | std::countl_zero(view.neighbor_count(u));
  });
  return {std::move(keys)};
}

}  // namespace

void Order::find_first_neighbors(const Adjacency& graph, const Context& context) {
  const View<false> view(graph);
  const auto first_neighbor = [&](NodeId u) {
    std::uint64_t first = UINT64_MAX;
    for (const auto neighbor : view.neighbors(u)) first = std::min(first, rank(neighbor.node));
    return first;
  };
  first_neighbors = tabulate<std::uint64_t>(context, view.nodes(), first_neighbor, kNodeGrain);
}

Order outward_order(const Adjacency& graph, const Context& context) {
  const View<false> view(graph);
  if (!is_numbered_locally(view, context)) return outward_from_hub(view, context);
  return {tabulate<std::uint32_t>(context, view.nodes(), [](NodeId u) { return u; })};
}

Array<NodeId> scatter(Order& order, std::span<const NodeId> open, const Adjacency& graph,
                      const Context& context) {
  std::uint64_t first = UINT64_MAX;
  for (const NodeId u : open) first = std::min(first, order.rank(u));
  for_each_index(context, graph.nodes(),
                 [&](NodeId u) { order.keys[u] = order.rank(u) < first ? 0 : kLast; });
  Random random(open.size());
  const auto place = [&](NodeId u) {
    order.keys[u] = std::min(order.keys[u], 1 + random.below(kLast - 1));
  };
  for (const NodeId u : open) {
    place(u);
    place(graph.targets[random.below(graph.entries())]);
  }
  order.find_first_neighbors(graph, context);

  // Sorting by the keys' lengths alone leaves neighbours in memory together.
  constexpr NodeId kLengths = std::bit_width(kLast) + 1;
  const auto lengths = tabulate<NodeId>(context, graph.nodes(), [&](NodeId u) {
    return order.keys[u] == kLast ? 0 : std::bit_width(order.keys[u]);
  });
  const Grouping sorted = group_by(lengths, kLengths, context);
  return {sorted.members.begin() + sorted.offsets[1], sorted.members.end()};
}

}  // namespace cutset::cuts
