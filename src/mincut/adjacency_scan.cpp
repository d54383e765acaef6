#include "mincut/adjacency_scan.hpp"

#include "graph/view.hpp"

namespace cutset::cuts {
namespace {

/// A binary heap of nodes by a key that only rises.
class NodeHeap {
 public:
  explicit NodeHeap(NodeId nodes) : places_(nodes, kNoNode) {}

  void raise(NodeId node, double key) {
    if (places_[node] == kNoNode) {
      places_[node] = items_.size();
      items_.push_back({key, node});
    }
    rise(places_[node], {key, node});
  }

  NodeId pop() {
    const NodeId top = items_.front().node;
    const Item last = items_.back();
    items_.pop_back();
    std::size_t hole = 0;
    for (std::size_t child = 1; child < items_.size(); child = 2 * hole + 1) {
      if (child + 1 < items_.size()) child += items_[child + 1].key > items_[child].key;
      if (items_[child].key <= last.key) break;
      put(std::exchange(hole, child), items_[child]);
    }
    if (!items_.empty()) put(hole, last);
    return top;
  }

 private:
  struct Item {
    double key;
    NodeId node;
  };

  void rise(std::size_t hole, Item item) {
    for (; hole > 0 && items_[(hole - 1) / 2].key < item.key; hole = (hole - 1) / 2)
      put(hole, items_[(hole - 1) / 2]);
    put(hole, item);
  }

  void put(std::size_t place, Item item) {
    items_[place] = item;
    places_[item.node] = place;
  }

  std::vector<Item> items_;
  Array<NodeId> places_;
};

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
  NodeHeap heap(view.nodes());
  heap.raise(0, 0);
  double crossing = 0;
  double lightest = Cut().weight;
  std::size_t lightest_size = 1;
  while (visited.size() + 1 < view.nodes()) {
    if (visited.size() % kNodeGrain == 0) context.check_cancelled();
    const NodeId u = visited.emplace_back(heap.pop());
    crossing -= std::exchange(ties[u], kVisited);
    for (const auto [v, weight] : view.neighbors(u)) {
      if (ties[v] == kVisited) continue;
      crossing += weight;
      if (ties[v] < bound) heap.raise(v, std::min(ties[v] + weight, bound));
      if ((ties[v] += weight) >= bound) groups.join(u, v);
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
