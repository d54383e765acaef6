#include <cmath>

#include "moves/schedule.hpp"
#include "partition/refine/borders.hpp"
#include "partition/refine/refinement.hpp"
#include "partition/refine/slack.hpp"
#include "partition/repair/rebalance.hpp"

namespace cutset::partitioning {
namespace {

// A judge values a node's `staying` and its `joining` another part, in units of edge weight. `urge`
// is about what a node gains by leaving, apart from its edges, and `slack` the bound to remember
// for it.

// An augmented Lagrangian: a unit of weight in a part costs its base price plus a slope times the
// part's overload, and the base price follows the overload. Both are negative in a part that is too
// light.
template <bool Several>
class PricedCut {
 public:
  explicit PricedCut(Parts& parts)
      : parts_(parts), markets_(parts.level->constraints), tariffs_(parts.loads.size()) {
    const double steepness = Several ? kTuning.several_steepness : kTuning.steepness;
    parts.prices.resize(parts.loads.size());
    const double cut_per_part = 2 * parts.cut() / parts.count();
    for (std::size_t c = 0; c < constraints(); ++c) {
      const double share = parts.goal.totals[c] / parts.count();
      const auto [least, most] = parts.goal.limits[c];
      markets_[c].slope = share > 0 ? steepness * cut_per_part / share / share : 0;
      // The last breaches can be mended only if most parts have room for a node in every weight.
      if (Several && !parts.goal.soft)
        markets_[c].margin = std::min({(most - share) / 2, (share - least) / 2,
                                       2 * parts.goal.totals[c] / parts.level->nodes()});
    }
  }

  [[nodiscard]] double urge(NodeId u) const {
    return charge(u, parts_.labels[u],
                  [&](std::size_t at, std::size_t, double) { return tariffs_[at].present; });
  }
  [[nodiscard]] double staying(NodeId u, double tie, double /*degree*/) const {
    return tie - cost(u, parts_.labels[u], -1);
  }
  [[nodiscard]] double joining(NodeId u, NodeId part, double tie, double /*degree*/,
                               double bar) const {
    return tie <= bar ? bar : tie - cost(u, part, 1);
  }
  [[nodiscard]] static double slack(double own, double strongest, double /*gain*/) {
    return own - strongest;
  }
  [[nodiscard]] NodeId refuge(NodeId u) const {
    NodeId best = markets_[0].emptiest;
    for (std::size_t c = 1; c < constraints(); ++c)
      if (const NodeId part = markets_[c].emptiest;
          best == parts_.labels[u] ||
          (part != parts_.labels[u] && cost(u, part, 1) < cost(u, best, 1)))
        best = part;
    return best;
  }

  void advance(double share_of_sweep) {
    for (std::size_t c = 0; c < constraints(); ++c) {
      Market& market = markets_[c];
      market.lowest = 0;
      for (NodeId part = 0; part < parts_.count(); ++part) {
        const std::size_t at = part * constraints() + c;
        const double load = parts_.loads[at];
        const Limits& limits = parts_.goal.limits[at];
        const auto tariff = [&](double slope) {
          return Tariff{parts_.prices[at] + slope * (market.margin - limits.most),
                        parts_.prices[at] - slope * (market.margin + limits.least)};
        };
        const double step = share_of_sweep * market.slope;
        parts_.prices[at] = tariff(step).price(step * load);
        tariffs_[at] = tariff(market.slope);
        tariffs_[at].present = tariffs_[at].price(market.slope * load);
        market.lowest = std::min(market.lowest, tariffs_[at].present);
        if (load < parts_.loads[market.emptiest * constraints() + c]) market.emptiest = part;
      }
    }
  }

  // Raises the prices if hard limits on several weights are still broken, and tells whether it did.
  // Greedy moves get stuck there, once each part is full in some weight.
  bool insist() {
    if (!Several || parts_.goal.soft || parts_.quality().excess == 0) return false;
    for (Market& market : markets_) market.slope *= kTuning.price_rise;
    return true;
  }

