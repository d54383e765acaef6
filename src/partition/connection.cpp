#include "partition/connection.hpp"

#include <queue>

#include "base/random.hpp"
#include "graph/accumulator.hpp"
#include "graph/components.hpp"
#include "graph/contraction.hpp"
#include "graph/view.hpp"
#include "partition/borders.hpp"
#include "partition/branch.hpp"

namespace cutset::partitioning {
namespace {

// Each part keeps its largest piece. The others join a neighbour, from the kept pieces outwards.
void absorb_stray_pieces(Parts& parts, const Context& context) {
  const Clustering pieces = components_within(*parts.level.graph, parts.labels, context);
  if (pieces.count == parts.count()) return;
  const Grouping members = group_by(pieces.labels, pieces.count, context);
  const Adjacency quotient = contract(*parts.level.graph, pieces.labels, members, context);
  const auto part_of = [&](NodeId piece) { return parts.labels[members[piece].front()]; };
  std::vector<NodeId> order(parts.count(), kNoNode);
  for (NodeId piece = 0; piece < pieces.count; ++piece)
    if (NodeId& kept = order[part_of(piece)];
        kept == kNoNode || members[piece].size() > members[kept].size())
      kept = piece;
  std::vector<bool> settled(pieces.count);
  for (const NodeId piece : order) settled[piece] = true;

  const View<true> view(quotient);
  for (std::size_t next = 0; next < order.size(); ++next) {
    for (const auto [stray, unused] : view.neighbors(order[next])) {
      if (settled[stray]) continue;
      std::tuple best{false, 0.0, kNoNode};
      for (const auto [piece, tie] : view.neighbors(stray))
        if (settled[piece])
          best = std::max(best, {parts.fits(members[stray].front(), part_of(piece)), tie, part_of(piece)});
      if (const NodeId to = std::get<2>(best); to != part_of(stray))
        for (const NodeId u : members[stray]) parts.move(u, to);
      settled[stray] = true;
      order.push_back(stray);
    }
  }
}

template <class View>
class Connector {
 public:
  Connector(const View& view, Parts& parts, std::uint64_t seed, const Context& context)
      : view_(view), parts_(parts), context_(context), random_(seed), branches_(parts), ties_(parts.count()) {}

  void balance() {
    constexpr int kMostIdleRounds = 40;
    Parts best = parts_;
    for (int idle = 0; idle < kMostIdleRounds && best.quality().excess > 0; ++idle) {
      shed_towards_room(idle);
      if (parts_.quality().excess >= best.quality().excess) continue;
      if (parts_.quality().excess < 0.9 * best.quality().excess) idle = 0;
      best = parts_;
    }
    parts_ = std::move(best);
  }

  void polish() {
    constexpr int kSweeps = 6;
    for (int sweep = 0; sweep < kSweeps; ++sweep) {
      context_.check_cancelled();
      Array<NodeId> nodes = nodes_near_cut(parts_, context_);
      random_.shuffle(nodes);
      for (const NodeId u : nodes)
        if (const NodeId to = better_part(u); to != kNoNode && branches_.find(u, kNearby).size() == 1)
          parts_.move(u, to);
    }
  }

 private:
  static constexpr std::size_t kNearby = 512;  // Edges that the search for a branch may visit.

  void gather_ties(NodeId u) {
    ties_.add_row(view_, u, [&](NodeId v) { return parts_.labels[v]; });
  }

  // A part with room that u can join at no loss.
  NodeId better_part(NodeId u) {
    const NodeId from = parts_.labels[u];
    const double degree = view_.degree(u);
    const auto change = [&](NodeId part, double tie, double sign) {
      const Tally& tally = parts_.tallies[part];
      return parts_.goal.term(tally.cut + sign * (degree - 2 * tie), tally.mass + sign * parts_.level.mass_of(u)) -
             parts_.goal.term(tally.cut, tally.mass);
    };
    gather_ties(u);
    double bar = -change(from, ties_[from], -1);
    NodeId best = kNoNode;
    ties_.drain([&](NodeId part, double tie) {
      if (part != from && parts_.fits(u, part) && change(part, tie, 1) <= bar)
        std::tie(best, bar) = std::pair(part, change(part, tie, 1));
    });
    return best;
  }

