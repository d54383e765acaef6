#pragma once

#include "cutset/graph.hpp"

namespace cutset {

/// Sums positive weights by label: a node's or a group's ties to the groups around it. Adding
/// takes no branch, and draining costs only the labels that were seen.
template <class Weight>
class LabelAccumulator {
 public:
  explicit LabelAccumulator(NodeId labels) : sums_(labels, 0), seen_(std::size_t{labels} + 1) {}

  /// Adds the weight of each of u's edges to label_of(neighbour).
  template <class View, class LabelOf>
  void add_row(const View& view, NodeId u, const LabelOf& label_of) {
    const EdgeId first = view.begin(u);
    add_each(
        view.end(u) - first, [&](std::size_t i) { return label_of(view.target(first + i)); },
        [&](std::size_t i) { return view.weight(first + i); });
  }

  /// Adds weight_at(i) to label_at(i) for each i below `size`.
  template <class LabelAt, class WeightAt>
  void add_each(std::size_t size, const LabelAt& label_at, const WeightAt& weight_at) {
    Weight* const sums = sums_.data();
    NodeId* const seen = seen_.data();
    std::size_t count = count_;
    for (std::size_t i = 0; i < size; ++i) {
      const NodeId label = label_at(i);
      const Weight before = sums[label];
      sums[label] = before + weight_at(i);
      seen[count] = label;
      count += before == 0;
    }
    count_ = count;
  }

  void add(NodeId label, Weight weight) {
    seen_[count_] = label;
    count_ += sums_[label] == 0;
    sums_[label] += weight;
  }

  [[nodiscard]] Weight operator[](NodeId label) const { return sums_[label]; }
  /// In order of first appearance.
  [[nodiscard]] std::span<const NodeId> labels() const { return {seen_.data(), count_}; }

  /// Calls visit(label, sum) in order of first appearance, and starts afresh.
  template <class Visit>
  void drain(const Visit& visit) {
    for (const NodeId label : labels()) visit(label, std::exchange(sums_[label], 0));
    count_ = 0;
  }

 private:
  Array<Weight> sums_;
  Array<NodeId> seen_;
  std::size_t count_ = 0;
};

}  // namespace cutset
