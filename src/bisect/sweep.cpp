#include "bisect/sweep.hpp"

#include <ranges>

#include "base/least.hpp"
#include "bisect/objective.hpp"
#include "bisect/order.hpp"
#include "graph/view.hpp"
#include "score/scoring.hpp"

namespace cutset {
namespace {

// Knuth's two-sum keeps what rounding drops. Heavy edges enter the cut and leave it again, and a
// light cut between them would otherwise be lost.
struct ExactSum {
  double high = 0;
  double low = 0;

  ExactSum& operator+=(const ExactSum& other) {
    const double sum = high + other.high;
    const double taken = sum - high;
    low += other.low + ((high - (sum - taken)) + (other.high - taken));
    high = sum;
    return *this;
  }
  ExactSum operator-() const { return {-high, -low}; }
  [[nodiscard]] double value() const { return std::max(0.0, high + low); }
};

// By rank: how the cut changes when that node crosses to side 0.
template <class View>
Array<ExactSum> cut_changes(const View& view, const Array<NodeId>& rank, const Context& context) {
  Array<ExactSum> changes(view.nodes());
  const auto of_node = [&](NodeId u) {
    ExactSum change;
    NodeId later = 0;
    for (const auto [v, weight] : view.neighbors(u)) {
      if constexpr (View::kWeighted) change += {rank[v] > rank[u] ? weight : -weight};
      later += rank[v] > rank[u];
    }
    changes[rank[u]] = View::kWeighted ? change : ExactSum{2.0 * later - view.neighbor_count(u)};
  };
  for_each_index(context, view.nodes(), of_node, kNodeGrain);
  return changes;
}

// The first split from 1 on for which a rising condition holds, or else `end`.
template <class Holds>
NodeId first_split(NodeId end, const Holds& holds) {
  const auto splits = std::views::iota(NodeId{1}, end);
  return 1 + (std::ranges::partition_point(splits, std::not_fn(holds)) - splits.begin());
}

}  // namespace

ThresholdSweep::ThresholdSweep(const Adjacency& graph, std::span<const double> values,
                               const TwoWayGoal& goal, const Context& context)
    : rank_(graph.nodes()), scores_(graph.nodes() - 1) {
  const NodeId splits = graph.nodes() - 1;
  const Array<NodeId> order = ascending_order(values, context);
  for_each_index(context, graph.nodes(), [&](NodeId rank) { rank_[order[rank]] = rank; });
  const Array<ExactSum> changes =
      with_view(graph, [&](const auto& view) { return cut_changes(view, rank_, context); });

  // Each side's mass is summed from its own end, and for now waits in the scores.
  Array<double> above(splits);
  const auto mass_at = [&](NodeId rank) { return goal.mass[order[rank]]; };
  scan<double>(context, splits, mass_at,
               [&](NodeId i, double before) { scores_[i] = before + mass_at(i); });
  scan<double>(
      context, splits, [&](NodeId i) { return mass_at(splits - i); },
      [&](NodeId i, double before) { above[splits - 1 - i] = before + mass_at(splits - i); });
  // So is the cut, from the lighter end: heavy edges leave rounding that would swamp a faint side.
  const NodeId turn =
      first_split(splits + 1, [&](NodeId split) { return scores_[split - 1] > above[split - 1]; }) -
      1;
  const auto score_splits = [&](NodeId count, const auto& change_at, const auto& index_at) {
    scan<ExactSum>(context, count, change_at, [&](NodeId i, ExactSum before) {
      double& score = scores_[index_at(i)];
      score =
          split_score(goal.objective, (before += change_at(i)).value(), score, above[index_at(i)]);
    });
  };
  score_splits(turn, [&](NodeId i) { return changes[i]; }, std::identity());
  score_splits(
      splits - turn, [&](NodeId i) { return -changes[splits - i]; },
      [&](NodeId i) { return splits - 1 - i; });
  find_allowed(order, goal, context);
}

// The lighter side's weight rises up to the median and then falls, so binary searches serve.
void ThresholdSweep::find_allowed(std::span<const NodeId> order, const TwoWayGoal& goal,
                                  const Context& context) {
  const auto nodes = static_cast<NodeId>(order.size());
  const bool counted = goal.share_weights.empty();
  Array<double> sums(counted ? 0 : nodes);
  const double total =
      counted ? nodes
              : scan<double>(
                    context, nodes, [&](NodeId rank) { return goal.share_weights[order[rank]]; },
                    [&](NodeId rank, double before) { sums[rank] = before; });
  const auto below = [&](NodeId split) { return counted ? split : sums[split]; };
  const auto lighter = [&](NodeId split) {
    return std::clamp(total - below(split), 0.0, below(split));
  };
  const double least = goal.min_share * total;
  first_allowed_ = first_split(nodes, [&](NodeId split) { return below(split) >= least; });
  last_allowed_ =
      first_split(nodes,
                  [&](NodeId split) { return std::max(total - below(split), 0.0) < least; }) -
      1;
  median_ = first_split(nodes - 1, [&](NodeId split) { return 2 * below(split) >= total; });
  if (median_ > 1 && lighter(median_ - 1) >= lighter(median_)) --median_;
  median_share_ = ratio(lighter(median_), total);
}

std::optional<NodeId> ThresholdSweep::best(const Context& context) const {
  if (first_allowed_ > last_allowed_) return {};
  const auto score_at = [&](NodeId i) { return score(first_allowed_ + i); };
  return first_allowed_ + least_over(context, last_allowed_ - first_allowed_ + 1, score_at).second;
}

std::optional<NodeId> ThresholdSweep::nearest_allowed(NodeId split) const {
  if (first_allowed_ > last_allowed_) return {};
  return std::clamp(split, first_allowed_, last_allowed_);
}

Array<NodeId> ThresholdSweep::sides(NodeId split, const Context& context) const {
  return tabulate<NodeId>(context, rank_.size(), [&](std::size_t u) { return rank_[u] >= split; });
}

}  // namespace cutset