 private:
  // For one constraint.
  struct Market {
    double slope = 0;
    double margin = 0;    // By how much inside its limits a part counts as at them.
    double lowest = 0;    // Prices count from this one, so that no cost is far below 0.
    NodeId emptiest = 0;  // Any node may join this part.
  };
  // For one constraint and part.
  struct Tariff {
    double over;
    double under;
    double present = 0;  // The price when last set.

    [[nodiscard]] double price(double rise) const {
      return std::max(0.0, over + rise) + std::min(0.0, under + rise);
    }
  };

  [[nodiscard]] std::size_t constraints() const { return Several ? markets_.size() : 1; }

  template <class Price>
  [[nodiscard]] double charge(NodeId u, NodeId part, const Price& price) const {
    const std::span<const double> weights = parts_.level->weights;
    double sum = 0;
    for (std::size_t c = 0; c < constraints(); ++c) {
      const double weight = weights.empty() ? 1 : weights[u * constraints() + c];
      sum += weight * price(part * constraints() + c, c, weight);
    }
    return sum;
  }

  // What u pays in a part: `sign` is -1 if it is there already, and 1 otherwise.
  [[nodiscard]] double cost(NodeId u, NodeId part, double sign) const {
    return charge(u, part, [&](std::size_t at, std::size_t c, double weight) {
      const double load = parts_.loads[at] + sign * weight / 2;
      return tariffs_[at].price(markets_[c].slope * load) - markets_[c].lowest;
    });
  }

  Parts& parts_;
  std::vector<Market> markets_;
  std::vector<Tariff> tariffs_;
};

// Exact changes of the sum of ratios, scaled to the weight of an edge in the node's own part.
class SumOfRatios {
 public:
  explicit SumOfRatios(const Parts& parts) : parts_(parts) {}

  [[nodiscard]] static double urge(NodeId /*u*/) { return 0; }
  [[nodiscard]] double staying(NodeId u, double tie, double degree) const {
    return -saving(u, parts_.labels[u], 2 * tie - degree, -parts_.level->mass[u]);
  }
  [[nodiscard]] double joining(NodeId u, NodeId part, double tie, double degree,
                               double /*bar*/) const {
    return parts_.may_move(u, part) ? saving(u, part, degree - 2 * tie, parts_.level->mass[u])
                                    : -kUnlimited;
  }
  [[nodiscard]] static double slack(double own, double /*strongest*/, double gain) {
    return std::min(own, -gain);
  }
  [[nodiscard]] static NodeId refuge(NodeId /*u*/) { return kNoNode; }
  [[nodiscard]] static bool insist() { return false; }
  void advance(double /*share_of_sweep*/) {}

 private:
  [[nodiscard]] double saving(NodeId u, NodeId part, double cut, double mass) const {
    const double own_mass = parts_.tallies[parts_.labels[u]].mass;
    return -parts_.change(part, cut, mass) * std::max(own_mass, parts_.goal.least_mass) / 2;
  }

  const Parts& parts_;
};

// The nodes of a wave are judged at once. Those that wish to move are then judged again one by one,
// on exact figures. That step is serial, so it looks only at the edges between two such nodes.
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
    constexpr double kLeastHeat = 1e-9;  // Lets nodes move along a plateau.
    const double edge =
        std::min(parts_.level->mean_edge_weight(), kTuning.hottest * mean_cut_weight());
    const double warm_sweeps = std::max(1, sweeps - kTuning.cold_sweeps);
    const double first = parts_.quality().value;
    double drift = 0;
    for (int done = 0;
         done < sweeps || (done < sweeps + kTuning.most_extra_sweeps && judge_.insist()); ++done) {
      if (done == 2 && done < sweeps && drift < kTuning.least_drift * first) break;
      heat_ = edge * (std::max(0, sweeps - kTuning.cold_sweeps - done) / warm_sweeps + kLeastHeat);
      seed_ = hash(seed, done);
      const WaveSchedule schedule(view_.nodes(), parts_.level->work() / 2, seed_);
      schedule.sequential() ? sweep_in_turn() : sweep_in_waves(schedule);
      drift = std::max(drift, std::abs(parts_.quality().value - first));
    }
    slack_.mark_near_cut(parts_, context_);
    if (!parts_.goal.soft) rebalance(parts_, [&](NodeId u) { return slack_[u]; }, context_);
  }

