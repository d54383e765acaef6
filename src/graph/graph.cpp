#include "cutset/graph.hpp"

#include <numeric>

#include "base/require.hpp"

namespace cutset {

Graph::Graph(GraphData data) : data_(std::move(data)) {
  const Adjacency& listed = directed() ? *data_.arcs : data_.adjacency;
  const int ends = directed() ? 1 : 2;
  edges_ = listed.entries() / ends + data_.weightless.size();
  total_weight_ = listed.weighted() ? std::reduce(listed.weights.begin(), listed.weights.end())
                                    : static_cast<double>(listed.entries());
  total_weight_ /= ends;
  for (const double weight : data_.loops) {
    edges_ += weight > 0 ? 1 : 0;
    total_weight_ += weight;
  }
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
