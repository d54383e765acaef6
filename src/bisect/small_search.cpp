#include "bisect/small_search.hpp"

#include <array>
#include <limits>

#include "bisect/objective.hpp"
#include "bisect/share.hpp"
#include "bisect/tuning.hpp"
#include "graph/view.hpp"

namespace cutset {
namespace {

// Totals only grow as nodes are placed, so a light edge is never lost in a difference.
struct Placed {
  double cut = 0;
  std::array<double, 2> mass{};
  std::array<double, 2> weight{};
};

template <class View>
class SmallSearch {
 public:
  SmallSearch(const View& view, const TwoWayGoal& goal)
      : view_(view), goal_(goal), sides_(view.nodes(), kNoNode), mass_left_(view.nodes() + 1) {
    order_by_ties();
    for (NodeId i = view.nodes(); i-- > 0;)
      mass_left_[i] = mass_left_[i + 1] + goal.mass[order_[i]];
    for (NodeId u = 0; u < view.nodes(); ++u) most_weight_ += share_weight(goal, u);
    most_weight_ *= 1 - goal.min_share;
  }

  Array<NodeId> improve(Array<NodeId> start) && {
    if (!start.empty()) {
      Placed all;
      for (const NodeId u : order_) all = place(u, start[u], all);
      least_ = split_score(goal_.objective, all.cut, all.mass[0], all.mass[1]);
      std::ranges::fill(sides_, kNoNode);
    }
    best_ = std::move(start);
    branch(1, place(order_[0], 0, {}));
    return std::move(best_);
  }

 private:
  // Each next node is the one most tied to those before it, so that a poor start is dear at once.
  void order_by_ties() {
    constexpr double kTaken = -std::numeric_limits<double>::infinity();
    std::vector<double> ties(view_.nodes());
    while (order_.size() < view_.nodes()) {
      const NodeId u = order_.emplace_back(std::ranges::max_element(ties) - ties.begin());
      ties[u] = kTaken;
      for (const auto [v, weight] : view_.neighbors(u)) ties[v] += weight;
    }
  }

  Placed place(NodeId u, NodeId side, Placed placed) {
    sides_[u] = side;
    for (const auto [v, weight] : view_.neighbors(u))
      if (sides_[v] == 1 - side) placed.cut += weight;
    placed.mass[side] += goal_.mass[u];
    placed.weight[side] += share_weight(goal_, u);
    return placed;
  }

  // No score is below that of the cut so far, with the remaining mass spread as evenly as it can
  // be.
  [[nodiscard]] double least_score(NodeId count, const Placed& placed) const {
    const auto [light, heavy] = std::minmax(placed.mass[0], placed.mass[1]);
    const double half = (light + heavy + mass_left_[count]) / 2;
    return split_score(goal_.objective, placed.cut, std::min(light + mass_left_[count], half),
                       std::max(heavy, half));
  }

  // NOLINTNEXTLINE(misc-no-recursion): as deep as the graph has nodes.
  void branch(NodeId count, const Placed& placed) {
    if (++steps_ > kBisectTuning.search_steps ||
        std::max(placed.weight[0], placed.weight[1]) > most_weight_)
      return;
    const double score = least_score(count, placed);
    if (!best_.empty() && score >= least_) return;
    if (count == view_.nodes()) {
      if (std::min(placed.weight[0], placed.weight[1]) == 0) return;  // A share can round to none.
      least_ = score;
      best_ = sides_;
      return;
    }
    const NodeId u = order_[count];
    const std::array next{place(u, 0, placed), place(u, 1, placed)};
    const NodeId cheaper = next[1].cut < next[0].cut;
    for (const NodeId side : {cheaper, 1 - cheaper}) {
      sides_[u] = side;
      branch(count + 1, next[side]);
    }
    sides_[u] = kNoNode;
  }

  View view_;
  const TwoWayGoal& goal_;
  double most_weight_ = 0;
  std::vector<NodeId> order_;
  Array<NodeId> sides_;            // kNoNode until a node is placed.
  std::vector<double> mass_left_;  // Once so many nodes are placed.
  Array<NodeId> best_;
  double least_ = 0;
  int steps_ = 0;
};

}  // namespace

Array<NodeId> search_small_graph(const Adjacency& graph, const TwoWayGoal& goal,
                                 Array<NodeId> start) {
  if (graph.nodes() > kBisectTuning.searched_nodes) return start;
  return with_view(
      graph, [&](const auto& view) { return SmallSearch(view, goal).improve(std::move(start)); });
}

}  // namespace cutset