 private:
  using Accumulator = LabelAccumulator<typename View::Weight>;

  struct Wish {
    NodeId node;
    NodeId part;  // kNoNode to stay.
    Parts::Ties ties;
    std::size_t rivals_end = 0;
  };
  // An edge to a node whose wish comes earlier, with the part that it had at the wave's start.
  struct Rival {
    NodeId node;
    NodeId part;
    double weight;
  };
  struct alignas(64) Block {
    std::vector<Wish> wishes;
    std::vector<Rival> rivals;
    std::vector<NodeId> restless;
  };

  // From a sample; unlimited if that has no cut edge.
  [[nodiscard]] double mean_cut_weight() const {
    constexpr std::size_t kMostSamples = 64;
    if (!View::kWeighted) return 1;
    const std::vector<NodeId> nodes = nodes_near_cut(parts_);
    double sum = 0;
    double count = 0;
    for (std::size_t i = 0; i < nodes.size(); i += nodes.size() / kMostSamples + 1)
      for (const auto [v, weight] : view_.neighbors(nodes[i])) {
        const bool cut = parts_.labels[v] != parts_.labels[nodes[i]];
        sum += cut * weight;
        count += cut;
      }
    return count > 0 ? sum / count : kUnlimited;
  }

  // The loss that u accepts in this sweep.
  [[nodiscard]] double allowance(NodeId u) const {
    const auto chance = static_cast<float>(((seed_ ^ u) * kGoldenGamma) >> 40) * 0x1p-24F;
    return heat_ * (chance * chance * std::sqrt(static_cast<float>(view_.neighbor_count(u))));
  }
  [[nodiscard]] bool restless(NodeId u) const {
    return slack_.may_be_below(u, allowance(u) + judge_.urge(u));
  }

  void sweep_in_turn() {
    constexpr NodeId kSteps = 8;
    Accumulator& ties = accumulators_.get(0, parts_.count());
    for (NodeId step = 0; step < kSteps; ++step) {
      judge_.advance(1.0 / kSteps);
      for (NodeId u = step; u < view_.nodes(); u += kSteps) {
        if (!restless(u)) continue;
        const Wish wish = wish_of(u, ties);
        if (wish.part == kNoNode || parts_.tallies[parts_.labels[u]].size == 1) continue;
        slack_.template erode<false>(u, wish.part, [](NodeId, double) {});
        parts_.move(u, wish.part, wish.ties);
      }
    }
    context_.check_cancelled();
  }

  void sweep_in_waves(const WaveSchedule& schedule) {
    blocks_.resize(schedule.widest());
    wished_in_.resize(view_.nodes());
    for_each_index(context_, view_.nodes(),
                   [waves = wished_in_.data()](NodeId u) { waves[u] = 0; });
    for (std::size_t wave = 0; wave < schedule.waves(); ++wave) {
      judge_.advance(1.0 / schedule.waves());
      const std::span<Block> blocks(blocks_.data(), schedule.blocks(wave));
      context_.run(blocks.size(), [&](std::size_t index, int worker) {
        collect_wishes(schedule.block(wave, index), wave + 1, blocks[index],
                       accumulators_.get(worker, parts_.count()));
      });
      context_.run(blocks.size(),
                   [&](std::size_t index, int) { announce(blocks[index], wave + 1); });
      for (const Block& block : blocks) grant(block);
    }
  }

  void collect_wishes(WaveSchedule::Block range, std::uint8_t wave, Block& block,
                      Accumulator& ties) {
    constexpr std::size_t kAhead = 4;
    block.restless.resize(range.end - range.begin + kAhead);
    NodeId* const nodes = block.restless.data();
    std::size_t count = 0;
    for (NodeId u = range.begin; u < range.end; ++u) {
      nodes[count] = u;
      count += restless(u);
    }
    block.wishes.clear();
    for (std::size_t i = 0; i < count; ++i) {
      view_.prefetch_row(nodes[i + kAhead]);
      if (const Wish wish = wish_of(nodes[i], ties); wish.part != kNoNode) {
        block.wishes.push_back(wish);
        wished_in_[wish.node] = wave;
      }
    }
  }

