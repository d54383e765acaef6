#include "mincut/karger_stein.hpp"

#include <cmath>
#include <numbers>
#include <numeric>

#include "graph/view.hpp"
#include "mincut/random_contraction.hpp"
#include "mincut/reduction.hpp"

namespace cutset::cuts {
namespace {

/// The share of a running total that may be rounding error after any number of subtractions.
constexpr double kDrift = 1e-6;

/// Larger graphs are contracted by all threads at once.
constexpr NodeId kMostNodesInTurn = 16384;

/// In any graph, contraction to this many nodes keeps a given minimum cut at least half the time.
NodeId nodes_to_keep(NodeId nodes) {
  constexpr double kKeptAtOnce = 0.78;
  if (nodes > kMostNodesInTurn) return static_cast<NodeId>(kKeptAtOnce * nodes);
  return std::min(nodes - 1, static_cast<NodeId>(std::ceil(1 + nodes / std::numbers::sqrt2)));
}

// Karger's process, run for a fixed time: each edge is left alone with the chance 2^(-weight /
// bound). So is a whole cut or node, and no node is lighter than the bound. That more than 56% of
// the nodes stay alone, and so more than 78% remain, has a chance below exp(-0.0036 nodes).
template <class View>
Clustering contract_at_once(const View& view, double bound, std::uint64_t seed,
                            const Context& context) {
  UnionFind groups(view.nodes(), context);
  for_chunks(context, view.nodes(), kNodeGrain, [&](const Chunk& chunk) {
    Random random(hash(seed, chunk.index));
    double wait = -std::log2(random.unit());  // The weight until the next merge, in bounds.
    for (NodeId u = chunk.begin; u < chunk.end; ++u)
      for (const auto [v, weight] : view.neighbors(u)) {
        wait -= (u < v) * weight / bound;
        if (wait > 0) continue;
        groups.join(u, v);
        wait = -std::log2(random.unit());
      }
  });
  return groups.sets(context);
}

/// The members of each group, as a ring.
class Members {
 public:
  explicit Members(NodeId nodes) : next_(nodes), sizes_(nodes, 1) {
    std::iota(next_.begin(), next_.end(), 0);
  }

  /// Merges two groups, and returns the weight that lay between them.
  template <class View>
  double merge(const View& view, RandomContraction& contraction, NodeId first, NodeId second) {
    if (sizes_[first] > sizes_[second]) std::swap(first, second);
    typename View::Weight tie = 0;
    double between = 0;
    NodeId u = first;
    do {
      for (const auto [v, weight] : view.neighbors(u))
        tie += weight * (contraction.find(v) == second);
      between += std::exchange(tie, 0);
      u = next_[u];
    } while (u != first);
    std::swap(next_[first], next_[second]);
    sizes_[first] = sizes_[second] += sizes_[first];
    contraction.merge(first, second);
    return between;
  }

 private:
  Array<NodeId> next_;
  Array<NodeId> sizes_;
};

// A merge destroys a given minimum cut with a chance of at most 2 / groups, which gives
// `nodes_to_keep`. It is also at most bound / weight left, which on most graphs allows many more.
template <class View>
Clustering contract_while_even_odds(const View& view, RandomContraction& contraction, double bound,
                                    Random& random) {
  contraction.restart();
  Members members(view.nodes());
  double weight_left = contraction.total_weight() * (1 - kDrift);
  for (double survival = 1; contraction.groups_left() > kTrivialNodes;) {
    const double by_groups = 2.0 / contraction.groups_left();
    survival *= 1 - (bound < by_groups * weight_left ? bound / weight_left : by_groups);
    if (survival < 0.5) break;
    const auto [first, second] = contraction.draw(random);
    weight_left -= members.merge(view, contraction, first, second);
  }
  return contraction.groups();
}

// Safe contractions only shorten the recursion, so they cannot lower the chance of success.
void branch(Reduction& reduction, Random& random, const Context& context) {
  context.check_cancelled();
  if (!reduction.simplify()) return;
  std::optional<RandomContraction> in_turn;
  if (reduction.graph().nodes() <= kMostNodesInTurn) in_turn.emplace(reduction.graph());
  for (int repeat = 0; repeat < 2; ++repeat) {
    Reduction smaller(reduction.graph(), reduction.bound(), context);
    smaller.merge(with_view(reduction.graph(), [&](const auto& view) {
      return in_turn ? contract_while_even_odds(view, *in_turn, reduction.bound(), random)
                     : contract_at_once(view, reduction.bound(), random.bits(), context);
    }));
    branch(smaller, random, context);
    reduction.offer(std::move(smaller).finish());
  }
}

}  // namespace

Cut karger_stein_cut(const Adjacency& graph, Random& random, const Context& context) {
  Reduction whole(graph, Cut().weight, context);
  branch(whole, random, context);
  return std::move(whole).finish();
}

// A level fails if each of its two branches loses the cut or then misses it.
double karger_stein_success(NodeId nodes) {
  double chance = 1;
  for (; nodes > kTrivialNodes; nodes = nodes_to_keep(nodes)) chance -= chance * chance / 4;
  return chance;
}

}  // namespace cutset::cuts
