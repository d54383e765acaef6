#pragma once

#include <atomic>

#include "base/parallel.hpp"
#include "graph/view.hpp"

namespace cutset {

/// A breadth-first search in which the threads share each step. Only the order of the frontier
/// depends on them.
struct BreadthFirst {
  static constexpr std::uint32_t kUnreached = UINT32_MAX;

  template <class View>
  BreadthFirst(const View& view, NodeId start, const Context& context)
      : depths(tabulate<std::uint32_t>(context, view.nodes(),
                                       [=](NodeId u) { return u == start ? 0 : kUnreached; })),
        frontier{start},
        entries(view.neighbor_count(start)) {}

  /// Goes one step further, and returns the frontier that it leaves. for_exits(u, visit) calls
  /// visit(v) for each neighbour that may be entered from u.
  template <class View, class ForExits>
  Array<NodeId> spread(const View view, const ForExits& for_exits, const Context& context) {
    constexpr std::size_t kEntriesPerTask = 512;
    constexpr std::size_t kPrefetchDistance = 8;
    const auto depth_of = [all = depths.data()](NodeId u) { return std::atomic_ref(all[u]); };
    Array<NodeId> next(std::min<EdgeId>(entries, view.nodes()));
    std::atomic<std::size_t> listed = 0;
    std::atomic<EdgeId> next_entries = 0;
    ++depth;
    const std::size_t grain = frontier.size() * kEntriesPerTask / (entries + 1) + 1;
    for_chunks(context, frontier.size(), grain, [&](const Chunk& chunk) {
      std::size_t room = 0;
      for (std::size_t i = chunk.begin; i < chunk.end; ++i)
        room += view.neighbor_count(frontier[i]);
      Array<NodeId> met(room);
      std::size_t count = 0;
      for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
        if (i + kPrefetchDistance < chunk.end) view.prefetch_row(frontier[i + kPrefetchDistance]);
        for_exits(frontier[i], [&](NodeId v) {
          met[count] = v;
          count += depth_of(v).load(std::memory_order_relaxed) == kUnreached;
        });
      }
      std::size_t won = 0;
      for (const NodeId v : std::span(met.data(), count)) {
        met[won] = v;
        won += depth_of(v).exchange(depth, std::memory_order_relaxed) == kUnreached;
      }
      EdgeId ahead = 0;
      for (const NodeId v : std::span(met.data(), won)) ahead += view.neighbor_count(v);
      next_entries += ahead;
      std::copy_n(met.begin(), won, next.begin() + listed.fetch_add(won));
    });
    next.resize(listed);
    entries = next_entries;
    return std::exchange(frontier, std::move(next));
  }

  /// The same along all edges.
  void spread(const View<false> view, const Context& context) {
    const auto for_exits = [view](NodeId u, const auto& visit) {
      for (const auto neighbor : view.neighbors(u)) visit(neighbor.node);
    };
    spread(view, for_exits, context);
  }

  Array<std::uint32_t> depths;
  Array<NodeId> frontier;
  EdgeId entries;  ///< Of the frontier's rows.
  std::uint32_t depth = 0;
};

}  // namespace cutset
