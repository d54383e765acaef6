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
  Rebalancer(const View& view, Parts& parts, Slack<View>& slack, Limit limit)
      : view_(view), parts_(parts), slack_(slack), limit_(limit), ties_(parts.count()) {
    for (NodeId part = 0; part < parts.count(); ++part) note(part);
  }

  void run(const Context& context) {
    Heap heap({}, candidates(context));
    for (std::size_t step = 1; breaches_ > 0 && !heap.empty(); ++step) {
      if (step % kNodeGrain == 0) context.check_cancelled();
      const NodeId u = heap.top().id;
      heap.pop();
      offer(u, heap);
    }
  }

 private:
  [[nodiscard]] bool shedding() const { return limit_ == Limit::kUpper; }

  // The nodes of the heavy parts, or of all but the light ones, each under a lower bound on its
  // key.
  Array<Ranked> candidates(const Context& context) {
    const auto broken = tabulate<std::uint8_t>(
        context, parts_.count(), [&](NodeId part) { return parts_.breaks(limit_, part); });
    const NodeId* const labels = parts_.labels.data();
    const bool several = parts_.level.constraints > 1;
    const Array<NodeId> nodes = select_indices(context, view_.nodes(), [&](NodeId u) {
      return shedding() ? broken[labels[u]] : several || parts_.spare(labels[u]) > 0;
    });
    const auto rank = [&](std::size_t i) {
      const NodeId u = nodes[i];
      if (shedding() || !parts_.near_cut[u]) return ranked(u, slack_[u]);
      double loss = 0;
      for (const auto [v, weight] : view_.neighbors(u))
        loss += static_cast<double>(weight) * (labels[v] == labels[u] ? 1 : -broken[labels[v]]);
      return ranked(u, loss);
    };
    return tabulate<Ranked>(context, nodes.size(), rank, kNodeGrain);
  }

  [[nodiscard]] Ranked ranked(NodeId u, double loss) const {
    const double mended = relief(u, kNoNode);
    return {mended > 0 ? loss / mended : kUnlimited, u};
  }

  // The least is that of the part that should take the next node.
  [[nodiscard]] double fullness(NodeId part) const {
    double tightest = kUnlimited;
    for (std::size_t c = 0; c < parts_.level.constraints; ++c)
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
    for (std::size_t c = 0; c < parts_.level.constraints; ++c) {
      const double need = needy == kNoNode ? kUnlimited : -parts_.leeway(limit_, needy, c);
      if (const double mended = std::min(need, parts_.level.weight(u, c)); mended > 0)
        sum += mended / parts_.goal.totals[c];
    }
    return sum;
  }

  // With several weights, few moves keep the limits in all of them.
  [[nodiscard]] bool can_take(NodeId part, NodeId u) const {
    return (shedding() || relief(u, part) > 0) &&
           (parts_.may_move(u, part) ||
            (parts_.level.constraints > 1 && parts_.lowers_excess(u, part)));
  }

  // A neighbouring part that can take u, else the emptiest, else one that is better off with u.
  NodeId destination(NodeId u, double& loss) {
    const NodeId from = parts_.labels[u];
    ties_.add_row(view_, u, [labels = parts_.labels.data()](NodeId v) { return labels[v]; });
    const double own = ties_[from];
    NodeId best = kNoNode;
    double strongest = 0;
    ties_.drain([&](NodeId part, double tie) {
      if (tie > strongest && part != from && can_take(part, u))
        std::tie(best, strongest) = std::pair(part, tie);
    });
    loss = own - strongest;
    if (best != kNoNode) return best;
    const NodeId first = emptiest();
    constexpr NodeId kMostTried = 64;
    const NodeId tried = parts_.level.constraints > 1 ? std::min(parts_.count(), kMostTried) : 1;
    for (NodeId i = 0; i < tried; ++i)
      if (const NodeId part = (first + i) % parts_.count();
          part != from && (shedding() ? parts_.lowers_excess(u, part) : can_take(part, u)))
        return part;
    return kNoNode;
  }

  void offer(NodeId u, Heap& heap) {
    const NodeId from = parts_.labels[u];
    if (relief(u, kNoNode) == 0 || parts_.tallies[from].size == 1) return;
    double loss = 0;
    const NodeId to = destination(u, loss);
    if (to == kNoNode) return;
    const double key = loss / relief(u, to);
    if (!heap.empty() && key > heap.top().key) return heap.push({key, u});

    breaches_ -= parts_.breaks(limit_, from) + parts_.breaks(limit_, to);
    slack_.move(u, to, parts_.ties(u, to));
    note(from);
    note(to);
    // Only neighbours of like degree are queued anew: a hub would be looked at for each leaf.
    constexpr NodeId kLikeDegree = 4;
    for (const auto [v, weight] : view_.neighbors(u))
      if ((shedding() ? parts_.labels[v] == from : parts_.labels[v] != to) &&
          view_.neighbor_count(v) / kLikeDegree <= view_.neighbor_count(u))
        if (const Ranked next = ranked(v, slack_[v]); next.key < kUnlimited) heap.push(next);
  }

  View view_;
  Parts& parts_;
  Slack<View>& slack_;
  Limit limit_;
  LabelAccumulator<typename View::Weight> ties_;
  Heap fullness_;
  NodeId breaches_ = 0;
};

}  // namespace

template <class View>
void rebalance(const View& view, Parts& parts, Slack<View>& slack, const Context& context) {
  for (const Limit limit : {Limit::kUpper, Limit::kLower})
    if (parts.breaks(limit)) Rebalancer(view, parts, slack, limit).run(context);
}
template void rebalance(const View<false>&, Parts&, Slack<View<false>>&, const Context&);
template void rebalance(const View<true>&, Parts&, Slack<View<true>>&, const Context&);

void rebalance(Parts& parts, const Context& context) {
  if (parts.quality().excess == 0) return;
  with_view(*parts.level.graph, [&](const auto& view) {
    Slack slack(view, parts, context);
    rebalance(view, parts, slack, context);
  });
}

void fill_empty_parts(Parts& parts) {
  std::vector<NodeId> empty;
  for (NodeId part = 0; part < parts.count(); ++part)
    if (parts.tallies[part].size == 0) empty.push_back(part);
  if (empty.empty()) return;
  Array<Ranked> candidates;
  with_view(*parts.level.graph, [&](const auto& view) {
    for (NodeId u = 0; u < view.nodes(); ++u)
      candidates.push_back({parts.goal.term(view.degree(u), parts.level.mass_of(u)), u});
  });
  for (Heap heap({}, std::move(candidates)); !empty.empty() && !heap.empty(); heap.pop()) {
    if (parts.tallies[parts.labels[heap.top().id]].size == 1) continue;
    parts.move(heap.top().id, empty.back());
    empty.pop_back();
  }
}

}  // namespace cutset::partitioning
