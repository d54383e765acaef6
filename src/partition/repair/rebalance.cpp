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

template <class View>
class Rebalancer {
 public:
  Rebalancer(const View& view, Parts& parts, Slack<View>& slack)
      : view_(view), parts_(parts), slack_(slack), ties_(parts.count()) {
    for (NodeId part = 0; part < parts.count(); ++part) {
      overloaded_ += parts.overloaded(part);
      fullness_.push({fullness(part), part});
    }
  }

  void run(const Context& context) {
    if (overloaded_ == 0) return;
    const auto crowded = tabulate<std::uint8_t>(
        context, parts_.count(), [&](NodeId part) { return parts_.overloaded(part); });
    const Array<NodeId> nodes = select_indices(
        context, view_.nodes(), [&](NodeId u) { return crowded[parts_.labels[u]] != 0; });
    Heap heap({}, tabulate<Ranked>(context, nodes.size(), [&](std::size_t i) {
                const double freed = relief(nodes[i]);
                return Ranked{freed > 0 ? slack_[nodes[i]] / freed : kUnlimited, nodes[i]};
              }));
    for (std::size_t step = 1; overloaded_ > 0 && !heap.empty(); ++step) {
      if (step % kNodeGrain == 0) context.check_cancelled();
      const NodeId u = heap.top().id;
      heap.pop();
      offer(u, heap);
    }
  }

 private:
  [[nodiscard]] double fullness(NodeId part) const {
    double most = -kUnlimited;
    for (std::size_t c = 0; c < parts_.level.constraints; ++c)
      if (parts_.goal.totals[c] > 0)
        most = std::max(most, -parts_.room(part, c) / parts_.goal.totals[c]);
    return most;
  }

  NodeId emptiest() {
    while (fullness_.top().key != fullness(fullness_.top().id)) fullness_.pop();
    return fullness_.top().id;
  }

  // The share of the graph's weight by which u's leaving would lower its part's overload.
  [[nodiscard]] double relief(NodeId u) const {
    double sum = 0;
    for (std::size_t c = 0; c < parts_.level.constraints; ++c)
      if (const double over = -parts_.room(parts_.labels[u], c); over > 0)
        sum += std::min(over, parts_.level.weight(u, c)) / parts_.goal.totals[c];
    return sum;
  }

  // With several weights, few parts have room in all of them.
  [[nodiscard]] bool can_take(NodeId part, NodeId u) const {
    return parts_.fits(u, part) || (parts_.level.constraints > 1 && parts_.lowers_excess(u, part));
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
          part != from && parts_.lowers_excess(u, part))
        return part;
    return kNoNode;
  }

  void offer(NodeId u, Heap& heap) {
    const NodeId from = parts_.labels[u];
    const double freed = relief(u);
    if (freed == 0 || parts_.tallies[from].size == 1) return;
    double loss = 0;
    const NodeId to = destination(u, loss);
    if (to == kNoNode) return;
    if (!heap.empty() && loss / freed > heap.top().key) return heap.push({loss / freed, u});

    overloaded_ -= 1 + parts_.overloaded(to);
    slack_.move(u, to, parts_.ties(u, to));
    for (const NodeId part : {from, to}) {
      overloaded_ += parts_.overloaded(part);
      fullness_.push({fullness(part), part});
    }
    // Only neighbours of like degree are queued anew: a hub would be looked at for each leaf.
    constexpr NodeId kLikeDegree = 4;
    for (const auto [v, weight] : view_.neighbors(u))
      if (parts_.labels[v] == from &&
          view_.neighbor_count(v) / kLikeDegree <= view_.neighbor_count(u))
        if (const double next = relief(v); next > 0) heap.push({slack_[v] / next, v});
  }

  View view_;
  Parts& parts_;
  Slack<View>& slack_;
  LabelAccumulator<typename View::Weight> ties_;
  Heap fullness_;
  NodeId overloaded_ = 0;
};

}  // namespace

template <class View>
void rebalance(const View& view, Parts& parts, Slack<View>& slack, const Context& context) {
  Rebalancer(view, parts, slack).run(context);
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
