#pragma once

#include <cstdint>
#include <memory>

#include "graph/union_find.hpp"
#include "partition/parts.hpp"

namespace cutset::partitioning {

/// A level that owns its data.
struct OwnedLevel {
  Adjacency graph;
  Array<double> weights;
  Array<double> mass;
  std::size_t constraints = 1;

  [[nodiscard]] Level view() const { return {&graph, weights, mass, constraints}; }
};

/// The level on `nodes`. `number` gives the place in that list of each of them, and kNoNode for
/// their other neighbours.
[[nodiscard]] OwnedLevel extract(const Level& level, std::span<const NodeId> nodes,
                                 std::span<const NodeId> number, const Context& context);

/// Ever smaller contractions of a level.
class Hierarchy {
 public:
  explicit Hierarchy(const Level& finest) : finest_(finest) {}

  [[nodiscard]] std::size_t depth() const { return steps_.size(); }
  [[nodiscard]] Level coarsest() const {
    return steps_.empty() ? finest_ : steps_.back()->level.view();
  }

  /// Adds the contraction of these clusters of the coarsest level.
  void contract(Clustering clusters, const Context& context);
  /// Carries labels of the level above the coarsest to the coarsest; each cluster has one label.
  [[nodiscard]] Array<NodeId> carry_down(std::span<const NodeId> labels,
                                         const Context& context) const;
  /// Drops the coarsest level, and carries a partition of it to the next one.
  void expand(Parts& parts, const Context& context);

 private:
  struct Step {
    OwnedLevel level;
    Array<NodeId> cluster_of;
  };
  Level finest_;
  std::vector<std::unique_ptr<Step>> steps_;
};

}  // namespace cutset::partitioning
