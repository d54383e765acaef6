#include "bisect/share.hpp"

#include <cmath>
#include <tuple>

#include "bisect/halving.hpp"
#include "bisect/order.hpp"
#include "bisect/tuning.hpp"
#include "graph/grouping.hpp"
#include "graph/view.hpp"
#include "spectral/scaling.hpp"

namespace cutset {
namespace {

// By how much the cut would grow if each node alone changed sides.
Array<double> moving_costs(const Adjacency& graph, std::span<const NodeId> sides,
                           const Context& context) {
  return with_view(graph, [&](const auto& view) {
    return tabulate<double>(context, view.nodes(), [&](NodeId u) {
      double cost = 0;
      for (const auto [v, weight] : view.neighbors(u))
        cost += (sides[v] == sides[u] ? 1.0 : -1.0) * weight;
      return cost;
    });
  });
}

// No node, one or two that change sides.
struct Moves {
  double shift = 0;  // Of weight, to side 1.
  double cost = 0;
  std::array<NodeId, 2> nodes{kNoNode, kNoNode};

  [[nodiscard]] bool overlaps(const Moves& other) const {
    return std::ranges::any_of(nodes, [&](NodeId u) {
      return u != kNoNode && (u == other.nodes[0] || u == other.nodes[1]);
    });
  }
};

// Ascending by shift.
std::vector<Moves> pairs_of_moves(std::span<const NodeId> nodes, std::span<const NodeId> sides,
                                  std::span<const double> costs, const TwoWayGoal& goal) {
  const auto shift = [&](NodeId u) { return (sides[u] == 0 ? 1 : -1) * share_weight(goal, u); };
  std::vector<Moves> all(1);
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const NodeId u = nodes[i];
    all.push_back({shift(u), costs[u], {u, kNoNode}});
    for (const NodeId v : nodes.first(i))
      all.push_back({shift(u) + shift(v), costs[u] + costs[v], {u, v}});
  }
  std::ranges::sort(
      all, {}, [](const Moves& moves) { return std::tie(moves.shift, moves.cost, moves.nodes); });
  return all;
}

// Two pairs meet in the middle: millions of ways to make up a weight, with four moves at most.
bool move_few(std::span<const Moves> pairs, const TwoWayGoal& goal, std::span<const double> held,
              Array<NodeId>& sides) {
  const double lack = goal.min_share * (held[0] + held[1]) - held[1];
  std::optional<std::array<Moves, 2>> best;
  for (const Moves& first : pairs) {
    const std::span partners(std::ranges::lower_bound(pairs, lack - first.shift, {}, &Moves::shift),
                             pairs.end());
    for (const Moves& second : partners.first(std::min(partners.size(), kBisectTuning.partners))) {
      const double shift = first.shift + second.shift;
      if (!keeps_share(std::array{held[0] - shift, held[1] + shift}, goal.min_share)) break;
      if (first.overlaps(second)) continue;
      if (!best || first.cost + second.cost < (*best)[0].cost + (*best)[1].cost)
        best = {first, second};
    }
  }
  if (!best) return false;
  for (const Moves& moves : *best)
    for (const NodeId u : moves.nodes)
      if (u != kNoNode) sides[u] ^= 1;
  return true;
}

// Deals out afresh the first nodes of the order, and more of them until the share is kept.
bool deal_afresh(std::span<const NodeId> order, const TwoWayGoal& goal, std::array<double, 2> held,
                 Array<NodeId>& sides, const Context& context) {
  for (Array<double> loose; loose.size() < order.size();) {
    context.check_cancelled();
    const std::size_t count = std::min(loose.size() * 3 / 2 + 4, order.size());
    for (const NodeId u : order.subspan(loose.size(), count - loose.size()))
      held[sides[u]] -= loose.emplace_back(share_weight(goal, u));
    if (const auto dealt = deal_loose(held, loose, goal.min_share, context)) {
      for (std::size_t i = 0; i < count; ++i) sides[order[i]] = (*dealt)[i];
      return true;
    }
  }
  return false;
}

// Gives each side its share, by means of the nodes that are cheapest to move.
bool even_out(const Adjacency& graph, const TwoWayGoal& goal, Array<NodeId>& sides,
              const Context& context) {
  const Array<double> held = held_by(sides, 2, goal, context);
  if (keeps_share(held, goal.min_share)) return true;
  const Array<double> costs = moving_costs(graph, sides, context);
  const Array<NodeId> order = ascending_order(costs, context);
  const std::span movers = std::span(order).first(std::min(order.size(), kBisectTuning.movers));
  return move_few(pairs_of_moves(movers, sides, costs, goal), goal, held, sides) ||
         deal_afresh(order, goal, {held[0], held[1]}, sides, context);
}

double heaviest_share(const TwoWayGoal& goal, const Context& context) {
  const Extent weights = extent_of(goal.share_weights, context);
  return weights.sum > 0 ? weights.most / weights.sum : 0;
}

}  // namespace

Array<double> held_by(std::span<const NodeId> labels, NodeId count, const TwoWayGoal& goal,
                      const Context& context) {
  return sum_by_label<double>(labels, count, context,
                              [&](NodeId u) { return share_weight(goal, u); });
}

std::optional<std::vector<bool>> deal_loose(std::array<double, 2> held, Array<double> loose,
                                            double min_share, const Context& context) {
  // What one side leads by is dealt as one more weight, and tells which group is which side.
  loose.push_back(std::abs(held[1] - held[0]));
  std::vector<bool> sides = halve(loose, context);
  if (sides.back() != (held[1] > held[0])) sides.flip();
  sides.pop_back();
  for (std::size_t i = 0; i < sides.size(); ++i) held[sides[i]] += loose[i];
  if (!keeps_share(held, min_share)) return {};
  return sides;
}

bool blocks_moves(const TwoWayGoal& goal, const Context& context) {
  return heaviest_share(goal, context) > 1 - 2 * goal.min_share;
}

Array<NodeId> cut_with_room(const Adjacency& graph, const TwoWayGoal& goal, Array<NodeId> start,
                            const Context& context) {
  TwoWayGoal roomy = goal;
  roomy.min_share = std::max(goal.min_share - heaviest_share(goal, context), goal.min_share / 2);
  Array<NodeId> sides = best_two_way(graph, roomy, std::move(start), true, context);
  if (sides.empty()) sides = filled<NodeId>(context, graph.nodes(), 0);
  if (!even_out(graph, goal, sides, context)) return {};
  return best_two_way(graph, goal, std::move(sides), false, context);
}

}  // namespace cutset
