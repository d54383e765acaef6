#include "partition/repair/branch.hpp"

namespace cutset::partitioning {
namespace {
constexpr std::uint64_t kBranch = 1;
constexpr std::uint64_t kTrunk = 2;
}  // namespace

BranchFinder::BranchFinder(const Parts& parts, double passes)
    : parts_(parts), marks_(parts.level->nodes(), 0), allowance_(passes * parts.level->work()) {}

std::span<const NodeId> BranchFinder::find(NodeId u, std::size_t budget) {
  constexpr std::size_t kFirstBudget = 32;
  constexpr std::size_t kGrowth = 4;
  for (std::size_t spent = kFirstBudget; spent < budget; spent *= kGrowth)
    if (const std::span<const NodeId> branch = try_to_find(u, spent); !branch.empty())
      return branch;
  return try_to_find(u, budget);
}

std::span<const NodeId> BranchFinder::try_to_find(NodeId u, std::size_t budget) {
  const View<false> view(parts_.level->graph);
  if (exhausted()) return {};
  allowance_ -= view.neighbor_count(u);
  const NodeId part = parts_.labels[u];
  unseen_ += kTrunk + 1;
  marks_[u] = unseen_ + kBranch;
  branch_.assign(1, u);
  neighbors_unseen_ = 0;
  for (const auto neighbor : view.neighbors(u)) {
    if (parts_.labels[neighbor.node] != part) continue;
    marks_[neighbor.node] = unseen_;
    ++neighbors_unseen_;
  }

  bool has_trunk = false;
  std::pair<std::size_t, std::size_t> largest;  // The size and the start of an enclosed piece.
  for (const auto neighbor : view.neighbors(u)) {
    if (marks_[neighbor.node] != unseen_) continue;
    const std::size_t start = branch_.size();
    // One piece alone may stay, so once it is known each other one is followed to its end.
    if (has_trunk || start > 1) neighbors_unseen_ = SIZE_MAX;
    const Outcome outcome = explore(neighbor.node, budget);
    if (outcome == Outcome::kEnclosed) {
      largest = std::max(largest, {branch_.size() - start, start});
      continue;
    }
    if (outcome == Outcome::kOpen && std::exchange(has_trunk, true)) return {};
    for (; branch_.size() > start; branch_.pop_back()) marks_[branch_.back()] = unseen_ + kTrunk;
  }
  if (has_trunk) return branch_;
  if (largest.first == 0) return {};
  const auto stays = branch_.begin() + static_cast<std::ptrdiff_t>(largest.second);
  branch_.erase(stays, stays + static_cast<std::ptrdiff_t>(largest.first));
  return branch_;
}

// Breadth first, adding to the branch, until all neighbours are seen or the budget is spent.
BranchFinder::Outcome BranchFinder::explore(NodeId start, std::size_t budget) {
  const View<false> view(parts_.level->graph);
  const auto take = [&](NodeId v) {
    neighbors_unseen_ -= marks_[v] == unseen_;
    marks_[v] = unseen_ + kBranch;
    branch_.push_back(v);
  };
  std::size_t next = branch_.size();
  for (take(start); next < branch_.size(); ++next) {
    for (const auto neighbor : view.neighbors(branch_[next])) {
      const NodeId v = neighbor.node;
      --allowance_;
      if (neighbors_unseen_ == 0 || budget-- == 0) return Outcome::kOpen;
      if (marks_[v] == unseen_ + kTrunk) return Outcome::kJoinsTrunk;
      if (parts_.labels[v] == parts_.labels[start] && marks_[v] <= unseen_) take(v);
    }
  }
  return Outcome::kEnclosed;
}

}  // namespace cutset::partitioning
