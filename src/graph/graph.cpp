#include "cutset/graph.hpp"

#include "base/parallel.hpp"
#include "base/require.hpp"

namespace cutset {

Graph::Graph(GraphData data, const Execution& execution) : data_(std::move(data)) {
  const Context context(execution);
  const auto sum = [&](const Array<double>& values) {
    return sum_over<double>(context, values.size(), [&](std::size_t i) { return values[i]; });
  };
  const Adjacency& listed = directed() ? *data_.arcs : data_.adjacency;
  const int ends = directed() ? 1 : 2;
  edges_ = listed.entries() / ends + data_.weightless.size() +
           sum_over<EdgeId>(context, data_.loops.size(), [&](NodeId u) { return loop(u) > 0; });
  total_weight_ = listed.weighted() ? sum(listed.weights) : static_cast<double>(listed.entries());
  total_weight_ = total_weight_ / ends + sum(data_.loops);
  constexpr double kMaxTotalWeight = 1e300;  // Leaves room for volumes and their sums.
  require(total_weight_ <= kMaxTotalWeight, "the weights add up to more than {}; scale them down",
          kMaxTotalWeight);
  constexpr double kMinTotalWeight = 1e-306;  // Leaves room for its inverse.
  require(total_weight_ == 0 || total_weight_ >= kMinTotalWeight,
          "the weights add up to less than {}; scale them up", kMinTotalWeight);
}

std::string Graph::label(NodeId node) const {
  std::string shown = data_.labels ? (*data_.labels)[node] : "";
  return shown.empty() ? data_.names[node] : shown;
}

}  // namespace cutset
