#include "partition/repair/connection.hpp"

#include <tuple>

#include "graph/accumulator.hpp"
#include "partition/repair/shifting.hpp"

namespace cutset::partitioning {
namespace {

// Each part keeps its largest piece. The others join a neighbour, from the kept pieces outwards.
// Returns whether there were any.
bool absorb_stray_pieces(Parts& parts, const Context& context) {
  const Clustering pieces = components_within(parts.level->graph, parts.labels, context);
  if (pieces.count == parts.count()) return false;
  const Grouping members = group_by(pieces.labels, pieces.count, context);
  const Adjacency quotient = contract(parts.level->graph, pieces.labels, members, context);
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
          best = std::max(
              best, {parts.fits(members[stray].front(), part_of(piece)), tie, part_of(piece)});
      if (const NodeId to = std::get<2>(best); to != part_of(stray))
        for (const NodeId u : members[stray]) parts.move(u, to);
      settled[stray] = true;
      order.push_back(stray);
    }
  }
  return true;
}

// Keeps to the upper limits once they are met.
void balance(Parts& parts, Random& random, const Context& context) {
  if (parts.quality().excess == 0) return;
  BranchFinder branches(parts, kTuning.shifting_passes);
  Parts best(parts, context);
  for (int idle = 0;
       idle < kTuning.most_idle_shifts && best.quality().excess > 0 && !branches.exhausted();
       ++idle) {
    shift_breaches(parts, &branches, idle, random.bits(), context);
    if (parts.breaks(Limit::kUpper) && !best.breaks(Limit::kUpper)) continue;
    if (parts.quality().excess < kTuning.shifting_progress * best.quality().excess) idle = -1;
    if (parts.quality() < best.quality()) best = Parts(parts, context);
  }
  parts = std::move(best);
}

// A neighbouring part with room that u can join at no loss, or kNoNode.
template <class View, class Accumulator>
NodeId better_part(const View& view, const Parts& parts, NodeId u, Accumulator& ties) {
  const NodeId from = parts.labels[u];
  const double degree = view.degree(u);
  ties.add_row(view, u, [&](NodeId v) { return parts.labels[v]; });
  double bar = -parts.change(from, 2.0 * ties[from] - degree, -parts.level->mass_of(u));
  NodeId best = kNoNode;
  ties.drain([&](NodeId part, double tie) {
    const double change = parts.change(part, degree - 2 * tie, parts.level->mass_of(u));
    if (part != from && change <= bar && parts.may_move(u, part))
      std::tie(best, bar) = std::pair(part, change);
  });
  return best;
}

template <class View>
void polish(const View& view, Parts& parts, Random& random, const Context& context) {
  BranchFinder branches(parts,
                        kTuning.polishing_passes + kTuning.polishing_work / parts.level->work());
  PerWorker<LabelAccumulator<typename View::Weight>> accumulators(context);
  const auto wish_of = [&](NodeId u, int worker) {
    return better_part(view, parts, u, accumulators.get(worker, parts.count()));
  };
  Array<std::uint8_t> willing(view.nodes());
  for (int sweep = 0; sweep < kTuning.polishing_sweeps && !branches.exhausted(); ++sweep) {
    // The moves are serial, so all threads first pick out the few nodes that may make them.
    for_chunks(context, view.nodes(), parts.level->grain(), [&](const Chunk& chunk) {
      for (NodeId u = chunk.begin; u < chunk.end; ++u)
        willing[u] = parts.near_cut[u] && wish_of(u, chunk.worker) != kNoNode;
    });
    Array<NodeId> nodes =
        select_indices(context, view.nodes(), [&](NodeId u) { return willing[u]; });
    context.check_cancelled();
    random.shuffle(nodes);
    for (const NodeId u : nodes)
      if (const NodeId to = branches.exhausted() ? kNoNode : wish_of(u, 0);
          to != kNoNode && branches.find(u, kTuning.branch_budget).size() == 1)
        parts.move(u, to);
  }
}

}  // namespace

bool has_overloaded_hub(const Level& level, const Goal& goal, const Context& context) {
  const View<false> view(level.graph);
  const auto overloaded = [&](NodeId u) {
    if (view.neighbor_count(u) < goal.parts) return false;
    double leaves = 0;
    double lightest = kUnlimited;
    for (const auto [v, unused] : view.neighbors(u))
      if (view.neighbor_count(v) == 1) {
        ++leaves;
        lightest = std::min(lightest, level.weight(v));
      }
    const double staying = leaves - (goal.parts - 1);
    return staying > 0 && level.weight(u) + staying * lightest > goal.limits[0].most;
  };
  return sum_over<NodeId>(context, view.nodes(), overloaded, kNodeGrain) > 0;
}

void connect_parts(Parts& parts, std::uint64_t seed, const Context& context) {
  if (!absorb_stray_pieces(parts, context) && parts.quality().excess == 0) return;
  Random random(seed);
  const auto polish_parts = [&] {
    with_view(parts.level->graph, [&](const auto& view) { polish(view, parts, random, context); });
  };
  const Goal goal = std::exchange(parts.goal, parts.goal.with_lower_limits(0));
  balance(parts, random, context);
  if (parts.breaks(Limit::kUpper)) polish_parts();  // Its moves at no loss may yet make room.
  parts.goal = goal;
  if (parts.breaks(Limit::kUpper)) return;
  balance(parts, random, context);
  polish_parts();
}

}  // namespace cutset::partitioning