  // Overload flows along a forest whose roots have room. The lengths of its edges are random, so a
  // border that no node can cross is avoided in a later round.
  void shed_towards_room(int idle) {
    const Borders borders(parts_, std::vector<std::uint8_t>(parts_.count(), 1), context_);
    std::vector<std::vector<const Border*>> around(parts_.count());
    for (const std::vector<Border>& round : borders.rounds())
      for (const Border& border : round)
        for (const NodeId part : border.parts) around[part].push_back(&border);

    using Reach = std::tuple<double, NodeId, const Border*>;  // Less the distance; a part; its way.
    const auto farther = [](const Reach& a, const Reach& b) { return std::get<0>(a) < std::get<0>(b); };
    std::priority_queue<Reach, std::vector<Reach>, decltype(farther)> heap(farther);
    for (NodeId part = 0; part < parts_.count(); ++part)
      if (!parts_.overloaded(part) && parts_.room(part) > 0) heap.emplace(-random_.unit() * idle / 8, part, nullptr);
    std::vector<bool> reached(parts_.count());
    std::vector<std::pair<NodeId, const Border*>> forest;
    while (!heap.empty()) {
      const auto [nearness, part, way] = heap.top();
      heap.pop();
      if (reached[part]) continue;
      reached[part] = true;
      if (way != nullptr) forest.emplace_back(part, way);
      for (const Border* border : around[part])
        heap.emplace(nearness - random_.unit(), border->parts[border->parts[0] == part], border);
    }
    for (; !forest.empty(); forest.pop_back()) shed(forest.back().first, *forest.back().second, idle);
  }

  // The longer there has been no progress, the larger the branches that may go.
  void shed(NodeId from, const Border& border, int idle) {
    if (!parts_.overloaded(from)) return;
    context_.check_cancelled();
    const NodeId to = border.parts[border.parts[0] == from];
    const auto gain_of = [&](NodeId u) {
      gather_ties(u);
      const double gain = ties_[to] > 0 ? static_cast<double>(ties_[to]) - ties_[from] : -kUnlimited;
      ties_.drain([](NodeId, double) {});
      return gain;
    };
    std::priority_queue<std::tuple<double, std::uint64_t, NodeId>> heap;
    const auto enqueue = [&](NodeId u) {
      if (parts_.labels[u] == from) heap.emplace(gain_of(u), random_.bits(), u);
    };
    for (const NodeId u : border.nodes) enqueue(u);
    while (!heap.empty() && parts_.overloaded(from)) {
      const auto [gain, tie_break, u] = heap.top();
      heap.pop();
      if (parts_.labels[u] != from || gain == -kUnlimited || gain != gain_of(u)) continue;
      const std::span<const NodeId> branch = branches_.find(u, kNearby * (1 + idle * idle));
      double weight = 0;
      for (const NodeId v : branch) weight += parts_.level.weight(v);
      const double wanted = std::max(-parts_.room(from), parts_.room(to));
      if (branch.size() > 1 && weight > wanted * (1 + idle * random_.unit())) continue;
      for (const NodeId v : branch) parts_.move(v, to);
      if (branch.empty()) continue;
      for (const auto neighbor : view_.neighbors(u))
        if (view_.neighbor_count(neighbor.node) <= kNearby) enqueue(neighbor.node);
    }
  }

  View view_;
  Parts& parts_;
  const Context& context_;
  Random random_;
  BranchFinder branches_;
  LabelAccumulator<typename View::Weight> ties_;
};

}  // namespace

void connect_parts(Parts& parts, std::uint64_t seed, const Context& context) {
  absorb_stray_pieces(parts, context);
  with_view(*parts.level.graph, [&](const auto& view) {
    Connector connector(view, parts, seed, context);
    connector.balance();
    connector.polish();
  });
}

}  // namespace cutset::partitioning
