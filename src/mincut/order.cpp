#include "mincut/order.hpp"

#include <bit>

#include "base/least.hpp"
#include "base/random.hpp"
#include "graph/grouping.hpp"
#include "mincut/tuning.hpp"

namespace cutset::cuts {
namespace {

constexpr std::uint32_t kLast = BreadthFirst::kUnreached;
/// A key is the depth, above the leading zeros of the number of neighbours.
constexpr int kDepthShift = 5;
constexpr std::uint32_t kDeepest = (kLast >> kDepthShift) - 1;

// Meshes often come numbered so that nearly every node has an earlier neighbour.
bool is_numbered_locally(const View<false>& view, const Context& context) {
  const auto excess = [&](NodeId u) {
    const bool is_minimum = view.target(view.begin(u)) > u;
    return kTuning.rare_minima * is_minimum - 1.0 / (view.neighbor_count(u) + 1);
  };
  return sum_over<double>(context, view.nodes(), excess) < 0;
}

// Each node not yet reached looks for a neighbour that is, and stops at the first.
void gather(BreadthFirst& search, const View<false>& view, const Context& context) {
  const auto is_next = [&](NodeId u) {
    if (search.depths[u] != kLast) return false;
    for (const auto neighbor : view.neighbors(u))
      if (search.depths[neighbor.node] != kLast) return true;
    return false;
  };
  const auto found = tabulate<std::uint8_t>(context, view.nodes(), is_next, kNodeGrain);
  search.frontier = select_indices(context, view.nodes(), [&](NodeId u) { return found[u]; });
  ++search.depth;
  search.entries = sum_over<EdgeId>(context, search.frontier.size(), [&](std::size_t i) {
    search.depths[search.frontier[i]] = search.depth;
    return view.neighbor_count(search.frontier[i]);
  });
}

Order outward_from_hub(const View<false>& view, const Context& context) {
  const auto strangers = [&](NodeId u) { return view.nodes() - view.neighbor_count(u); };
  BreadthFirst search(view, least_over(context, view.nodes(), strangers).second, context);
  for (EdgeId ahead = view.entries(); (ahead -= search.entries) > 0;) {
    if (search.entries * kTuning.wide_frontier > ahead + view.nodes()) {
      gather(search, view, context);
    } else {
      search.spread(view, context);
    }
  }
  for_each_index(context, view.nodes(), [&](NodeId u) {
    if (std::uint32_t& key = search.depths[u]; key > 0)
      key = std::min(key, kDeepest) << kDepthShift | std::countl_zero(view.neighbor_count(u));
  });
  return {std::move(search.depths)};
}

}  // namespace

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
  order.sloping = false;
  Random random(open.size());
  const auto place = [&](NodeId u) {
    order.keys[u] = std::min(order.keys[u], 1 + random.below(kLast - 1));
  };
  for (const NodeId u : open) {
    place(u);
    place(graph.targets[random.below(graph.entries())]);
  }

  // Sorting by the keys' lengths alone leaves neighbours in memory together.
  constexpr NodeId kLengths = std::bit_width(kLast) + 1;
  const auto lengths = tabulate<NodeId>(context, graph.nodes(), [&](NodeId u) {
    return order.keys[u] == kLast ? 0 : std::bit_width(order.keys[u]);
  });
  const Grouping sorted = group_by(lengths, kLengths, context);
  return {sorted.members.begin() + sorted.offsets[1], sorted.members.end()};
}

}  // namespace cutset::cuts
