#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <vector>

#include "base/context.hpp"
#include "cutset/graph.hpp"

namespace cutset {

/// Maximum flows by Boykov and Kolmogorov's two search trees. The trees outlive a solve, so pinning
/// further nodes to a terminal costs only the further flow.
class FlowNetwork {
 public:
  /// Side 0 is the source's and side 1 the sink's.
  static constexpr int kFree = 2;

  struct Edge {
    NodeId first;
    NodeId second;
    double capacity;
  };
  struct Arc {
    NodeId head;
    std::uint32_t reverse;
    double residual;
  };

  /// A node's supply is the capacity of its arc from the source or, if negative, to the sink.
  void assign(std::span<const Edge> edges, std::span<const double> supplies);
  /// Ties u to a terminal without limit.
  void pin(NodeId u, int side);
  /// Returns false, leaving the network unusable, as soon as the flow is over `bound`.
  bool solve(double bound, const Context& context);

  /// After a solve: the terminal that u is connected to by arcs with room, or kFree.
  [[nodiscard]] int side(NodeId u) const { return nodes_[u].side; }
  [[nodiscard]] bool pinned(NodeId u) const;
  [[nodiscard]] std::span<const Arc> arcs(NodeId u) const {
    return {arcs_.data() + first_arc_[u], arcs_.data() + first_arc_[u + 1]};
  }
  [[nodiscard]] double capacity(const Arc& arc) const {
    return (arc.residual + arcs_[arc.reverse].residual) / 2;
  }

 private:
  static constexpr std::uint32_t kTerminal = UINT32_MAX;
  static constexpr std::uint32_t kOrphan = UINT32_MAX - 1;

  struct Node {
    double supply;
    std::uint32_t parent;  // The arc towards the root.
    std::uint32_t stamp;   // When `depth` was last known to be right.
    std::uint32_t depth;
    std::uint8_t side;
    bool active;
  };

  // Of an arc from a node to its would-be child, the direction that flow takes in `side`'s tree.
  [[nodiscard]] std::uint32_t along(std::uint32_t arc, int side) const {
    return side == 0 ? arc : arcs_[arc].reverse;
  }
  void activate(NodeId u);
  std::uint32_t grow(NodeId u);
  void augment(std::uint32_t bridge);
  void push(std::uint32_t arc, double amount);
  void orphan(NodeId u);
  void adopt(NodeId u);
  void release(NodeId u);
  std::uint32_t depth_of(NodeId u);

  std::vector<Node> nodes_;
  std::vector<std::uint32_t> first_arc_;
  std::vector<Arc> arcs_;
  std::deque<NodeId> active_;
  std::vector<NodeId> orphans_;
  std::uint32_t clock_ = 0;
  double flow_ = 0;
};

}  // namespace cutset
