#include "bisect/disconnected.hpp"

#include <cmath>
#include <limits>

#include "bisect/halving.hpp"
#include "bisect/objective.hpp"
#include "bisect/order.hpp"
#include "bisect/share.hpp"
#include "bisect/sweep.hpp"
#include "bisect/tuning.hpp"
#include "graph/grouping.hpp"
#include "graph/subgraph.hpp"
#include "score/leaders.hpp"
#include "spectral/eigenpairs.hpp"
#include "spectral/scaling.hpp"

namespace cutset {
namespace {

// Of the heaviest few, ascending.
std::vector<double> subset_sums(std::span<const double> weights) {
  std::vector<double> heaviest(std::min(weights.size(), kBisectTuning.summed_components));
  std::ranges::partial_sort_copy(weights, heaviest, std::greater());
  std::vector<double> sums{0};
  for (const double weight : heaviest)
    for (std::size_t i = sums.size(); i-- > 0;) sums.push_back(sums[i] + weight);
  std::ranges::sort(sums);
  return sums;
}

class Ordering {
 public:
  Ordering(const Adjacency& graph, const Clustering& pieces, const TwoWayGoal& goal,
           const Context& context)
      : graph_(graph),
        pieces_(pieces),
        goal_(goal),
        context_(context),
        weights_(held_by(pieces.labels, pieces.count, goal, context)),
        most_weight_((1 - goal.min_share) * extent_of(weights_, context).sum),
        values_(graph.nodes()) {}

  // A component that fits on no side must be the one that is cut. Otherwise a few are tried.
  Array<double> best() && {
    const auto all = tabulate<NodeId>(context_, pieces_.count, std::identity());
    const auto weight_of = [&](NodeId piece) { return weights_[piece]; };
    for (const NodeId piece : highest(all, kBisectTuning.cut_components, weight_of)) {
      try_cutting(piece);
      if (weights_[piece] > most_weight_) break;
    }
    return std::move(best_);
  }

 private:
  void try_cutting(NodeId piece) {
    const Array<NodeId> core = select_indices(context_, graph_.nodes(),
                                              [&](NodeId u) { return pieces_.labels[u] == piece; });
    const double end = place_core(core);
    const auto offer = [&](const std::vector<bool>& high) {
      for_each_index(context_, graph_.nodes(), [&](NodeId u) {
        if (pieces_.labels[u] != piece) values_[u] = high[pieces_.labels[u]] ? end : -end;
      });
      return keep_if_best();
    };
    Array<double> others = weights_;
    others[piece] = 0;
    offer(std::vector<bool>(pieces_.count, false));
    offer(std::vector<bool>(pieces_.count, true));
    if (const auto fitted = fit_others(piece, core.size(), others, offer(halve(others, context_))))
      offer(*fitted);
  }

  // Gives the nodes of one component its Fiedler vector, and returns a value beyond all of these.
  double place_core(std::span<const NodeId> core) {
    values_[core[0]] = 0;
    if (core.size() == 1) return 1;
    Array<NodeId> number(graph_.nodes());
    for_each_index(context_, core.size(), [&](std::size_t i) { number[core[i]] = i; });
    const Eigenpairs pairs = second_eigenpair(
        induce(
            graph_, core, [&](NodeId u) { return number[u]; }, context_),
        tabulate<double>(context_, core.size(), [&](std::size_t i) { return goal_.mass[core[i]]; }),
        laplacian_of(goal_.objective), goal_.seed, {}, context_);
    const auto place = [&](std::size_t i) {
      return Extent::of(std::abs(values_[core[i]] = pairs.vectors[2 * i + 1]));
    };
    return 2 * sum_over<Extent>(context_, core.size(), place).most;
  }

  // Returns the scores of all thresholds.
  Array<double> keep_if_best() {
    ThresholdSweep sweep(graph_, values_, goal_, context_);
    const std::optional<NodeId> split = sweep.best(context_);
    if (best_.empty() || (split && sweep.score(*split) < least_)) best_ = values_;
    if (split) least_ = std::min(least_, sweep.score(*split));
    return std::move(sweep).release_scores();
  }

  // The ends for the other components that let the best of the core's thresholds keep the share.
  [[nodiscard]] std::optional<std::vector<bool>> fit_others(NodeId piece, NodeId size,
                                                            const Array<double>& others,
                                                            std::span<const double> scores) const {
    const Array<NodeId> order = ascending_order(values_, context_);
    const auto first = sum_over<NodeId>(context_, graph_.nodes(), [&](NodeId u) {
      return pieces_.labels[u] != piece && values_[u] < 0;
    });
    Array<double> below(size - 1);
    const auto weight_at = [&](NodeId i) { return share_weight(goal_, order[first + i]); };
    scan<double>(context_, size - 1, weight_at,
                 [&](NodeId i, double before) { below[i] = before + weight_at(i); });
    const auto above = [&](NodeId i) { return weights_[piece] - below[i]; };

    const std::vector<double> sums = subset_sums(others);
    const Array<NodeId> hopeful = select_indices(context_, size - 1, [&](NodeId i) {
      const auto sum = std::ranges::lower_bound(sums, above(i) + sums.back() - most_weight_);
      return sum != sums.end() && below[i] + *sum <= most_weight_;
    });
    for (const NodeId i : highest(hopeful, kBisectTuning.fitted_thresholds,
                                  [&](NodeId j) { return -scores[first + j]; }))
      if (auto high = deal_loose({below[i], above(i)}, others, goal_.min_share, context_))
        return high;
    return {};
  }

  const Adjacency& graph_;
  const Clustering& pieces_;
  const TwoWayGoal& goal_;
  const Context& context_;
  Array<double> weights_;
  double most_weight_;  // Of a side.
  Array<double> values_;
  Array<double> best_;
  double least_ = std::numeric_limits<double>::infinity();
};

}  // namespace

Array<NodeId> deal_components(const Clustering& pieces, const TwoWayGoal& goal,
                              const Context& context) {
  const std::vector<bool> groups =
      halve(held_by(pieces.labels, pieces.count, goal, context), context);
  Array<NodeId> sides = tabulate<NodeId>(context, pieces.labels.size(),
                                         [&](std::size_t u) { return groups[pieces.labels[u]]; });
  if (!keeps_share(held_by(sides, 2, goal, context), goal.min_share)) return {};
  return sides;
}

Array<double> vector_of_sides(std::span<const NodeId> sides, std::span<const double> mass,
                              const Context& context) {
  Array<double> held = sum_by_label<double>(sides, 2, context, [&](NodeId u) { return mass[u]; });
  if (held[0] == 0 || held[1] == 0) held = {1, 1};
  const auto size_on = [&](int side) {
    return std::sqrt(held[1 - side] / (held[0] + held[1])) / std::sqrt(held[side]);
  };
  const std::array values{-size_on(0), size_on(1)};
  return tabulate<double>(context, sides.size(), [&](std::size_t u) { return values[sides[u]]; });
}

Array<double> order_along_a_component(const Adjacency& graph, const Clustering& pieces,
                                      const TwoWayGoal& goal, const Context& context) {
  return Ordering(graph, pieces, goal, context).best();
}

}  // namespace cutset
