// Put the nodes in any order. The far side of a minimum cut has a first node, and the cut separates
// that node from all before it. So it is enough to ask of each node whether it can send the weight
// of the best known cut to the nodes before it. These questions are independent of each other, and
// in a good order each is answered within a few steps of its node.

#include "mincut/exact.hpp"

#include "mincut/local_flow.hpp"
#include "mincut/reduction.hpp"

namespace cutset::cuts {
namespace {

/// The work that a round may do, in passes over the graph, split evenly among its nodes.
constexpr std::int64_t kFirstRoundPasses = 64;
constexpr std::int64_t kLaterRoundPasses = 8;
constexpr std::int64_t kNoLimit = INT64_MAX / 4;
/// After this many searches that ran out of work, a task leaves the rest to the next round.
constexpr int kMostAbandoned = 16;
constexpr std::size_t kLeastTasks = 256;

template <class View>
class Solver {
 public:
  Solver(const View& view, const Adjacency& graph, double bound, const Context& context)
      : view_(view),
        graph_(graph),
        context_(context),
        order_(outward_order(graph, context)),
        flows_(context),
        best_{bound} {}

  Cut solve() && {
    open_ = select_indices(context_, view_.nodes(), [&](NodeId u) { return !order_.is_root(u); });
    std::int64_t limit = work_for_each(kFirstRoundPasses);
    settle(limit);
    while (!open_.empty() && work_for_each(kLaterRoundPasses) >= 2 * limit) {
      limit = work_for_each(kLaterRoundPasses);
      settle(limit);
    }
    if (!open_.empty()) {
      // Many nodes need long paths, as around a ring. In a random order a search meets an earlier
      // node among its first k with probability 1 - 1/k, whatever the graph's shape.
      open_ = scatter(order_, open_, graph_, context_);
      settle(kNoLimit);
    }
    return std::move(best_);
  }

 private:
  struct Findings {
    Cut best;
    std::vector<NodeId> open;
  };

  [[nodiscard]] std::int64_t work_for_each(std::int64_t passes) const {
    return passes * view_.entries() / open_.size();
  }

  // Tasks do not see each other's cuts until the round ends, so threads cannot change the outcome.
  void settle(std::int64_t work_limit) {
    const std::size_t grain = std::min(kNodeGrain, chunk_count(open_.size(), kLeastTasks));
    std::vector<Findings> findings(chunk_count(open_.size(), grain));
    const auto run_task = [&](const Chunk& chunk) {
      findings[chunk.index] = settle_chunk(chunk, work_limit);
      context_.report("minimum cut", 1 - static_cast<double>(open_.size()) / view_.nodes());
    };
    for_chunks(view_.entries() < kLightGrain ? context_.serial() : context_, open_.size(), grain,
               run_task);
    open_.clear();
    for (Findings& found : findings) {
      best_.keep_lighter(std::move(found.best));
      open_.insert(open_.end(), found.open.begin(), found.open.end());
    }
  }

  Findings settle_chunk(const Chunk& chunk, std::int64_t work_limit) {
    Findings found{{best_.weight}};
    int abandoned = 0;
    for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
      const NodeId u = open_[i];
      const double demand = found.best.weight * (1 - kRounding);
      if (short_paths_carry(view_, order_, u, demand, work_limit)) continue;
      if (abandoned < kMostAbandoned) {
        LocalFlow<View>& flow = flows_.get(chunk.worker, view_, order_, context_);
        if (flow.separate(u, found.best, work_limit)) continue;
        ++abandoned;
      }
      found.open.push_back(u);
    }
    return found;
  }

  View view_;
  const Adjacency& graph_;
  const Context& context_;
  Order order_;
  PerWorker<LocalFlow<View>> flows_;
  Array<NodeId> open_;  ///< The nodes whose question has no answer yet.
  Cut best_;
};

}  // namespace

Cut exact_cut(const Adjacency& graph, const Context& context) {
  Reduction reduction(graph, Cut().weight, context);
  if (reduction.simplify()) {
    reduction.offer(with_view(reduction.graph(), [&](const auto& view) {
      return Solver(view, reduction.graph(), reduction.bound(), context).solve();
    }));
  }
  return std::move(reduction).finish();
}

}  // namespace cutset::cuts
