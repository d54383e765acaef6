// Put the nodes in any order. The far side of a minimum cut has a first node, and the cut separates
// that node from all before it. So it is enough to ask of each node whether it can send the weight
// of the best known cut to the nodes before it. These questions are independent of each other, and
// in a good order each is answered within a few steps of its node.

#include "mincut/exact.hpp"

#include <ranges>

#include "mincut/order.hpp"
#include "mincut/reduction.hpp"
#include "mincut/tuning.hpp"

namespace cutset::cuts {
namespace {

/// Asks that question of each node of a reduction's graph, and offers it the cuts that turn up.
template <class View>
class Survey {
 public:
  Survey(const View& view, Reduction& reduction, const Context& context)
      : view_(view),
        reduction_(reduction),
        context_(context),
        order_(outward_order(reduction.graph(), context)),
        open_(select_indices(context, view.nodes(), [&](NodeId u) { return order_.keys[u] > 0; })) {
  }

  /// Answers what limited searches can, and returns whether that was all.
  bool settle_nearby() {
    run_round(work_for_each(kTuning.first_passes));
    while (!open_.empty() && work_for_each(kTuning.later_passes) >= 2 * limit_) {
      const std::int64_t step = kTuning.limit_growth * limit_;
      run_round(
          std::min(work_for_each(kTuning.later_passes), step < view_.nodes() ? step : kNoLimit));
    }
    return open_.empty();
  }

  /// For when many nodes need long paths, as around a ring. In a random order a search meets an
  /// earlier node among its first k with probability 1 - 1/k, whatever the graph's shape.
  void settle_rest() {
    open_ = scatter(order_, open_, reduction_.graph(), context_);
    run_round(kNoLimit);
  }

 private:
  static constexpr std::int64_t kNoLimit = INT64_MAX / 4;

  struct Findings {
    Cut best;
    std::vector<NodeId> open;
  };

  [[nodiscard]] std::int64_t work_for_each(std::int64_t passes) const {
    return passes * view_.entries() / open_.size();
  }

  // Tasks learn of each other's cuts only between waves, so that threads cannot change the outcome.
  void run_round(std::int64_t work_limit) {
    limit_ = work_limit;
    const Array<NodeId> nodes = std::exchange(open_, {});
    for (std::size_t done = 0, end = 1; done < nodes.size(); done = end) {
      end = std::min(end * kTuning.wave_growth, nodes.size());
      context_.report("flows", static_cast<double>(done) / nodes.size());
      // In the random order, the i-th search covers about 1/i of the graph.
      const std::size_t touched = limit_ == kNoLimit ? view_.nodes() / (done / 2 + 1) + 1
                                                     : std::min<EdgeId>(limit_, view_.nodes());
      run_wave(std::span(nodes).subspan(done, end - done), touched);
    }
  }

  void run_wave(std::span<const NodeId> nodes, std::size_t touched) {
    constexpr std::size_t kLeastTasks = 256;
    const std::size_t grain = std::min(kNodeGrain, chunk_count(nodes.size(), kLeastTasks));
    std::vector<Findings> findings(chunk_count(nodes.size(), grain));
    const auto ask_some = [&](std::size_t task, const Context& inner) {
      findings[task] = ask(nodes.subspan(task * grain) | std::views::take(grain), inner);
    };
    context_.run_side_by_side(findings.size(), touched * LocalFlow<View>::kBytesPerNode, ask_some);
    Cut best;
    for (Findings& found : findings) {
      best.keep_lighter(std::move(found.best));
      open_.insert(open_.end(), found.open.begin(), found.open.end());
    }
    reduction_.offer(std::move(best));
  }

  Findings ask(std::span<const NodeId> nodes, const Context& context) const {
    LocalFlow flow(view_, order_, context);
    Findings found{{reduction_.bound()}};
    for (const NodeId u : nodes) {
      const double demand = found.best.weight * (1 - kRounding);
      if (short_paths_carry(view_, order_, u, demand, limit_)) continue;
      if (std::ssize(found.open) >= kTuning.most_abandoned || !flow.separate(u, found.best, limit_))
        found.open.push_back(u);
    }
    return found;
  }

  View view_;
  Reduction& reduction_;
  const Context& context_;
  Order order_;
  Array<NodeId> open_;      ///< The nodes whose question has no answer yet.
  std::int64_t limit_ = 0;  ///< On the work of a search in the latest round.
};

// Returns false if it shrank the graph instead of finishing it.
template <class View>
bool finish_by_flows(const View& view, Reduction& reduction, const Context& context) {
  Survey survey(view, reduction, context);
  if (survey.settle_nearby()) return true;
  if (reduction.scan()) return false;
  survey.settle_rest();
  return true;
}

}  // namespace

Cut exact_cut(const Adjacency& graph, const Context& context) {
  Reduction reduction(graph, Cut().weight, context);
  const auto finish = [&](const auto& view) { return finish_by_flows(view, reduction, context); };
  bool scans_pay = false;
  while (reduction.simplify()) {
    if (scans_pay && reduction.scan()) continue;
    if (with_view(reduction.graph(), finish)) break;
    scans_pay = true;
  }
  return std::move(reduction).finish();
}

}  // namespace cutset::cuts
