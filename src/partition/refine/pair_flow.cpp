#include "partition/refine/pair_flow.hpp"

#include "graph/view.hpp"

namespace cutset::partitioning {

bool PairFlow::improve(Parts& parts, const Border& border, const Band& band,
                       const Context& context) {
  // Each node's pull needs a path of its own, which is not worth finding for a slight one.
  constexpr double kLeastPull = 0.02;
  pair_.load(parts, border);
  if (index_of_.size() < parts.level.nodes()) index_of_.assign(parts.level.nodes(), kNoNode);
  const Quality first = best_ = pair_.quality();
  best_room_ = least_room();
  members_.clear();
  with_view(*parts.level.graph, [&](const auto& view) {
    gather(view, border, 0, band);
    std::reverse(members_.begin(), members_.end());
    gather(view, border, 1, band);
    for (NodeId index = 0; index < members_.size(); ++index)
      index_of_[members_[index].node] = index;
    search(build(view, kLeastPull * parts.level.mean_edge_weight()), context);
  });
  moves_.clear();
  for (const Member& member : members_) {
    index_of_[member.node] = kNoNode;
    if (member.side != pair_.side_of(member.node)) moves_.push_back({member.node, member.side});
  }
  if (border.patches == 1) {
    pair_.load(parts, border);
    pair_.adopt(moves_);
  }
  constexpr double kClearly = 1 - 1e-9;  // Beyond the rounding of so many trial moves.
  return best_ < Quality{first.excess, kClearly * first.value};
}

// Breadth first from the border. At least one node of the side stays out of the band.
template <class View>
void PairFlow::gather(const View& view, const Border& border, int side, const Band& band) {
  std::size_t next = members_.size();
  const std::size_t most =
      next + static_cast<std::size_t>(band.share * pair_.tally(side).size / border.patches);
  double entries = 0;
  const auto take = [&](NodeId u) {
    if (index_of_[u] != kNoNode || pair_.side_of(u) != side || members_.size() == most ||
        entries + view.neighbor_count(u) > band.entries / border.patches)
      return;
    entries += view.neighbor_count(u);
    index_of_[u] = 0;
    members_.push_back({u, side, 0, 0});
  };
  for (const NodeId u : border.nodes) take(u);
  for (int depth = 1; depth < band.depth; ++depth)
    for (const std::size_t end = members_.size(); next < end && members_.size() < most; ++next)
      for (const auto neighbor : view.neighbors(members_[next].node)) take(neighbor.node);
}

// Returns the capacity of the present border in the network.
template <class View>
double PairFlow::build(const View& view, double least_pull) {
  edges_.clear();
  supplies_.clear();
  double present = 0;
  for (NodeId index = 0; index < members_.size(); ++index) {
    Member& member = members_[index];
    for (const auto [v, stored] : view.neighbors(member.node)) {
      const double weight = stored;
      if (const NodeId other = index_of_[v]; other != kNoNode) {
        if (other < index) continue;
        edges_.push_back({index, other, weight});
        if (members_[other].side != member.side) present += weight;
      } else if (const int side = pair_.side_of(v); side == Pair::kElsewhere) {
        member.outside += weight;
      } else {
        member.beyond += side == 0 ? weight : -weight;
      }
    }
    const double pull = pair_.pull(member.node, member.outside);
    const double supply = member.beyond - (std::abs(pull) < least_pull ? 0 : pull);
    supplies_.push_back(supply);
    present += std::max(0.0, member.side == 0 ? -supply : supply);
  }
  network_.assign(edges_, supplies_);
  return present;
}

void PairFlow::search(double bound, const Context& context) {
  constexpr int kMostPinnings = 24;
  constexpr double kPinGrowth = 1.7;
  constexpr double kRounding = 1 + 1e-9;
  met_limits_ = false;
  double count = 1;
  for (int step = 0; step < kMostPinnings && network_.solve(kRounding * bound, context); ++step) {
    try_minimum_cuts();
    if (met_limits_ || !pin_to(pair_.excess(0) > pair_.excess(1), count)) break;
    count *= kPinGrowth;
  }
  while (!flipped_.empty()) {
    flip(flipped_.back());
    flipped_.resize(flipped_.size() - 2);  // The move and its undoing.
  }
}

// Side 0 starts as small as a minimum cut allows. It stays a minimum cut when a free node joins
// with all that it can reach.
void PairFlow::try_minimum_cuts() {
  for (NodeId index = 0; index < members_.size(); ++index)
    if (members_[index].side != (network_.side(index) != 0)) flip(index);
  consider();
  for (NodeId index = 0; index < members_.size() && pair_.excess(0) == 0; ++index) {
    if (members_[index].side == 0 || network_.side(index) != Network::kFree) continue;
    std::size_t next = flipped_.size();
    for (flip(index); next < flipped_.size(); ++next)
      for (const Network::Arc& arc : network_.arcs(flipped_[next]))
        if (arc.residual > 0 && members_[arc.head].side == 1) flip(arc.head);
    consider();
  }
}

// Pins the whole of a side that is too light, and those of its neighbours that started nearest it.
bool PairFlow::pin_to(int side, std::size_t count) {
  const auto size = static_cast<NodeId>(members_.size());
  const auto on_side = [&](const Network::Arc& arc) { return members_[arc.head].side == side; };
  std::size_t added = 0;
  for (NodeId step = 0; step < size; ++step) {
    const NodeId index = side == 0 ? step : size - 1 - step;
    if (network_.pinned(index)) continue;
    if (members_[index].side != side) {
      if (added == count) continue;
      const auto arcs = network_.arcs(index);
      const bool touches = side == 0 ? members_[index].beyond > 0 : members_[index].beyond < 0;
      if (!touches && std::none_of(arcs.begin(), arcs.end(), on_side)) continue;
      ++added;
    }
    network_.pin(index, side);
  }
  return added > 0;
}

void PairFlow::flip(NodeId index) {
  Member& member = members_[index];
  double gain = member.side == 0 ? -member.beyond : member.beyond;
  for (const Network::Arc& arc : network_.arcs(index))
    gain += network_.capacity(arc) * (members_[arc.head].side == member.side ? -1 : 1);
  pair_.move(member.node, member.side, gain, member.outside, 0);  // `adopt` has the last word.
  member.side = 1 - member.side;
  flipped_.push_back(index);
}

// Of equal cuts the more even one is kept, which leaves room for later gains.
void PairFlow::consider() {
  const Quality now = pair_.quality();
  met_limits_ |= now.excess == 0;
  if (best_ < now || (!(now < best_) && least_room() <= best_room_)) return;
  best_ = now;
  best_room_ = least_room();
  flipped_.clear();
}

}  // namespace cutset::partitioning
