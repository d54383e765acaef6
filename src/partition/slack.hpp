#pragma once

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
    bounds[u] = ties.to - std::max(ties.from, ties.from - bounds[u]);
    near_cut[u] = 1;
    parts_.move(u, to, ties);
  }

 private:
  View view_;
  Parts& parts_;
  Array<double> bounds_;
};

}  // namespace cutset::partitioning
