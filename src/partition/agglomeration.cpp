#include "partition/agglomeration.hpp"

#include <numeric>

#include "graph/accumulator.hpp"
#include "graph/grouping.hpp"
#include "graph/view.hpp"
#include "partition/hierarchy.hpp"
#include "score/leaders.hpp"

namespace cutset::partitioning {
namespace {

// Nodes join a neighbouring cluster in descending order of their ratio.
template <class View>
Clustering merge_worst(const View& view, const Level& level, const Goal& goal,
                       const Context& context) {
  constexpr double kMergingShare = 0.7;
  // Of the strongest. Any merge helps a cluster of high ratio, even one across a faint border.
  constexpr double kLeastTie = 0.2;
  const NodeId nodes = view.nodes();
  std::vector<Tally> tallies(nodes);
  std::vector<std::pair<double, NodeId>> ranking(nodes);
  for (NodeId u = 0; u < nodes; ++u) {
    tallies[u] = {1, level.mass[u], static_cast<double>(view.degree(u))};
    ranking[u] = {goal.term(tallies[u].cut, tallies[u].mass), u};
  }
  std::sort(ranking.rbegin(), ranking.rend());
  // A round costs a contraction, so the last few of many merges share one.
  constexpr NodeId kPartsPerLastMerge = 8;
  NodeId surplus = nodes - goal.parts;
  if (surplus > goal.parts / kPartsPerLastMerge)
    ranking.resize(std::max<NodeId>(1, kMergingShare * surplus));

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
      if (tie >= kLeastTie * strongest) offer(cluster, tie);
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
  Hierarchy hierarchy(level);
  while (hierarchy.coarsest().nodes() > goal.parts) {
    context.check_cancelled();
    const Level fine = hierarchy.coarsest();
    const auto merge = [&](const auto& view) { return merge_worst(view, fine, goal, context); };
    hierarchy.contract(with_view(*fine.graph, merge), context);
  }
  Parts parts(hierarchy.coarsest(), goal, tabulate<NodeId>(context, goal.parts, std::identity()),
              context);
  while (hierarchy.depth() > 0) hierarchy.expand(parts, context);
  return parts;
}

std::vector<NodeId> best_separated(const Level& level, const Goal& goal, NodeId count,
                                   const Context& context) {
  if (count == 0) return {};
  const auto separation = [&](NodeId u) {
    const double cut =
        with_view(*level.graph, [u](const auto& view) -> double { return view.degree(u); });
    return -goal.term(cut, level.mass[u]);
  };
  constexpr std::size_t kNodesPerChosen = 32;
  const std::size_t grain = std::max(kLightGrain, kNodesPerChosen * count);
  std::vector<std::vector<NodeId>> chosen(chunk_count(level.nodes(), grain));
  for_chunks(context, level.nodes(), grain, [&](const Chunk& chunk) {
    Array<NodeId> nodes(chunk.end - chunk.begin);
    std::iota(nodes.begin(), nodes.end(), chunk.begin);
    chosen[chunk.index] = highest(nodes, count, separation);
  });
  if (chosen.size() == 1) return std::move(chosen[0]);
  std::vector<NodeId> finalists;
  for (const auto& nodes : chosen) finalists.insert(finalists.end(), nodes.begin(), nodes.end());
  return highest(finalists, count, separation);
}

}  // namespace cutset::partitioning
