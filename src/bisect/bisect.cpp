#include "cutset/bisect.hpp"

#include <cmath>
#include <limits>

#include "base/recycling.hpp"
#include "base/require.hpp"
#include "base/wording.hpp"
#include "bisect/halving.hpp"
#include "bisect/objective.hpp"
#include "bisect/sweep.hpp"
#include "graph/components.hpp"
#include "graph/subgraph.hpp"
#include "graph/volumes.hpp"
#include "score/scoring.hpp"
#include "spectral/eigenpairs.hpp"

namespace cutset {
namespace {

// So that a share such as 0.3 of 10 nodes means 3, however the product rounds.
constexpr double kShareSlack = 1 - 1e-12;

class Bisector {
 public:
  Bisector(const Graph& graph, const BisectOptions& options, const Context& context)
      : graph_(graph),
        context_(context),
        mass_(options.objective == BisectObjective::kRatio ? node_weights(graph, context)
                                                           : volumes(graph, context)),
        goal_{options.objective, mass_, {}, options.min_share, options.effort, options.seed} {
    result_.options = options;
    if (!graph.data().node_weights.empty()) goal_.share_weights = graph.data().node_weights[0];
    if (options.min_share > 0)
      goal_.min_share = std::min(options.min_share, share_of_lighter_half()) * kShareSlack;
  }

  Bisection run() && {
    Clustering pieces = components(graph_.adjacency(), context_);
    result_.components = pieces.count;
    result_.eigenvalues = result_.residuals = {0, 0};
    double least = 0;
    if (pieces.count == 1) {
      const Eigenpairs pairs = fiedler_pair(graph_.adjacency(), pieces, mass_);
      result_.eigenvalues = pairs.values;
      result_.residuals = pairs.residuals;
      result_.fiedler = tabulate<double>(context_, std::size_t{graph_.nodes()},
                                         [&](std::size_t u) { return pairs.vectors[2 * u + 1]; });
      least = pairs.lower_bounds[1];
    }
    if (pieces.count == 1 || !split_between_components(pieces)) {
      if (pieces.count > 1) order_along_heaviest(pieces);
      pieces = {};
      split_and_refine();
    }
    add_bounds(least);
    return std::move(result_);
  }

 private:
  // Of an odd number of nodes, or an odd sum of whole weights, half means the smaller half.
  [[nodiscard]] double share_of_lighter_half() const {
    const auto total =
        sum_over<double>(context_, graph_.nodes(), [&](NodeId u) { return graph_.node_weight(u); });
    return ratio(total - even_share(graph_, 0, 2), total);
  }

  [[nodiscard]] Eigenpairs fiedler_pair(const Adjacency& graph, const Clustering& pieces,
                                        std::span<const double> mass) const {
    return smallest_eigenpairs(
        graph, pieces, mass,
        {.k = 2, .laplacian = laplacian_of(goal_.objective), .seed = goal_.seed}, context_);
  }

  void answer(Array<NodeId> sides) {
    if (sides[0] == 1) for_each_index(context_, graph_.nodes(), [&](NodeId u) { sides[u] ^= 1; });
    static_cast<Partition&>(result_) = make_partition(graph_, sides, 2, context_);
  }

  [[nodiscard]] std::vector<double> component_weights(const Clustering& pieces) const {
    std::vector<double> weights(pieces.count);
    for (NodeId u = 0; u < graph_.nodes(); ++u) weights[pieces.labels[u]] += graph_.node_weight(u);
    return weights;
  }

  // Cuts nothing. Returns false if that cannot keep `min_share`.
  bool split_between_components(const Clustering& pieces) {
    const std::vector<double> weights = component_weights(pieces);
    const std::vector<bool> groups = halve(weights);
    std::array<double, 2> weight{};
    for (NodeId piece = 0; piece < pieces.count; ++piece) weight[groups[piece]] += weights[piece];
    if (std::min(weight[0], weight[1]) < goal_.min_share * (weight[0] + weight[1])) return false;
    answer(tabulate<NodeId>(context_, graph_.nodes(),
                            [&](NodeId u) { return groups[pieces.labels[u]]; }));

    // Any vector that is constant on each side belongs to the eigenvalue 0.
    std::array<double, 2> mass{};
    for (NodeId u = 0; u < graph_.nodes(); ++u) mass[result_.labels[u]] += mass_[u];
    if (mass[0] == 0 || mass[1] == 0) mass = {1, 1};
    const double low = -std::sqrt(mass[1] / mass[0] / (mass[0] + mass[1]));
    result_.fiedler = tabulate<double>(context_, graph_.nodes(), [&](NodeId u) {
      return result_.labels[u] == 0 ? low : -low * mass[0] / mass[1];
    });
    result_.split_rank = result_.sizes[0];
    result_.sweep = sweep_of(result_.fiedler).release_scores();
    return true;
  }

