#include "partition/repair/rebalance.hpp"

#include <queue>

#include "graph/accumulator.hpp"

namespace cutset::partitioning {
namespace {

struct Ranked {
  double key;
  NodeId id;
  // The least key is on top of a heap.
  bool operator<(const Ranked& other) const {
    return key > other.key || (key == other.key && id > other.id);
  }
};
using Heap = std::priority_queue<Ranked, Array<Ranked>>;

// Mends the breaches of one limit.
template <class View>
class Rebalancer {
 public:
  Rebalancer(const View& view, Parts& parts, Limit limit, const Context& context)
      : view_(view), parts_(parts), limit_(limit), context_(context), ties_(context) {
    for (NodeId part = 0; part < parts.count(); ++part) note(part);
  }

  // The moves are serial, so all threads first pick out the few nodes that are likely to make them.
  void run(LeastLoss least_loss) {
    constexpr double kFirstShare = 1.0 / 256;
    constexpr double kGrowth = 4;
    const auto gives = tabulate<std::uint8_t>(context_, parts_.count(), [&](NodeId part) {
      return shedding() ? parts_.breaks(limit_, part)
                        : parts_.level->constraints > 1 || parts_.spare(part) > 0;
    });
    losses_ = tabulate<double>(context_, view_.nodes(), [&](NodeId u) {
      return gives[parts_.labels[u]] ? least_loss(u) : kUnlimited;
    });
    for (double share = std::max<double>(kFirstShare, 1.0 * kSamples / view_.nodes());
         breaches_ > 0 && bar_ < kUnlimited; share *= kGrowth) {
      bar_ = share < 1 ? quantile(share) : kUnlimited;
      for_chunks(context_, view_.nodes(), parts_.level->grain(), [&](const Chunk& chunk) {
        for (NodeId u = chunk.begin; u < chunk.end; ++u)
          if (key(u) < bar_) find_loss(u, chunk.worker);
      });
      Array<Ranked> cheap;
      for (const NodeId u :
           select_indices(context_, view_.nodes(), [&](NodeId v) { return key(v) < bar_; }))
        cheap.push_back({key(u), u});
      Heap heap({}, std::move(cheap));
      for (std::size_t step = 1; breaches_ > 0 && !heap.empty(); ++step) {
        if (step % kNodeGrain == 0) context_.check_cancelled();
        const NodeId u = heap.top().id;
        heap.pop();
        offer(u, heap);
      }
    }
  }

 private:
  static constexpr std::size_t kSamples = 2048;

  [[nodiscard]] bool shedding() const { return limit_ == Limit::kUpper; }

  void find_loss(NodeId u, int worker) {
    losses_[u] = parts_.near_cut[u] ? best_neighbor(u, worker).second : view_.degree(u);
  }

  // The loss for each unit mended; for kNoNode, a lower bound on it. Finite if u may mend any.
  [[nodiscard]] double key(NodeId u, NodeId to = kNoNode) const {
    const double mended = losses_[u] < kUnlimited ? relief(u, to) : 0;
    return mended > 0 ? std::min(losses_[u] / mended, std::numeric_limits<double>::max())
                      : kUnlimited;
  }

  // Of the keys, from a sample.
  [[nodiscard]] double quantile(double share) {
    std::vector<double> keys(kSamples);
    for_chunks(context_, kSamples, parts_.level->grain(), [&](const Chunk& chunk) {
      for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
        const NodeId u = i * view_.nodes() / kSamples;
        if (losses_[u] < kUnlimited) find_loss(u, chunk.worker);
        keys[i] = key(u);
      }
    });
    const auto at = keys.begin() + static_cast<std::ptrdiff_t>(share * kSamples);
    std::ranges::nth_element(keys, at);
    return *at;
  }

  // The least is that of the part that should take the next node.
  [[nodiscard]] double fullness(NodeId part) const {
    double tightest = kUnlimited;
    for (std::size_t c = 0; c < parts_.level->constraints; ++c)
      if (parts_.goal.totals[c] > 0)
        tightest = std::min(tightest, parts_.leeway(limit_, part, c) / parts_.goal.totals[c]);
    return shedding() ? -tightest : tightest;
  }

  void note(NodeId part) {
    breaches_ += parts_.breaks(limit_, part);
    fullness_.push({fullness(part), part});
  }

  NodeId emptiest() {
    while (fullness_.top().key != fullness(fullness_.top().id)) fullness_.pop();
    return fullness_.top().id;
  }

  // The share of the graph's weight by which u's move to `to` would mend a breach; for kNoNode, the
  // most over all parts.
  [[nodiscard]] double relief(NodeId u, NodeId to) const {
    const NodeId needy = shedding() ? parts_.labels[u] : to;
    double sum = 0;
    for (std::size_t c = 0; c < parts_.level->constraints; ++c) {
      const double need = needy == kNoNode ? kUnlimited : -parts_.leeway(limit_, needy, c);
      if (const double mended = std::min(need, parts_.level->weight(u, c)); mended > 0)
        sum += mended / parts_.goal.totals[c];
    }
    return sum;
  }

