#include "partition/annealing.hpp"

#include <cmath>

#include "graph/accumulator.hpp"
#include "moves/schedule.hpp"
#include "partition/rebalance.hpp"

namespace cutset::partitioning {
namespace {

// A judge values a node's `staying` and its `joining` another part, in units of edge weight. `urge`
// is the most that a node can gain apart from its edges, and `slack` the bound to remember for it.

// An augmented Lagrangian: a unit of weight in a part costs its base price plus a slope times the
// part's overload, and the base price follows the overload.
class PricedCut {
 public:
  static constexpr bool kNeedsDegree = false;

  explicit PricedCut(const Parts& parts) : parts_(parts), bases_(parts.loads.size(), 0) {
    for (std::size_t c = 0; c < parts.level.constraints; ++c) {
      const double share = parts.goal.totals[c] / parts.count();
      const double cut_per_part = 2 * parts.cut() / parts.count();
      slopes_.push_back(share > 0 ? kSteepness * cut_per_part / share / share : 0);
    }
  }

  // What u pays in a part: `sign` is -1 if it is there already, and 1 otherwise.
  [[nodiscard]] double cost(NodeId u, NodeId part, double sign) const {
    double sum = 0;
    for (std::size_t c = 0; c < slopes_.size(); ++c) {
      const double weight = parts_.level.weight(u, c);
      const double over = sign * weight / 2 - parts_.room(part, c);
      sum += weight * std::max(0.0, bases_[part * slopes_.size() + c] + slopes_[c] * over);
    }
    return sum;
  }
  [[nodiscard]] double urge(NodeId u) const { return cost(u, parts_.labels[u], -1); }
  [[nodiscard]] double staying(NodeId u, double tie, double /*degree*/) const {
    return tie - urge(u);
  }
  [[nodiscard]] double joining(NodeId u, NodeId part, double tie, double /*degree*/,
                               double bar) const {
    return tie <= bar ? bar : tie - cost(u, part, 1);
  }
  [[nodiscard]] static double slack(double own, double strongest, double /*gain*/) {
    return own - strongest;
  }
  [[nodiscard]] NodeId refuge() const { return refuge_; }

  void advance(double share_of_sweep) {
    for (NodeId part = 0; part < parts_.count(); ++part) {
      for (std::size_t c = 0; c < slopes_.size(); ++c) {
        double& base = bases_[part * slopes_.size() + c];
        base = std::max(0.0, base - share_of_sweep * slopes_[c] * parts_.room(part, c));
      }
      if (parts_.room(part) > parts_.room(refuge_)) refuge_ = part;
    }
  }

 private:
  static constexpr double kSteepness = 4;

  const Parts& parts_;
  std::vector<double> bases_;
  std::vector<double> slopes_;
  NodeId refuge_ = 0;  // The emptiest part, which any node may join.
};

// Exact changes of the sum of ratios, scaled to the weight of an edge in the node's own part.
class SumOfRatios {
 public:
  static constexpr bool kNeedsDegree = true;

  explicit SumOfRatios(const Parts& parts) : parts_(parts) {}

  [[nodiscard]] static double urge(NodeId /*u*/) { return 0; }
  [[nodiscard]] double staying(NodeId u, double tie, double degree) const {
    return -saving(u, parts_.labels[u], 2 * tie - degree, -parts_.level.mass[u]);
  }
  [[nodiscard]] double joining(NodeId u, NodeId part, double tie, double degree,
                               double /*bar*/) const {
    return parts_.fits(u, part) ? saving(u, part, degree - 2 * tie, parts_.level.mass[u])
                                : -kUnlimited;
  }
  [[nodiscard]] static double slack(double own, double /*strongest*/, double gain) {
    return std::min(own, -gain);
  }
  [[nodiscard]] static NodeId refuge() { return kNoNode; }
  void advance(double /*share_of_sweep*/) {}

 private:
  [[nodiscard]] double saving(NodeId u, NodeId part, double cut, double mass) const {
    const double own_mass = parts_.tallies[parts_.labels[u]].mass;
    return -parts_.change(part, cut, mass) * std::max(own_mass, parts_.goal.least_mass) / 2;
  }

  const Parts& parts_;
};

// The nodes of a wave are judged at once. The few that want to move are then judged again one by
// one, so every move is made on exact figures.
template <class View, class Judge>
class Annealer {
 public:
  Annealer(const View& view, Parts& parts, const Context& context)
      : view_(view),
        parts_(parts),
        context_(context),
        judge_(parts),
        slack_(view, parts, context),
        accumulators_(context) {}

  void run(int sweeps, std::uint64_t seed) {
    constexpr int kColdSweeps = 2;
    constexpr double kLeastHeat = 1e-9;  // Lets nodes move along a plateau.
    const double edge = parts_.level.mean_edge_weight();
    const double warm_sweeps = std::max(1, sweeps - kColdSweeps);
    for (int done = 0; done < sweeps; ++done) {
      heat_ = edge * (std::max(0, sweeps - kColdSweeps - done) / warm_sweeps + kLeastHeat);
      seed_ = hash(seed, done);
      sweep();
    }
    rebalance(view_, parts_, slack_, context_);
  }

