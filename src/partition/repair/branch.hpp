#pragma once

#include "partition/parts.hpp"

namespace cutset::partitioning {

/// Tells what must leave a connected part together with a node, for the rest to stay connected.
class BranchFinder {
 public:
  /// All searches together may cost so many `passes` over the graph.
  BranchFinder(const Parts& parts, double passes);

  /// The node, then all that hangs from it. Empty if the node is its part's last, or if searches of
  /// `budget` edges each cannot tell.
  std::span<const NodeId> find(NodeId u, std::size_t budget);
  /// Whether all searches together have cost so much that no more is made.
  [[nodiscard]] bool exhausted() const { return allowance_ <= 0; }

 private:
  enum class Outcome { kEnclosed, kJoinsTrunk, kOpen };
  std::span<const NodeId> try_to_find(NodeId u, std::size_t budget);
  Outcome explore(NodeId start, std::size_t budget);

  const Parts& parts_;
  Array<std::uint64_t> marks_;  // The marks of earlier calls are below `unseen_`.
  std::uint64_t unseen_ = 0;    // Then come: a neighbour not yet seen, the branch, and the trunk.
  std::size_t neighbors_unseen_ = 0;
  std::vector<NodeId> branch_;
  double allowance_;  // In edges.
};

}  // namespace cutset::partitioning
