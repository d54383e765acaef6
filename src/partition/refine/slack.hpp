#pragma once

#include <atomic>

#include "partition/parts.hpp"

namespace cutset::partitioning {

/// For each node, a lower bound on the cut that moving it would add. Moves around it erode the
/// bound at little cost, so a node that is firmly in its part is not looked at again and again.
/// Bounds are whole steps, so the order of erosion does not matter; and they are small, so that
/// threads do not queue at a hub for long.
template <class View>
class Slack {
 public:
  Slack(const View& view, const Parts& parts, const Context& context)
      : view_(view),
        labels_(parts.labels.data()),
        scale_(std::min(kStepsPerEdge / parts.level->mean_edge_weight(), kHighestScale)),
        bounds_(view.nodes()) {
    const auto start = [&](NodeId u) { set(u, parts.near_cut[u] ? 0 : view.degree(u), true); };
    for_each_index(context, view.nodes(), start, parts.level->grain());
  }

  /// `inside` says that all of u's neighbours are in its part.
  void set(NodeId u, double bound, bool inside) {
    const auto steps = static_cast<unsigned>(std::clamp(bound * scale_, 0.0, kMostSteps));
    bounds_[u] = 2 * steps + (inside & (steps > 0));
  }
  [[nodiscard]] double operator[](NodeId u) const {
    const unsigned steps = bounds_[u] / 2;
    return steps == 0 ? -kUnlimited : steps / scale_;
  }
  /// The same as a comparison, without its branch and division.
  [[nodiscard]] bool may_be_below(NodeId u, double loss) const {
    const unsigned steps = bounds_[u] / 2;
    return (steps == 0) | (steps < loss * scale_);
  }

  /// For u's move to `part`, which is yet to be made; other threads may do the same if `Shared`.
  /// Calls meet(neighbour, weight) on the way.
  template <bool Shared, class Meet>
  void erode(NodeId u, NodeId part, const Meet& meet) {
    const NodeId from = labels_[u];
    for (const auto [v, weight] : view_.neighbors(u)) {
      const int steps = View::kWeighted
                            ? 1 + static_cast<int>(std::min(weight * scale_, kMostSteps))
                            : kStepsPerEdge;
      const int loss = 2 * steps * (1 + (labels_[v] == from) - (labels_[v] == part));
      const auto eroded = [loss](int bound) { return std::max(bound - loss, 0) & ~1; };
      if constexpr (Shared) {
        const std::atomic_ref bound(bounds_[v]);
        std::uint16_t known = bound.load(std::memory_order_relaxed);
        while (eroded(known) != known &&
               !bound.compare_exchange_weak(known, eroded(known), std::memory_order_relaxed)) {
        }
      } else {
        bounds_[v] = eroded(bounds_[v]);
      }
      meet(v, weight);
    }
  }

  void mark_near_cut(Parts& parts, const Context& context) const {
    for_each_index(context, view_.nodes(),
                   [flags = parts.near_cut.data(), bounds = bounds_.data()](NodeId u) {
                     flags[u] = ~bounds[u] & 1;
                   });
  }

 private:
  static constexpr int kStepsPerEdge = 16;
  static constexpr double kMostSteps = 32767;
  static constexpr double kHighestScale = std::numeric_limits<double>::max();

  View view_;
  const NodeId* labels_;
  double scale_;                 // Steps for each unit of weight.
  Array<std::uint16_t> bounds_;  // Twice the steps, and 1 more while the node is surely inside.
};

}  // namespace cutset::partitioning