 private:
  struct Wish {
    NodeId node;
    NodeId part;
  };
  using Accumulator = LabelAccumulator<typename View::Weight>;

  // The loss that u accepts in this sweep.
  [[nodiscard]] double allowance(NodeId u) const {
    const auto chance = static_cast<float>(((seed_ ^ u) * kGoldenGamma) >> 40) * 0x1p-24F;
    return heat_ * (chance * chance * std::sqrt(static_cast<float>(view_.neighbor_count(u))));
  }

  void sweep() {
    const WaveSchedule schedule(view_.nodes(), parts_.level.work() / 2, seed_);
    if (schedule.sequential()) {
      constexpr NodeId kSteps = 8;
      Accumulator& ties = accumulators_.get(0, parts_.count());
      for (NodeId step = 0; step < kSteps; ++step) {
        judge_.advance(1.0 / kSteps);
        for (NodeId u = step; u < view_.nodes(); u += kSteps)
          if (const NodeId part = wish_of(u, ties); part != kNoNode) grant({u, part});
      }
      return context_.check_cancelled();
    }
    for (std::size_t wave = 0; wave < schedule.waves(); ++wave) {
      judge_.advance(1.0 / schedule.waves());
      const std::size_t blocks = schedule.blocks(wave);
      if (wishes_.size() < blocks) wishes_.resize(blocks);
      context_.run(blocks, [&](std::size_t index, int worker) {
        Accumulator& ties = accumulators_.get(worker, parts_.count());
        std::vector<Wish> wishes = std::move(wishes_[index]);
        wishes.clear();
        const auto [begin, end] = schedule.block(wave, index);
        for (NodeId u = begin; u < end; ++u)
          if (const NodeId part = wish_of(u, ties); part != kNoNode) wishes.push_back({u, part});
        wishes_[index] = std::move(wishes);
      });
      for (std::size_t index = 0; index < blocks; ++index)
        for (const Wish& wish : wishes_[index]) grant(wish);
    }
  }

  NodeId wish_of(NodeId u, Accumulator& ties) {
    const double allowed = allowance(u);
    if (slack_[u] >= allowed + judge_.urge(u)) return kNoNode;
    const NodeId from = parts_.labels[u];
    ties.add_row(view_, u, [labels = parts_.labels.data()](NodeId v) { return labels[v]; });
    const double degree = Judge::kNeedsDegree ? view_.degree(u) : 0;
    const double own = ties[from];
    NodeId best = judge_.refuge() == from ? kNoNode : judge_.refuge();
    double bar = best == kNoNode ? -kUnlimited : judge_.joining(u, best, 0, degree, -kUnlimited);
    double strongest = 0;
    ties.drain([&](NodeId part, double tie) {
      if (part == from) return;
      strongest = std::max(strongest, tie);
      if (const double value = judge_.joining(u, part, tie, degree, bar); value > bar)
        std::tie(best, bar) = std::pair(part, value);
    });
    const double gain = bar - judge_.staying(u, own, degree);
    slack_[u] = Judge::slack(own, strongest, gain);
    parts_.near_cut[u] = strongest > 0;
    // A node leaves for a part that it does not touch only to gain.
    return gain > (strongest > 0 ? -allowed : 0) ? best : kNoNode;
  }

  void grant(const Wish& wish) {
    const auto [u, to] = wish;
    if (parts_.tallies[parts_.labels[u]].size == 1) return;
    const Parts::Ties ties = parts_.ties(u, to);
    const double gain = judge_.joining(u, to, ties.to, ties.all, -kUnlimited) -
                        judge_.staying(u, ties.from, ties.all);
    if (gain > (ties.to > 0 ? -allowance(u) : 0)) slack_.move(u, to, ties);
  }

  View view_;
  Parts& parts_;
  const Context& context_;
  Judge judge_;
  Slack<View> slack_;
  PerWorker<Accumulator> accumulators_;
  std::vector<std::vector<Wish>> wishes_;
  double heat_ = 0;
  std::uint64_t seed_ = 0;
};

}  // namespace

void anneal(Parts& parts, int sweeps, std::uint64_t seed, const Context& context) {
  if (parts.level.graph->entries() == 0) return;
  Parts before = parts;
  with_view(*parts.level.graph, [&]<class View>(const View& view) {
    if (parts.goal.objective == Objective::kCut) {
      Annealer<View, PricedCut>(view, parts, context).run(sweeps, seed);
    } else {
      Annealer<View, SumOfRatios>(view, parts, context).run(sweeps, seed);
    }
  });
  if (before.quality() < parts.quality()) parts = std::move(before);
}

}  // namespace cutset::partitioning
