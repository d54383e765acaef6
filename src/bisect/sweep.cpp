#include "bisect/sweep.hpp"

#include "base/random.hpp"
#include "graph/grouping.hpp"
#include "graph/view.hpp"
#include "score/scoring.hpp"

namespace cutset {
namespace {

// A sample sort, so that all of it runs in parallel.
Array<NodeId> ascending_order(std::span<const double> values, const Context& context) {
  constexpr NodeId kBucketSize = 512;
  constexpr NodeId kMostBuckets = 4096;
  using Key = std::pair<double, NodeId>;
  const auto nodes = static_cast<NodeId>(values.size());
  std::vector<double> splitters(std::min(nodes / kBucketSize, kMostBuckets));
  for (std::size_t i = 0; i < splitters.size(); ++i) splitters[i] = values[hash(0, i) % nodes];
  std::sort(splitters.begin(), splitters.end());
  const Array<NodeId> bucket = tabulate<NodeId>(context, nodes, [&](NodeId u) {
    return std::upper_bound(splitters.begin(), splitters.end(), values[u]) - splitters.begin();
  });
  Grouping buckets = group_by(bucket, splitters.size() + 1, context);
  context.run(buckets.groups(), [&](std::size_t index, int) {
    std::vector<Key> keys;
    keys.reserve(buckets[index].size());
    for (const NodeId u : buckets[index]) keys.emplace_back(values[u], u);
    std::sort(keys.begin(), keys.end());
    NodeId place = buckets.offsets[index];
    for (const Key& key : keys) buckets.members[place++] = key.second;
  });
  return std::move(buckets.members);
}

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
  scan<ExactSum>(
      context, splits, [&](NodeId i) { return changes[i]; },
      [&](NodeId i, ExactSum before) {
        const double cut = (before += changes[i]).value();
        const double low = ratio(cut, scores_[i]);
        const double high = ratio(cut, above[i]);
        scores_[i] =
            goal.objective == BisectObjective::kQuotient ? std::max(low, high) : low + high;
      });
  find_allowed(order, goal);
}

void ThresholdSweep::find_allowed(std::span<const NodeId> order, const TwoWayGoal& goal) {
  const auto nodes = static_cast<NodeId>(order.size());
  const auto weight = [&](NodeId u) {
    return goal.share_weights.empty() ? 1 : goal.share_weights[u];
  };
  double total = 0;
  for (NodeId u = 0; u < nodes; ++u) total += weight(u);
  double below = 0;
  double most_even = -1;
  for (NodeId split = 1; split < nodes; ++split) {
    below += weight(order[split - 1]);
    const double lighter = std::clamp(total - below, 0.0, below);
    if (lighter > most_even) {
      most_even = lighter;
      median_ = split;
    }
    if (lighter < goal.min_share * total) continue;
    if (last_allowed_ == 0) first_allowed_ = split;
    last_allowed_ = split;
  }
  median_share_ = ratio(most_even, total);
}

std::optional<NodeId> ThresholdSweep::best() const {
  if (first_allowed_ > last_allowed_) return {};
  const auto first = scores_.begin() + first_allowed_ - 1;
  return std::min_element(first, scores_.begin() + last_allowed_) - scores_.begin() + 1;
}

std::optional<NodeId> ThresholdSweep::nearest_allowed(NodeId split) const {
  if (first_allowed_ > last_allowed_) return {};
  return std::clamp(split, first_allowed_, last_allowed_);
}

Array<NodeId> ThresholdSweep::sides(NodeId split, const Context& context) const {
  return tabulate<NodeId>(context, rank_.size(), [&](std::size_t u) { return rank_[u] >= split; });
}

}  // namespace cutset