  // Neighbours lose slack as if every wish were granted.
  void announce(Block& block, std::uint8_t wave) {
    block.rivals.clear();
    for (Wish& wish : block.wishes) {
      const auto meet = [&, u = wish.node, wished_in = wished_in_.data()](NodeId v, double weight) {
        if ((wished_in[v] == wave) & (v < u)) block.rivals.push_back({v, parts_.labels[v], weight});
      };
      context_.threads() > 1 ? slack_.template erode<true>(wish.node, wish.part, meet)
                             : slack_.template erode<false>(wish.node, wish.part, meet);
      wish.rivals_end = block.rivals.size();
    }
  }

  Wish wish_of(NodeId u, Accumulator& ties) {
    const NodeId from = parts_.labels[u];
    ties.add_row(view_, u, [labels = parts_.labels.data()](NodeId v) { return labels[v]; });
    typename View::Weight all = View::kWeighted ? 0 : view_.neighbor_count(u);
    if constexpr (View::kWeighted) ties.for_each([&](NodeId, double tie) { all += tie; });
    const double degree = all;
    const NodeId refuge = judge_.refuge(u);
    Wish wish{u, refuge == from ? kNoNode : refuge, {degree, static_cast<double>(ties[from])}};
    double bar = -kUnlimited;
    if (wish.part != kNoNode) {
      wish.ties.to = ties[wish.part];
      bar = judge_.joining(u, wish.part, wish.ties.to, degree, bar);
    }
    double strongest = 0;
    ties.drain([&](NodeId part, double tie) {
      if (part == from) return;
      strongest = std::max(strongest, tie);
      if (const double value = judge_.joining(u, part, tie, degree, bar); value > bar)
        std::tie(wish.part, wish.ties.to, bar) = std::tuple(part, tie, value);
    });
    const double gain = bar - judge_.staying(u, wish.ties.from, degree);
    if (!accepts(wish, gain)) wish.part = kNoNode;
    slack_.set(u, wish.part == kNoNode ? Judge::slack(wish.ties.from, strongest, gain) : 0,
               strongest == 0);
    return wish;
  }

  // A node leaves for a part that it does not touch only to gain.
  [[nodiscard]] bool accepts(const Wish& wish, double gain) const {
    return gain > (wish.ties.to > 0 ? -allowance(wish.node) : 0);
  }

  void grant(const Block& block) {
    std::size_t next = 0;
    for (Wish wish : block.wishes) {
      auto& [u, to, ties, rivals_end] = wish;
      const NodeId from = parts_.labels[u];
      for (; next < rivals_end; ++next) {
        const auto [v, before, weight] = block.rivals[next];
        ties.from += weight * ((parts_.labels[v] == from) - (before == from));
        ties.to += weight * ((parts_.labels[v] == to) - (before == to));
      }
      const double gain = judge_.joining(u, to, ties.to, ties.all, -kUnlimited) -
                          judge_.staying(u, ties.from, ties.all);
      if (parts_.tallies[from].size > 1 && accepts(wish, gain)) parts_.move(u, to, ties);
    }
  }

  View view_;
  Parts& parts_;
  const Context& context_;
  Judge judge_;
  Slack<View> slack_;
  PerWorker<Accumulator> accumulators_;
  double heat_ = 0;
  std::uint64_t seed_ = 0;
  std::vector<Block> blocks_;
  Array<std::uint8_t> wished_in_;  // The wave of this sweep, from 1.
};

}  // namespace

void anneal(Parts& parts, int sweeps, std::uint64_t seed, const Context& context) {
  if (parts.level->graph.entries() == 0) return;
  Parts before(parts, context);
  with_view(parts.level->graph, [&]<class View>(const View& view) {
    if (parts.goal.objective != Objective::kCut) {
      Annealer<View, SumOfRatios>(view, parts, context).run(sweeps, seed);
    } else if (parts.level->constraints > 1) {
      Annealer<View, PricedCut<true>>(view, parts, context).run(sweeps, seed);
    } else {
      Annealer<View, PricedCut<false>>(view, parts, context).run(sweeps, seed);
    }
  });
  if (parts.worse_than(before)) parts = std::move(before);
}

}  // namespace cutset::partitioning
