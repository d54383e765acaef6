#include "mincut/adjacency_scan.hpp"

#include "graph/view.hpp"

namespace cutset::cuts {
namespace {

template <class View>
double weight_around(const View& view, std::span<const NodeId> side) {
  Array<std::uint8_t> inside(view.nodes(), 0);
  for (const NodeId u : side) inside[u] = 1;
  double total = 0;
  for (const NodeId u : side)
    for (const auto [v, weight] : view.neighbors(u)) total += weight * (1 - inside[v]);
  return total;
}

// A node's tie to the visited ones, just after an edge adds to it, is a lower bound on every cut
// between that edge's ends. Ties need no ordering beyond the bound.
template <class View>
Scan scan_with(const View& view, double bound, const Context& context) {
  constexpr double kVisited = -1;
  Array<double> ties(view.nodes(), 0);
  Array<NodeId> visited;
  UnionFind groups(view.nodes(), context);
  struct Candidate {
    double tie;
    NodeId node;
    bool operator<(const Candidate& other) const { return tie < other.tie; }
  };
  // Outdated ties stay in the heap until they may be most of it.
  std::vector<Candidate> heap{{0, 0}};
  std::size_t current = 0;
  const auto outdated = [&](Candidate one) { return one.tie != std::min(ties[one.node], bound); };
  double crossing = 0;
  double lightest = Cut().weight;
  std::size_t lightest_size = 1;
  while (visited.size() + 1 < view.nodes()) {
    if (visited.size() % kNodeGrain == 0) context.check_cancelled();
    if (heap.size() > 2 * current) {
      std::erase_if(heap, outdated);
      std::make_heap(heap.begin(), heap.end());
      current = heap.size();
    }
    for (; outdated(heap.front()); heap.pop_back()) std::pop_heap(heap.begin(), heap.end());
    const NodeId u = visited.emplace_back(heap.front().node);
    crossing -= std::exchange(ties[u], kVisited);
    for (const auto [v, weight] : view.neighbors(u)) {
      if (ties[v] == kVisited) continue;
      crossing += weight;
      if (ties[v] < bound) {
        heap.emplace_back(std::min(ties[v] + weight, bound), v);
        std::push_heap(heap.begin(), heap.end());
      }
      ties[v] += weight;
      if (ties[v] >= bound) groups.join(u, v);
    }
    if (crossing >= lightest) continue;
    lightest = crossing;
    lightest_size = visited.size();
  }
  // The running sum only picks the cut: it may have lost light edges to rounding.
  visited.resize(lightest_size);
  const double weight = weight_around(view, visited);
  return {{weight, std::move(visited)}, groups.sets(context)};
}

}  // namespace

Scan scan_by_adjacency(const Adjacency& graph, double bound, const Context& context) {
  return with_view(graph, [&](const auto& view) { return scan_with(view, bound, context); });
}

}  // namespace cutset::cuts