  // Where a component must be cut, the heaviest is: its own Fiedler vector lies in the middle, and
  // the other components at whichever ends give the best threshold.
  void order_along_heaviest(const Clustering& pieces) {
    std::vector<double> weights = component_weights(pieces);
    const NodeId heaviest = std::max_element(weights.begin(), weights.end()) - weights.begin();
    const auto inside = [&](NodeId u) { return pieces.labels[u] == heaviest; };
    const Array<NodeId> core = select_indices(context_, graph_.nodes(), inside);
    Array<double> values(graph_.nodes(), 0.0);
    double end = std::numeric_limits<double>::min();
    if (core.size() > 1) {
      Array<NodeId> number(graph_.nodes());
      for_each_index(context_, core.size(), [&](std::size_t i) { number[core[i]] = i; });
      const Eigenpairs pairs = fiedler_pair(
          induce(
              graph_.adjacency(), core, [&](NodeId u) { return number[u]; }, context_),
          {Array<NodeId>(core.size(), 0), 1},
          tabulate<double>(context_, core.size(), [&](std::size_t i) { return mass_[core[i]]; }));
      for (std::size_t i = 0; i < core.size(); ++i) {
        values[core[i]] = pairs.vectors[2 * i + 1];
        end = std::max(end, 2 * std::abs(values[core[i]]));
      }
    }

    weights[heaviest] = 0;
    double best = std::numeric_limits<double>::infinity();
    for (const std::vector<bool>& high : {halve(weights), std::vector<bool>(pieces.count, false),
                                          std::vector<bool>(pieces.count, true)}) {
      for_each_index(context_, graph_.nodes(), [&](NodeId u) {
        if (!inside(u)) values[u] = high[pieces.labels[u]] ? end : -end;
      });
      const ThresholdSweep sweep = sweep_of(values);
      const std::optional<NodeId> split = sweep.best(context_);
      if (result_.fiedler.empty() || (split && sweep.score(*split) < best))
        result_.fiedler = values;
      if (split) best = std::min(best, sweep.score(*split));
    }
  }

  [[nodiscard]] ThresholdSweep sweep_of(std::span<const double> values) const {
    return {graph_.adjacency(), values, goal_, context_};
  }

  [[nodiscard]] std::optional<NodeId> choose_split(const ThresholdSweep& sweep) const {
    if (result_.options.split == Split::kSweep) return sweep.best(context_);
    if (result_.options.split == Split::kMedian) return sweep.nearest_allowed(sweep.median());
    return sweep.nearest_allowed(sum_over<NodeId>(
        context_, graph_.nodes(), [&](NodeId u) { return result_.fiedler[u] < 0; }));
  }

  void split_and_refine() {
    const BisectOptions& options = result_.options;
    Array<NodeId> sides;
    {
      ThresholdSweep sweep = sweep_of(result_.fiedler);
      const std::optional<NodeId> split = choose_split(sweep);
      result_.split_rank = split.value_or(sweep.median());
      result_.split_score = sweep.score(result_.split_rank);
      if (split) sides = sweep.sides(*split, context_);
      // Whoever asks for the median wants halves, so refinement keeps them.
      if (split && options.split == Split::kMedian)
        goal_.min_share = sweep.median_share() * kShareSlack;
      result_.sweep = std::move(sweep).release_scores();
    }
    if (options.refine) {
      const bool search = options.split == Split::kSweep && options.effort != Effort::kFast;
      sides = best_two_way(graph_.adjacency(), goal_, std::move(sides), search, context_);
    }
    require(!sides.empty(),
            "found no split that leaves a share of {} of the node weight on each side; try a "
            "smaller min-share",
            options.min_share);
    answer(std::move(sides));
  }

  void add_bounds(double least_eigenvalue) {
    const bool quotient = goal_.objective == BisectObjective::kQuotient;
    result_.bound = {score_field(goal_.objective).key,
                     quotient ? least_eigenvalue / 2 : least_eigenvalue,
                     result_.scores.cut == 0 ? Bound::Kind::kExact : Bound::Kind::kSpectral};
    const double nodes = graph_.nodes();
    if (goal_.objective == BisectObjective::kRatio && graph_.data().node_weights.empty())
      result_.even_cut_bound =
          least_eigenvalue * std::floor(nodes / 2) * std::ceil(nodes / 2) / nodes;
  }

  const Graph& graph_;
  const Context& context_;
  Array<double> mass_;
  TwoWayGoal goal_;
  Bisection result_;
};

}  // namespace

Bisection bisect(const Graph& graph, const BisectOptions& options, const Execution& execution) {
  require(graph.nodes() >= 2, "a cut needs two nodes, and the graph has {}",
          counted(graph.nodes(), "node"));
  require_option(options.min_share >= 0 && options.min_share <= 0.5,
                 "min-share must be between 0 and 0.5, not {}", options.min_share);
  const Context context(execution);
  Recycling recycling;
  return Bisector(graph, options, context).run();
}

}  // namespace cutset
