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
constexpr std::size_t kWaveGrowth = 16;

/// Asks that question of each node of a reduction's graph, and offers it the cuts that turn up.
template <class View>
class Survey {
 public:
  Survey(const View& view, Reduction& reduction, const Context& context)
      : view_(view),
        reduction_(reduction),
        context_(context),
        order_(outward_order(reduction.graph(), context)),
        flows_(context),
        open_(select_indices(context, view.nodes(), [&](NodeId u) { return !order_.is_root(u); })) {
  }

  /// Answers what limited searches can, and returns whether that was all.
  bool settle_nearby() {
    std::int64_t limit = work_for_each(kFirstRoundPasses);
    run_round(limit);
    while (!open_.empty() && work_for_each(kLaterRoundPasses) >= 2 * limit) {
      limit = work_for_each(kLaterRoundPasses);
      run_round(limit);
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
  struct Findings {
    Cut best;
    std::vector<NodeId> open;
    EdgeId work = 0;
  };

  [[nodiscard]] std::int64_t work_for_each(std::int64_t passes) const {
    return passes * view_.entries() / open_.size();
  }

  // A lighter cut spares later nodes work, but tasks learn of each other's cuts only between waves,
  // so that threads cannot change the outcome.
  void run_round(std::int64_t work_limit) {
    const Array<NodeId> nodes = std::exchange(open_, {});
    for (std::size_t done = 0, end = kWaveGrowth; done < nodes.size(); end *= kWaveGrowth) {
      const auto wave = std::span(nodes).subspan(done, std::min(end, nodes.size()) - done);
      if (order_.first_neighbors.empty() && work_ * kWaveGrowth > view_.entries())
        order_.find_first_neighbors(reduction_.graph(), context_);
      context_.report("flows", static_cast<double>(done) / nodes.size());
      run_wave(wave, work_limit);
      done += wave.size();
    }
  }

  void run_wave(std::span<const NodeId> nodes, std::int64_t work_limit) {
    const std::size_t grain = std::min(kNodeGrain, chunk_count(nodes.size(), kLeastTasks));
    std::vector<Findings> findings(chunk_count(nodes.size(), grain));
    for_chunks(context_, nodes.size(), grain, [&](const Chunk& chunk) {
      const auto part = nodes.subspan(chunk.begin, chunk.end - chunk.begin);
      findings[chunk.index] = ask(part, work_limit, chunk.worker);
    });
    for (Findings& found : findings) {
      reduction_.offer(std::move(found.best));
      open_.insert(open_.end(), found.open.begin(), found.open.end());
      work_ += found.work;
    }
  }

  Findings ask(std::span<const NodeId> nodes, std::int64_t work_limit, int worker) {
    Findings found{{reduction_.bound()}};
    int abandoned = 0;
    for (const NodeId u : nodes) {
      const double demand = found.best.weight * (1 - kRounding);
      if (short_paths_carry(view_, order_, u, demand, work_limit)) continue;
      if (abandoned < kMostAbandoned) {
        LocalFlow<View>& flow = flows_.get(worker, view_, order_, context_);
        const bool settled = flow.separate(u, found.best, work_limit);
        found.work += flow.work();
        if (settled) continue;
        ++abandoned;
      }
      found.open.push_back(u);
    }
    return found;
  }

  View view_;
  Reduction& reduction_;
  const Context& context_;
  Order order_;
  PerWorker<LocalFlow<View>> flows_;
  Array<NodeId> open_;  ///< The nodes whose question has no answer yet.
  EdgeId work_ = 0;     ///< Of all searches so far.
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
