#include "flow/flow_network.hpp"
#include "partition/refine/refinement.hpp"
#include "partition/refine/tour.hpp"

namespace cutset::partitioning {
namespace {

class PairFlow {
 public:
  PairFlow(Parts& parts, const Border& border)
      : pair_(parts, border), index_of_(parts.level->nodes()) {}

  template <class View>
  std::vector<Move> propose(const View& view, const Border& border, const Band& band,
                            double least_pull, const Context& context) {
    gather(view, border, 0, band);
    std::ranges::reverse(members_);
    index_of_.clear();
    for (const Member& member : members_) index_of_.add(member.node);
    gather(view, border, 1, band);
    search(build(view, least_pull), context);
    std::vector<Move> moves;
    for (const Member& member : members_)
      if (member.side != pair_.side_of(member.node)) moves.push_back({member.node, member.side});
    return moves;
  }

 private:
  struct Member {
    NodeId node;
    int side;
    double outside;  // The weight of the edges to third parts.
    double beyond;   // Of those to side 0 beyond the band, less those to side 1.
  };

  // Breadth first from the border. At least one node of the side stays out of the band.
  template <class View>
  void gather(const View& view, const Border& border, int side, const Band& band) {
    std::size_t next = members_.size();
    const std::size_t most =
        next + static_cast<std::size_t>(band.share * pair_.tallies()[side].size / border.patches);
    double entries = std::min(band.entries / border.patches, kTuning.most_band_entries);
    const auto take = [&](NodeId u) {
      if (index_of_[u] != kNoNode || pair_.side_of(u) != side || members_.size() == most ||
          view.neighbor_count(u) > entries)
        return;
      entries -= view.neighbor_count(u);
      index_of_.add(u);
      members_.push_back({u, side, 0, 0});
    };
    for (const NodeId u : border.nodes) take(u);
    for (int depth = 1; depth < band.depth; ++depth)
      for (const std::size_t end = members_.size(); next < end && members_.size() < most; ++next)
        for (const auto neighbor : view.neighbors(members_[next].node)) take(neighbor.node);
  }

  // Returns the capacity of the present border in the network.
  template <class View>
  double build(const View& view, double least_pull) {
    std::vector<FlowNetwork::Edge> edges;
    std::vector<double> supplies;
    double present = 0;
    for (NodeId index = 0; index < members_.size(); ++index) {
      Member& member = members_[index];
      for (const auto [v, stored] : view.neighbors(member.node)) {
        const double weight = stored;
        if (const NodeId other = index_of_[v]; other != kNoNode) {
          if (other < index) continue;
          edges.push_back({index, other, weight});
          if (members_[other].side != member.side) present += weight;
        } else if (const int side = pair_.side_of(v); side == Pair::kElsewhere) {
          member.outside += weight;
        } else {
          member.beyond += side == 0 ? weight : -weight;
        }
      }
      const double pull = pair_.pull(member.node, member.outside);
      const double supply = member.beyond - (std::abs(pull) < least_pull ? 0 : pull);
      supplies.push_back(supply);
      present += std::max(0.0, member.side == 0 ? -supply : supply);
    }
    network_.assign(edges, supplies);
    return present;
  }

  void search(double bound, const Context& context) {
    constexpr double kRounding = 1 + 1e-9;
    double count = 1;
    for (int step = 0; step < kTuning.most_pinnings && network_.solve(kRounding * bound, context);
         ++step) {
      try_minimum_cuts();
      if (met_limits_ || !pin_to(pair_.excess(0) > pair_.excess(1), count)) break;
      count *= kTuning.pin_growth;
    }
    while (!flipped_.empty()) {
      flip(flipped_.back());
      flipped_.resize(flipped_.size() - 2);  // The move and its undoing.
    }
  }

  // Side 0 starts as small as a minimum cut allows. It stays a minimum cut when a free node joins
  // with all that it can reach.
  void try_minimum_cuts() {
    for (NodeId index = 0; index < members_.size(); ++index)
      if (members_[index].side != (network_.side(index) != 0)) flip(index);
    consider();
    for (NodeId index = 0; index < members_.size() && pair_.excess(0) == 0; ++index) {
      if (members_[index].side == 0 || network_.side(index) != FlowNetwork::kFree) continue;
      std::size_t next = flipped_.size();
      for (flip(index); next < flipped_.size(); ++next)
        for (const FlowNetwork::Arc& arc : network_.arcs(flipped_[next]))
          if (arc.residual > 0 && members_[arc.head].side == 1) flip(arc.head);
      consider();
    }
  }

  // Pins the whole of a side that is too light, and those of its neighbours that started nearest
  // it.
  bool pin_to(int side, std::size_t count) {
    const auto size = static_cast<NodeId>(members_.size());
    const auto on_side = [&](const FlowNetwork::Arc& arc) {
      return members_[arc.head].side == side;
    };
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

  void flip(NodeId index) {
    Member& member = members_[index];
    double gain = member.side == 0 ? -member.beyond : member.beyond;
    for (const FlowNetwork::Arc& arc : network_.arcs(index))
      gain += network_.capacity(arc) * (members_[arc.head].side == member.side ? -1 : 1);
    pair_.move(member.node, member.side, gain, member.outside, 0);  // `adopt` has the last word.
    member.side = 1 - member.side;
    flipped_.push_back(index);
  }

  // Of equal cuts the more even one is kept, which leaves room for later gains.
  void consider() {
    const Quality now = pair_.quality();
    met_limits_ |= now.excess == 0;
    if (best_ < now || (!(now < best_) && least_room() <= best_room_)) return;
    best_ = now;
    best_room_ = least_room();
    flipped_.clear();
  }

  [[nodiscard]] double least_room() const { return std::min(pair_.room(0), pair_.room(1)); }

  Pair pair_;
  FlowNetwork network_;
  NodeIndex index_of_;
  std::vector<Member> members_;  // From deep in side 0 to deep in side 1.
  std::vector<NodeId> flipped_;  // Since the best state.
  Quality best_ = pair_.quality();
  double best_room_ = least_room();
  bool met_limits_ = false;
};

}  // namespace

void flow_across_borders(Parts& parts, const Band& band, const Context& context) {
  const double least_pull = kTuning.least_pull * parts.level->mean_edge_weight();
  const auto propose = [&](const Border& border, std::uint64_t, int) {
    return with_view(parts.level->graph, [&](const auto& view) {
      return PairFlow(parts, border).propose(view, border, band, least_pull, context);
    });
  };
  visit_borders(parts, {band.rounds, 0, kTuning.flow_patch, 0, parts.level->nodes()}, propose,
                context);
}

}  // namespace cutset::partitioning
