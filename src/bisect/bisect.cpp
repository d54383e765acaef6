#include "cutset/bisect.hpp"

#include <cassert>
#include <cmath>

#include "base/recycling.hpp"
#include "base/require.hpp"
#include "base/wording.hpp"
#include "bisect/disconnected.hpp"
#include "bisect/objective.hpp"
#include "bisect/share.hpp"
#include "bisect/small_search.hpp"
#include "bisect/sweep.hpp"
#include "graph/components.hpp"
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
    if (pieces.count == 1) {
      pieces = {};
      add_bounds(split_connected());
    } else {
      split_disconnected(std::move(pieces));
      add_bounds(0);
    }
    assert(result_.bound->value <= result_.scores.*score_field(goal_.objective).value);
    return std::move(result_);
  }

 private:
  // Of an odd number of nodes, or an odd sum of whole weights, half means the smaller half.
  [[nodiscard]] double share_of_lighter_half() const {
    const auto total =
        sum_over<double>(context_, graph_.nodes(), [&](NodeId u) { return graph_.node_weight(u); });
    return ratio(total - even_share(graph_, 0, 2), total);
  }

  [[nodiscard]] bool no_worse(std::span<const NodeId> sides, std::span<const NodeId> other) const {
    constexpr double kRounding = 1 + 1e-9;
    return score_of(sides) <= kRounding * score_of(other);
  }

  // Returns a lower bound on λ₂. The cut tests it: the normalized or ratio cut is the Rayleigh
  // quotient of the sides' indicator, so a lower one proves a miss and is the vector to start from.
  double split_connected() {
    constexpr int kMostSolves = 3;
    Array<double> hint;
    for (int solve = 0; solve < kMostSolves; ++solve) {
      const double least = take_fiedler_pair(hint);
      split_and_refine();
      const Scores& scores = result_.scores;
      const double quotient =
          goal_.objective == BisectObjective::kRatio ? scores.ratio_cut : scores.normalized_cut;
      // Within the solver's error, or below what it resolves, the cut is the better estimate.
      result_.eigenvalues[1] = std::min(result_.eigenvalues[1], quotient);
      if (least <= quotient) return least;
      hint.assign(result_.labels.begin(), result_.labels.end());
    }
    return 0;
  }

  double take_fiedler_pair(std::span<const double> hint) {
    const Eigenpairs pairs = second_eigenpair(
        graph_.adjacency(), mass_, laplacian_of(goal_.objective), goal_.seed, hint, context_);
    result_.eigenvalues = pairs.values;
    result_.residuals = pairs.residuals;
    result_.fiedler = tabulate<double>(context_, std::size_t{graph_.nodes()},
                                       [&](std::size_t u) { return pairs.vectors[2 * u + 1]; });
    return pairs.lower_bounds[1];
  }

  void answer(Array<NodeId> sides) {
    assert(keeps_share(held_by(sides, 2, goal_, context_), kShareSlack * goal_.min_share));
    if (sides[0] == 1) for_each_index(context_, graph_.nodes(), [&](NodeId u) { sides[u] ^= 1; });
    static_cast<Partition&>(result_) = make_partition(graph_, sides, 2, context_);
  }

  void split_disconnected(Clustering pieces) {
    if (Array<NodeId> sides = deal_components(pieces, goal_, context_); !sides.empty()) {
      answer(std::move(sides));
      result_.fiedler = vector_of_sides(as_groups(result_.labels), mass_, context_);
      result_.split_rank = result_.sizes[0];
      result_.sweep = sweep_of(result_.fiedler).release_scores();
      return;
    }
    result_.fiedler = order_along_a_component(graph_.adjacency(), pieces, goal_, context_);
    pieces = {};
    split_and_refine();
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
      Array<NodeId> refined = refine(sides);
      assert(sides.empty() || no_worse(refined, sides));
      sides = std::move(refined);
    }
    require(!sides.empty(),
            "found no {} that leaves a share of {} of the node weight on each side; try a smaller "
            "min-share{}",
            options.refine ? "split" : "threshold", options.min_share,
            options.refine ? "" : ", or let the split be refined");
    answer(std::move(sides));
  }

  [[nodiscard]] Array<NodeId> refine(Array<NodeId> sides) const {
    const Adjacency& graph = graph_.adjacency();
    const bool search =
        sides.empty() || (result_.options.split == Split::kSweep && goal_.effort != Effort::kFast);
    sides = best_two_way(graph, goal_, std::move(sides), search, context_);
    if (!search || goal_.min_share == 0) return sides;
    if (sides.empty() || blocks_moves(goal_, context_)) {
      Array<NodeId> rival = cut_with_room(graph, goal_, sides, context_);
      if (sides.empty() || (!rival.empty() && !no_worse(sides, rival))) sides = std::move(rival);
    }
    return search_small_graph(graph, goal_, std::move(sides));
  }

  [[nodiscard]] double score_of(std::span<const NodeId> sides) const {
    return make_partition(graph_, sides, 2, context_).scores.*score_field(goal_.objective).value;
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
