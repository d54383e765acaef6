#pragma once

#include <optional>
#include <span>

#include "partition/two_way.hpp"

namespace cutset {

/// Every threshold of a vector. Split r puts the r nodes with the lowest values on side 0; equal
/// values go in node order.
class ThresholdSweep {
 public:
  ThresholdSweep(const Adjacency& graph, std::span<const double> values, const TwoWayGoal& goal,
                 const Context& context);

  /// Splits that keep the goal's `min_share`: the best one, and the one nearest to `split`.
  [[nodiscard]] std::optional<NodeId> best(const Context& context) const;
  [[nodiscard]] std::optional<NodeId> nearest_allowed(NodeId split) const;
  /// The split whose sides are most alike in weight.
  [[nodiscard]] NodeId median() const { return median_; }
  /// The lighter side's share of the weight at median().
  [[nodiscard]] double median_share() const { return median_share_; }

  [[nodiscard]] double score(NodeId split) const { return scores_[split - 1]; }
  [[nodiscard]] Array<NodeId> sides(NodeId split, const Context& context) const;
  [[nodiscard]] Array<double> release_scores() && { return std::move(scores_); }

 private:
  void find_allowed(std::span<const NodeId> order, const TwoWayGoal& goal, const Context& context);

  Array<NodeId> rank_;
  Array<double> scores_;
  NodeId first_allowed_ = 1;
  NodeId last_allowed_ = 0;
  NodeId median_ = 1;
  double median_share_ = -1;
};

}  // namespace cutset
