#include "partition/agglomeration.hpp"

#include <numeric>

#include "graph/accumulator.hpp"
#include "score/leaders.hpp"

namespace cutset::partitioning {
namespace {

// Nodes join a neighbouring cluster in descending order of their ratio.
template <class View>
Clustering merge_worst(const View& view, const Level& level, const Goal& goal,
                       const Context& context) {
  const NodeId nodes = view.nodes();
  std::vector<Tally> tallies(nodes);
  std::vector<std::pair<double, NodeId>> ranking(nodes);
  for (NodeId u = 0; u < nodes; ++u) {
    tallies[u] = {1, level.mass[u], static_cast<double>(view.degree(u))};
    ranking[u] = {goal.term(tallies[u].cut, tallies[u].mass), u};
  }
  std::sort(ranking.rbegin(), ranking.rend());
  NodeId surplus = nodes - goal.parts;
  ranking.resize(std::max<NodeId>(1, kTuning.merging_share * surplus));

  Clustering clusters{tabulate<NodeId>(context, nodes, [](NodeId u) { return u; })};
  LabelAccumulator<typename View::Weight> ties(nodes);
  for (const auto& [ratio, u] : ranking) {
    if (tallies[u].size > 1) continue;
    NodeId best = kNoNode;
    Tally merged;
    double least = kUnlimited;
    const auto offer = [&, own = tallies[u]](NodeId cluster, double tie) {
      const Tally& other = tallies[cluster];
      const Tally both{other.size + 1, other.mass + own.mass, other.cut + own.cut - 2 * tie};
      const double change = goal.term(both.cut, both.mass) - goal.term(other.cut, other.mass);
      if (best == kNoNode || change < least)
        std::tie(best, merged, least) = std::tuple(cluster, both, change);
    };
    ties.add_row(view, u, [&](NodeId v) { return clusters.labels[v]; });
    double strongest = 0;
    ties.for_each([&](NodeId, double tie) { strongest = std::max(strongest, tie); });
    ties.drain([&](NodeId cluster, double tie) {
      if (tie >= kTuning.least_merging_tie * strongest) offer(cluster, tie);
    });
    if (best == kNoNode) {  // A whole component, and so are all nodes that remain.
      const NodeId first = clusters.labels[ranking[0].second];
      offer(first != u ? first : (u + 1) % nodes, 0);
    }
    clusters.labels[u] = best;
    tallies[best] = merged;
    if (--surplus == 0) break;
  }
  clusters.count = compact_labels(clusters.labels, nodes, context);
  return clusters;
}

}  // namespace

Parts agglomerate(const Level& level, const Goal& goal, const Context& context) {
  Hierarchy hierarchy(level, context);
  while (hierarchy.coarsest().nodes() > goal.parts) {
    context.check_cancelled();
    const Level& fine = hierarchy.coarsest();
    const auto merge = [&](const auto& view) { return merge_worst(view, fine, goal, context); };
    hierarchy.contract(with_view(fine.graph, merge));
  }
  Parts parts(hierarchy.coarsest(), goal, tabulate<NodeId>(context, goal.parts, std::identity()),
              context);
  while (hierarchy.depth() > 0) parts.expand(hierarchy, context);
  return parts;
}

std::vector<NodeId> best_separated(const Level& level, const Goal& goal, NodeId count,
                                   const Context& context) {
  if (count == 0) return {};
  const auto separation_of = [&](NodeId u) {
    const double cut = with_view(level.graph, [u](auto view) -> double { return view.degree(u); });
    return -goal.term(cut, level.mass[u]);
  };
  const Array<double> separations =
      tabulate<double>(context, level.nodes(), separation_of, level.grain());
  const auto best_of = [&](std::span<const NodeId> nodes) {
    return highest(nodes, count, [&](NodeId u) { return separations[u]; });
  };
  constexpr std::size_t kNodesPerChosen = 32;
  const std::size_t grain = std::max(kLightGrain, kNodesPerChosen * count);
  std::vector<std::vector<NodeId>> chosen(chunk_count(level.nodes(), grain));
  for_chunks(context, level.nodes(), grain, [&](const Chunk& chunk) {
    Array<NodeId> nodes(chunk.end - chunk.begin);
    std::iota(nodes.begin(), nodes.end(), chunk.begin);
    chosen[chunk.index] = best_of(nodes);
  });
  std::vector<NodeId> finalists;
  for (const auto& nodes : chosen) finalists.insert(finalists.end(), nodes.begin(), nodes.end());
  return best_of(finalists);
}

}  // namespace cutset::partitioning
