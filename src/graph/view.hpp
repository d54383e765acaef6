#pragma once

// Kernels are templates over a View, compiled once for unit weights and once for stored ones:
//
//   with_view(adjacency, [&](const auto& view) {
//     for (const auto [v, weight] : view.neighbors(u)) ...
//   });

#include <cstdint>
#include <initializer_list>
#include <limits>
#include <type_traits>

#include "cutset/graph.hpp"

namespace cutset {

constexpr NodeId kNoNode = std::numeric_limits<NodeId>::max();

template <bool Weighted>
class View {
 public:
  static constexpr bool kWeighted = Weighted;
  /// Wide enough for the sum of one row.
  using Weight = std::conditional_t<Weighted, double, std::uint32_t>;

  struct Neighbor {
    NodeId node;
    Weight weight;
  };

  struct Cursor {
    const NodeId* targets;
    const double* weights;
    EdgeId edge;

    Neighbor operator*() const { return {targets[edge], weight_at(weights, edge)}; }
    void operator++() { ++edge; }
    bool operator!=(EdgeId end) const { return edge != end; }
  };

  struct Row {
    Cursor first;
    EdgeId last;

    [[nodiscard]] Cursor begin() const { return first; }
    [[nodiscard]] EdgeId end() const { return last; }
  };

  explicit View(const Adjacency& adjacency)
      : offsets_(adjacency.offsets.data()),
        targets_(adjacency.targets.data()),
        weights_(adjacency.weights.data()),
        nodes_(adjacency.nodes()) {}

  [[nodiscard]] NodeId nodes() const { return nodes_; }
  [[nodiscard]] EdgeId entries() const { return offsets_[nodes_]; }
  [[nodiscard]] EdgeId begin(NodeId u) const { return offsets_[u]; }
  [[nodiscard]] EdgeId end(NodeId u) const { return offsets_[u + 1]; }
  [[nodiscard]] NodeId target(EdgeId edge) const { return targets_[edge]; }
  [[nodiscard]] Weight weight(EdgeId edge) const { return weight_at(weights_, edge); }
  [[nodiscard]] const NodeId* targets() const { return targets_; }
  [[nodiscard]] const double* weights() const { return weights_; }
  [[nodiscard]] Row neighbors(NodeId u) const { return {{targets_, weights_, begin(u)}, end(u)}; }
  [[nodiscard]] NodeId neighbor_count(NodeId u) const {
    return static_cast<NodeId>(end(u) - begin(u));
  }

  /// The weight of u's edges, without its loop.
  [[nodiscard]] Weight degree(NodeId u) const {
    if constexpr (!Weighted) return neighbor_count(u);
    Weight sum = 0;
    for (EdgeId edge = begin(u); edge < end(u); ++edge) sum += weight(edge);
    return sum;
  }

  /// For walks that visit rows out of order.
  void prefetch_offset(NodeId u) const { __builtin_prefetch(offsets_ + u); }
  void prefetch_row(NodeId u) const {
    for (const EdgeId edge : {begin(u), end(u)}) {  // Even a short row often spans two lines.
      __builtin_prefetch(targets_ + edge);
      if constexpr (Weighted) __builtin_prefetch(weights_ + edge);
    }
  }

 private:
  static Weight weight_at([[maybe_unused]] const double* weights, [[maybe_unused]] EdgeId edge) {
    if constexpr (Weighted) return weights[edge];
    return 1;
  }

  const EdgeId* offsets_;
  const NodeId* targets_;
  const double* weights_;
  NodeId nodes_;
};

template <class Kernel>
auto with_view(const Adjacency& adjacency, const Kernel& kernel) {
  return adjacency.weighted() ? kernel(View<true>(adjacency)) : kernel(View<false>(adjacency));
}

}  // namespace cutset
