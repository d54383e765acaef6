#include "mincut/order.hpp"

#include <bit>

#include "base/parallel.hpp"
#include "base/random.hpp"
#include "graph/view.hpp"

namespace cutset::cuts {
namespace {

constexpr std::uint32_t kLast = UINT32_MAX;
/// A key is the level, above the leading zeros of the number of neighbours.
constexpr int kLevelShift = 5;
constexpr std::uint32_t kDeepestLevel = (kLast >> kLevelShift) - 1;
/// A level with more than one in this many nodes is wide: the next is found from the other end.
constexpr NodeId kWideLevel = 40;
constexpr std::size_t kPrefetchDistance = 8;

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

// Each node of a narrow level marks its neighbours.
Array<NodeId> spread_from(const Array<NodeId>& level, std::uint32_t key, const View<false>& view,
                          Array<std::uint32_t>& keys) {
  Array<NodeId> next;
  next.reserve(2 * level.size());
  for (std::size_t i = 0; i < level.size(); ++i) {
    if (i + kPrefetchDistance < level.size()) view.prefetch_row(level[i + kPrefetchDistance]);
    for (const auto neighbor : view.neighbors(level[i])) {
      if (keys[neighbor.node] != kLast) continue;
      keys[neighbor.node] = key;
      view.prefetch_offset(neighbor.node);
      next.push_back(neighbor.node);
    }
  }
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

}  // namespace

Order outward_order(const Adjacency& graph, const Context& context) {
  const View<false> view(graph);
  auto keys = tabulate<std::uint32_t>(context, view.nodes(), [](NodeId) { return kLast; });
  Array<NodeId> level{largest_hub(view, context)};
  keys[level[0]] = 0;
  std::uint32_t depth = 0;
  for (NodeId reached = 1; reached < view.nodes(); reached += level.size()) {
    depth = std::min(depth + 1, kDeepestLevel);
    level = level.size() > view.nodes() / kWideLevel ? gather_next(depth, view, keys, context)
                                                     : spread_from(level, depth, view, keys);
  }
  for_each_index(context, view.nodes(), [&](NodeId u) {
    if (keys[u] > 0) keys[u] = keys[u] << kLevelShift | std::countl_zero(view.neighbor_count(u));
  });
  return {std::move(keys)};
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
  return select_indices(context, graph.nodes(),
                        [&](NodeId u) { return !order.is_root(u) && order.keys[u] != kLast; });
}

}  // namespace cutset::cuts
