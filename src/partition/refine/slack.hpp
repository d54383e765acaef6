#pragma once

#include <cstdint>

#include "base/parallel.hpp"
#include "graph/view.hpp"
#include "partition/parts.hpp"

namespace cutset::partitioning {

/// For each node, a lower bound on the cut that moving it would add. Moves keep the bounds valid at
/// little cost, so a node that is firmly in its part is not looked at again and again.
template <class View>
class Slack {
 public:
  Slack(const View& view, Parts& parts, const Context& context)
      : view_(view), parts_(parts), bounds_(tabulate<double>(context, view.nodes(), [&](NodeId u) {
          return parts.near_cut[u] ? -kUnlimited : static_cast<double>(view.degree(u));
        })) {}

  double& operator[](NodeId u) { return bounds_[u]; }

  void move(NodeId u, NodeId to, const Parts::Ties& ties) {
    const NodeId* const labels = parts_.labels.data();
    std::uint8_t* const near_cut = parts_.near_cut.data();
    double* const bounds = bounds_.data();
    const NodeId from = labels[u];
    for (const auto [v, weight] : view_.neighbors(u)) {
      bounds[v] -= static_cast<double>(weight) * (1 + (labels[v] == from) - 2 * (labels[v] == to));
      near_cut[v] = 1;
    }
    move_unnoticed(u, to, ties);
  }

  /// For a move that the neighbours learn of through an `Erosion`.
  void move_unnoticed(NodeId u, NodeId to, const Parts::Ties& ties) {
    bounds_[u] = ties.to - std::max(ties.from, ties.from - bounds_[u]);
    parts_.near_cut[u] = 1;
    parts_.move(u, to, ties);
  }

 private:
  View view_;
  Parts& parts_;
  Array<double> bounds_;
};

/// The slack that nodes have lost to moves around them, for workers that note it at once. Each has
/// its own table of whole steps, so the sums do not depend on who noted what.
class Erosion {
 public:
  using Steps = std::uint16_t;

  Erosion(const Level& level, std::size_t workers, const Context& context)
      : step_(level.graph->weighted() ? level.mean_edge_weight() / kStepsPerEdge : 1),
        tables_(workers) {
    for (Array<Steps>& table : tables_) table.resize(level.nodes());
    context.run(workers,
                [&](std::size_t i, int) { std::fill_n(tables_[i].data(), level.nodes(), 0); });
  }

  /// A function of (node, weight of an edge, how many times that weight the node loses).
  [[nodiscard]] auto noter(int worker) {
    return [table = tables_[worker].data(), scale = 1 / step_]<class Weight>(
               NodeId u, Weight weight, unsigned times) {
      unsigned steps = 1;
      if constexpr (std::is_floating_point_v<Weight>)
        steps += static_cast<unsigned>(std::min<double>(kAll, weight * scale));
      table[u] = std::min<unsigned>(kAll, table[u] + times * steps);
    };
  }

  /// Calls visit(u, loss) for each node of a range, and forgets those losses.
  template <class Visit>
  void collect(NodeId begin, NodeId end, const Visit& visit) {
    Steps* const sums = tables_[0].data();
    for (Array<Steps>& other : std::span(tables_).subspan(1)) {
      Steps* const table = other.data();
      for (std::size_t u = begin; u < end; ++u)
        sums[u] = std::min<unsigned>(kAll, sums[u] + std::exchange(table[u], 0));
    }
    for (NodeId u = begin; u < end; ++u) {
      const Steps steps = std::exchange(sums[u], 0);
      visit(u, steps == kAll ? kUnlimited : steps * step_);
    }
  }

 private:
  static constexpr double kStepsPerEdge = 32;
  static constexpr Steps kAll = UINT16_MAX;

  double step_;
  std::vector<Array<Steps>> tables_;
};

}  // namespace cutset::partitioning
