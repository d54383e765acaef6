#pragma once

#include <deque>

#include "graph/components.hpp"
#include "graph/contraction.hpp"

namespace cutset {

/// The merging of a graph's nodes into clusters, from which a job makes its next level.
class Merger {
 public:
  Merger(const Clustering& clusters, const Context& context)
      : labels_(clusters.labels),
        members_(group_by(labels_, clusters.count, context)),
        context_(context) {}

  [[nodiscard]] const Grouping& members() const { return members_; }
  [[nodiscard]] const Context& context() const { return context_; }
  [[nodiscard]] Adjacency edges(const Adjacency& fine) const {
    return contract(fine, labels_, members_, context_);
  }
  /// Each cluster's sum of a figure of the nodes; empty if `values` is.
  [[nodiscard]] Array<double> sums(std::span<const double> values) const {
    if (values.empty()) return {};
    return sum_by_group<double>(members_, context_, [&](NodeId u) { return values[u]; });
  }

 private:
  std::span<const NodeId> labels_;
  Grouping members_;
  const Context& context_;
};

/// The values of the clusters, as those of their members.
template <class T>
Array<T> project(std::span<const T> values, const Clustering& clusters, const Context& context) {
  return tabulate<T>(context, clusters.labels.size(),
                     [&](std::size_t u) { return values[clusters.labels[u]]; });
}

/// A graph and ever smaller contractions of it. A `Level` is a graph with its job's figures for
/// each node, and makes the next one by `Level merged(const Merger&) const`.
template <class Level>
class Hierarchy {
 public:
  /// Both must outlive it.
  Hierarchy(const Level& finest, const Context& context) : finest_(finest), context_(context) {}

  [[nodiscard]] std::size_t depth() const { return steps_.size(); }
  /// Level 0 is the finest. A level stays in its place until it is dropped.
  [[nodiscard]] const Level& level(std::size_t depth) const {
    return depth == 0 ? finest_ : steps_[depth - 1].level;
  }
  [[nodiscard]] const Level& coarsest() const { return level(depth()); }
  /// Those that the coarsest level was made of.
  [[nodiscard]] const Clustering& clusters() const { return steps_.back().clusters; }

  /// Adds the level that these clusters of the coarsest one make.
  const Level& contract(Clustering clusters) {
    Level coarse = coarsest().merged(Merger(clusters, context_));
    return push(std::move(clusters), std::move(coarse));
  }
  /// The same for a level that was made in another way.
  const Level& push(Clustering clusters, Level coarse) {
    steps_.push_back({std::move(clusters), std::move(coarse)});
    return coarsest();
  }
  /// Drops the coarsest level, and returns the clusters that it was made of.
  Clustering pop() {
    Clustering clusters = std::move(steps_.back().clusters);
    steps_.pop_back();
    return clusters;
  }

  /// Carries labels from the level before the coarsest to that; each cluster has one label.
  [[nodiscard]] Array<NodeId> lift(std::span<const NodeId> labels) const {
    return values_by_cluster(clusters().labels, clusters().count, labels, context_);
  }

 private:
  struct Step {
    Clustering clusters;
    Level level;
  };

  const Level& finest_;
  const Context& context_;
  std::deque<Step> steps_;
};

}  // namespace cutset
