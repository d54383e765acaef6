#include "community/ensemble.hpp"

#include <cmath>

#include "base/random.hpp"
#include "community/faint.hpp"
#include "community/leiden.hpp"
#include "graph/view.hpp"

namespace cutset::community {
namespace {

// The groups of nodes that are together in both.
Clustering overlay(const Clustering& first, const Clustering& second, const Context& context) {
  const Grouping groups = group_by(first.labels, first.count, context);
  Clustering shared{Array<NodeId>(first.labels.size())};
  Array<NodeId> number(second.count, kNoNode);
  for (NodeId group = 0; group < first.count; ++group) {
    const NodeId oldest = shared.count;
    for (const NodeId u : groups[group]) {
      NodeId& known = number[second.labels[u]];
      if (known == kNoNode || known < oldest) known = shared.count++;
      shared.labels[u] = known;
    }
  }
  return shared;
}

// The work of one task.
class Breeder {
 public:
  Breeder(const Network& network, std::uint64_t seed, const Context& context)
      : network_(network), random_(seed), context_(context) {}

  Scored fresh() { return from_nothing(network_); }
  Scored from_the_top() {
    const std::optional<Scored> found = find_faint(network_, {}, random_.bits(), context_);
    return found ? continued(found->communities) : fresh();
  }
  Scored continued(const Clustering& start) {
    return polished(network_, start, kTuning.iterations_in_ensemble);
  }

  /// A combination of runs[own] with another run, or with a shaken copy of itself.
  Scored child(const std::vector<Scored>& runs, std::size_t own) {
    const Scored& parent = runs[own];
    const Scored& other = runs[(own + 1 + random_.below(runs.size() - 1)) % runs.size()];
    const bool alike = std::abs(parent.quality - other.quality) < kQualityTolerance;
    if (alike || random_.unit() < kTuning.share_shaken)
      return combined(parent.communities, shaken(parent.communities));
    return combined(parent.communities, other.communities);
  }

 private:
  Scored from_nothing(const Network& network) {
    const double sharpness = 1 + kTuning.most_random_sharpness * std::pow(random_.unit(), 2);
    const Leiden leiden(network, kTuning.thorough, context_);
    return polished(network, leiden.find(sharpness, random_.bits()),
                    kTuning.iterations_in_ensemble);
  }

  // An iteration at another resolution splits or merges communities as no gaining move would.
  Clustering shaken(Clustering communities) {
    Network other = network_.borrowed();
    const double factor = 1 + random_.unit();
    other.resolution *= random_.unit() < kTuning.share_merged ? 1 / factor : factor;
    const Leiden leiden(other, kTuning.thorough, context_);
    communities = leiden.improve(other, std::move(communities), random_.bits());
    return polished(network_, std::move(communities), 1).communities;
  }

  Scored combined(const Clustering& first, const Clustering& second) {
    const Clustering groups = overlay(first, second, context_);
    const Network coarse = contract(network_, groups, context_);
    Scored best = polished(coarse, lift(first, groups, context_), kTuning.iterations_in_ensemble);
    best.keep_better(
        polished(coarse, lift(second, groups, context_), kTuning.iterations_in_ensemble));
    best.keep_better(from_nothing(coarse));
    return polished(network_, project(best.communities, groups, context_), 1);
  }

  Scored polished(const Network& network, Clustering communities, int iterations) {
    const Leiden leiden(network, kTuning.thorough, context_);
    move_nodes(network, communities, {.most = 1}, random_.bits(), context_);
    Scored best;
    for (int i = 0; i < iterations; ++i) {
      communities = leiden.improve(network, std::move(communities), random_.bits());
      best.keep_better(scored(network, communities, context_));
    }
    return best;
  }

  const Network& network_;
  Random random_;
  Context context_;
};

// Puts the `count` best first and drops the rest. Near ties keep their order.
void keep_best(std::vector<Scored>& runs, std::size_t count) {
  for (std::size_t place = 0; place < count; ++place)
    for (std::size_t i = place + 1; i < runs.size(); ++i)
      if (runs[i].quality > runs[place].quality + kQualityTolerance)
        std::swap(runs[i], runs[place]);
  runs.resize(count);
}

}  // namespace

Clustering best_of_ensemble(const Network& network, const EnsemblePlan& plan,
                            const Clustering* start, std::uint64_t seed, const Context& context) {
  std::vector<Scored> runs(2 * plan.pairs);
  const std::size_t bytes = network.search_bytes();
  context.run_side_by_side(runs.size(), bytes, [&](std::size_t i, const Context& inner) {
    Breeder breeder(network, hash(seed, i), inner);
    if (i == 0 && start) {
      runs[i] = breeder.continued(*start);
    } else {
      runs[i] = plan.faint && i % 2 == 1 ? breeder.from_the_top() : breeder.fresh();
    }
  });
  // The field narrows evenly, from exploring with all runs to perfecting the best two.
  for (std::size_t left = plan.generations; left > 0; --left) {
    context.report("combining runs",
                   1 - std::pow(static_cast<double>(left) / (plan.generations + 1), 2));
    keep_best(runs, 2 * chunk_count(plan.pairs * left, plan.generations + 1));
    std::vector<Scored> children(runs.size());
    context.run_side_by_side(runs.size(), bytes, [&](std::size_t i, const Context& inner) {
      children[i] = Breeder(network, hash(seed, i, left), inner).child(runs, i);
    });
    for (std::size_t i = 0; i < runs.size(); ++i)
      if (children[i].quality > runs[i].quality - kQualityTolerance)
        runs[i] = std::move(children[i]);
  }
  keep_best(runs, 1);
  return std::move(runs[0].communities);
}

}  // namespace cutset::community
