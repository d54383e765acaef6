#include "flow/flow_network.hpp"

#include <array>
#include <cmath>
#include <numeric>

namespace cutset {

void FlowNetwork::assign(std::span<const Edge> edges, std::span<const double> supplies) {
  first_arc_.assign(supplies.size() + 1, 0);
  for (const Edge& edge : edges) {
    ++first_arc_[edge.first];
    ++first_arc_[edge.second];
  }
  std::partial_sum(first_arc_.begin(), first_arc_.end(), first_arc_.begin());
  arcs_.resize(2 * edges.size());
  for (const Edge& edge : edges) {
    const std::uint32_t forth = --first_arc_[edge.first];
    const std::uint32_t back = --first_arc_[edge.second];
    arcs_[forth] = {edge.second, back, edge.capacity};
    arcs_[back] = {edge.first, forth, edge.capacity};
  }
  nodes_.resize(supplies.size());
  active_.clear();
  orphans_.clear();
  clock_ = 0;
  flow_ = 0;
  for (NodeId u = 0; u < nodes_.size(); ++u) {
    const std::uint8_t side = supplies[u] == 0 ? kFree : supplies[u] < 0;
    nodes_[u] = {supplies[u], side == kFree ? kOrphan : kTerminal, 0, 1, side, false};
    if (side != kFree) activate(u);
  }
}

bool FlowNetwork::pinned(NodeId u) const { return std::isinf(nodes_[u].supply); }

void FlowNetwork::pin(NodeId u, int side) {
  Node& node = nodes_[u];
  if (node.side == 1 - side) {
    flow_ += std::abs(node.supply);
    release(u);
  }
  if (node.side != side || node.parent == kOrphan) activate(u);
  node = {side == 0 ? HUGE_VAL : -HUGE_VAL, kTerminal,  clock_, 1,
          static_cast<std::uint8_t>(side),  node.active};
}

bool FlowNetwork::solve(double bound, const Context& context) {
  constexpr std::uint32_t kPathsBetweenChecks = 1024;
  while (flow_ <= bound) {
    if (++clock_ % kPathsBetweenChecks == 0) context.check_cancelled();
    // NOLINTNEXTLINE(modernize-loop-convert): adoption adds to the list.
    for (std::size_t i = 0; i < orphans_.size(); ++i) adopt(orphans_[i]);
    orphans_.clear();
    std::uint32_t bridge = kTerminal;
    while (!active_.empty() && (bridge = grow(active_.front())) == kTerminal) {
      nodes_[active_.front()].active = false;
      active_.pop_front();
    }
    if (bridge == kTerminal) return true;
    augment(bridge);
  }
  return false;
}

void FlowNetwork::activate(NodeId u) {
  if (!std::exchange(nodes_[u].active, true)) active_.push_back(u);
}

// Returns an arc with room from the source's tree to the sink's, or kTerminal.
std::uint32_t FlowNetwork::grow(NodeId u) {
  const Node node = nodes_[u];
  if (node.side == kFree) return kTerminal;
  for (std::uint32_t arc = first_arc_[u]; arc < first_arc_[u + 1]; ++arc) {
    if (arcs_[along(arc, node.side)].residual <= 0) continue;
    Node& next = nodes_[arcs_[arc].head];
    if (next.side == 1 - node.side) return along(arc, node.side);
    const bool free = next.side == kFree;
    if (free || (next.stamp <= node.stamp && next.depth > node.depth + 1))
      next = {next.supply, arcs_[arc].reverse, node.stamp, node.depth + 1, node.side, next.active};
    if (free) activate(arcs_[arc].head);
  }
  return kTerminal;
}

void FlowNetwork::push(std::uint32_t arc, double amount) {
  arcs_[arc].residual -= amount;
  arcs_[arcs_[arc].reverse].residual += amount;
}

void FlowNetwork::augment(std::uint32_t bridge) {
  const std::array ends{arcs_[arcs_[bridge].reverse].head, arcs_[bridge].head};
  double amount = arcs_[bridge].residual;
  for (const int side : {0, 1}) {
    NodeId u = ends[side];
    for (std::uint32_t up = 0; (up = nodes_[u].parent) != kTerminal; u = arcs_[up].head)
      amount = std::min(amount, arcs_[along(up, 1 - side)].residual);
    amount = std::min(amount, std::abs(nodes_[u].supply));
  }
  push(bridge, amount);
  for (const int side : {0, 1}) {
    NodeId u = ends[side];
    for (std::uint32_t up = 0; (up = nodes_[u].parent) != kTerminal; u = arcs_[up].head) {
      push(along(up, 1 - side), amount);
      if (arcs_[along(up, 1 - side)].residual <= 0) orphan(u);
    }
    nodes_[u].supply += side == 0 ? -amount : amount;
    if (nodes_[u].supply == 0) orphan(u);
  }
  flow_ += amount;
}

void FlowNetwork::orphan(NodeId u) {
  nodes_[u].parent = kOrphan;
  orphans_.push_back(u);
}

// The length of u's path to its terminal, or kOrphan if that path is broken.
std::uint32_t FlowNetwork::depth_of(NodeId u) {
  std::uint32_t steps = 0;
  NodeId top = u;
  for (; nodes_[top].stamp != clock_; top = arcs_[nodes_[top].parent].head, ++steps) {
    if (nodes_[top].parent == kOrphan) return kOrphan;
    if (nodes_[top].parent == kTerminal) {
      nodes_[top].stamp = clock_;
      nodes_[top].depth = 1;
      break;
    }
  }
  const std::uint32_t depth = steps + nodes_[top].depth;
  for (std::uint32_t left = depth; u != top; u = arcs_[nodes_[u].parent].head, --left) {
    nodes_[u].stamp = clock_;
    nodes_[u].depth = left;
  }
  return depth;
}

void FlowNetwork::adopt(NodeId u) {
  if (nodes_[u].parent != kOrphan || nodes_[u].side == kFree) return;  // Pinned meanwhile.
  const int side = nodes_[u].side;
  std::uint32_t parent = kOrphan;
  std::uint32_t least = kOrphan;
  for (std::uint32_t arc = first_arc_[u]; arc < first_arc_[u + 1]; ++arc) {
    if (nodes_[arcs_[arc].head].side != side || arcs_[along(arc, 1 - side)].residual <= 0) continue;
    if (const std::uint32_t depth = depth_of(arcs_[arc].head); depth < least)
      std::tie(parent, least) = std::pair(arc, depth);
  }
  if (parent == kOrphan) return release(u);
  nodes_[u].parent = parent;
  nodes_[u].stamp = clock_;
  nodes_[u].depth = least + 1;
}

// Takes u out of its tree.
void FlowNetwork::release(NodeId u) {
  const int side = std::exchange(nodes_[u].side, kFree);
  for (std::uint32_t arc = first_arc_[u]; arc < first_arc_[u + 1]; ++arc) {
    const NodeId v = arcs_[arc].head;
    if (nodes_[v].side != side) continue;
    if (arcs_[along(arc, 1 - side)].residual > 0) activate(v);
    if (nodes_[v].parent == arcs_[arc].reverse) orphan(v);
  }
}

}  // namespace cutset