  // With several weights, few moves keep the limits in all of them.
  [[nodiscard]] bool can_take(NodeId part, NodeId u) const {
    return (shedding() || relief(u, part) > 0) &&
           (parts_.may_move(u, part) ||
            (parts_.level->constraints > 1 && parts_.lowers_excess(u, part)));
  }

  // The neighbouring part that can take u and is tied to it most, or kNoNode; and the loss.
  std::pair<NodeId, double> best_neighbor(NodeId u, int worker) {
    const NodeId from = parts_.labels[u];
    auto& ties = ties_.get(worker, parts_.count());
    ties.add_row(view_, u, [labels = parts_.labels.data()](NodeId v) { return labels[v]; });
    const double own = ties[from];
    NodeId best = kNoNode;
    double strongest = 0;
    ties.drain([&](NodeId part, double tie) {
      if (tie > strongest && part != from && can_take(part, u))
        std::tie(best, strongest) = std::pair(part, tie);
    });
    return {best, own - strongest};
  }

  // The emptiest part, else one that is better off with u.
  NodeId distant_part(NodeId u) {
    const NodeId from = parts_.labels[u];
    const NodeId first = emptiest();
    constexpr NodeId kMostTried = 64;
    const NodeId tried = parts_.level->constraints > 1 ? std::min(parts_.count(), kMostTried) : 1;
    for (NodeId i = 0; i < tried; ++i)
      if (const NodeId part = (first + i) % parts_.count();
          part != from && (shedding() ? parts_.lowers_excess(u, part) : can_take(part, u)))
        return part;
    return kNoNode;
  }

  void offer(NodeId u, Heap& heap) {
    const NodeId from = parts_.labels[u];
    if (relief(u, kNoNode) == 0 || parts_.tallies[from].size == 1) return;
    auto [to, loss] = best_neighbor(u, 0);
    losses_[u] = loss;
    if (to == kNoNode) to = distant_part(u);
    if (to == kNoNode) return;
    if (const double exact = key(u, to); exact > (heap.empty() ? bar_ : heap.top().key)) {
      if (exact < bar_) heap.push({exact, u});
      return;
    }

    breaches_ -= parts_.breaks(limit_, from) + parts_.breaks(limit_, to);
    parts_.move(u, to);
    losses_[u] = kUnlimited;
    note(from);
    note(to);
    // Only neighbours of like degree are queued anew: a hub would be looked at for each leaf.
    constexpr NodeId kLikeDegree = 4;
    for (const auto [v, weight] : view_.neighbors(u)) {
      const NodeId part = parts_.labels[v];
      if (part == to) continue;
      losses_[v] -= static_cast<double>(weight) * (1 + (part == from));
      if ((!shedding() || part == from) && key(v) < bar_ &&
          view_.neighbor_count(v) / kLikeDegree <= view_.neighbor_count(u))
        heap.push({key(v), v});
    }
  }

  View view_;
  Parts& parts_;
  Limit limit_;
  const Context& context_;
  PerWorker<LabelAccumulator<typename View::Weight>> ties_;
  Array<double> losses_;  // About the cut that each node's move would add; unlimited if it stays.
  double bar_ = 0;        // Nodes wait outside the heap unless their key is lower.
  Heap fullness_;
  NodeId breaches_ = 0;
};

}  // namespace

void rebalance(Parts& parts, LeastLoss least_loss, const Context& context) {
  with_view(parts.level->graph, [&](const auto& view) {
    for (const Limit limit : {Limit::kUpper, Limit::kLower})
      if (parts.breaks(limit)) Rebalancer(view, parts, limit, context).run(least_loss);
  });
}

void rebalance(Parts& parts, const Context& context) {
  rebalance(parts, [](NodeId) { return -kUnlimited; }, context);
}

void fill_empty_parts(Parts& parts) {
  std::vector<NodeId> empty;
  for (NodeId part = 0; part < parts.count(); ++part)
    if (parts.tallies[part].size == 0) empty.push_back(part);
  if (empty.empty()) return;
  Array<Ranked> candidates;
  with_view(parts.level->graph, [&](const auto& view) {
    for (NodeId u = 0; u < view.nodes(); ++u)
      candidates.push_back({parts.goal.term(view.degree(u), parts.level->mass_of(u)), u});
  });
  for (Heap heap({}, std::move(candidates)); !empty.empty() && !heap.empty(); heap.pop()) {
    if (parts.tallies[parts.labels[heap.top().id]].size == 1) continue;
    parts.move(heap.top().id, empty.back());
    empty.pop_back();
  }
}

}  // namespace cutset::partitioning
