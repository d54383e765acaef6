#pragma once

#include "partition/parts.hpp"

namespace cutset::partitioning {

/// Tells what must leave a connected part together with a node, for the rest to stay connected.
class BranchFinder {
 public:
  explicit BranchFinder(const Parts& parts) : parts_(parts), marks_(parts.level.nodes(), 0) {}

  /// The node, then all that hangs from it. Empty if the node is its part's last, or if searches of
  /// `budget` edges each cannot tell.
  std::span<const NodeId> find(NodeId u, std::size_t budget);

 private:
  enum class Outcome { kEnclosed, kJoinsTrunk, kOpen };
  Outcome explore(NodeId start, std::size_t budget);

  const Parts& parts_;
  Array<std::uint64_t> marks_;  // The marks of earlier calls are below `unseen_`.
  std::uint64_t unseen_ = 0;    // Then come: a neighbour not yet seen, the branch, and the trunk.
  std::size_t neighbors_unseen_ = 0;
  std::vector<NodeId> branch_;
};

}  // namespace cutset::partitioning
