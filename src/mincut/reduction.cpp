#include "mincut/reduction.hpp"

#include "graph/contraction.hpp"
#include "graph/view.hpp"

namespace cutset::cuts {
namespace {

/// A contraction that keeps a greater share of the nodes costs more than it saves.
constexpr double kMostKept = 0.75;

template <class View>
Cut lightest_node(const View& view, const Context& context) {
  using Candidate = std::pair<double, NodeId>;
  const auto lightest_of = [&](const Chunk& chunk) {
    Candidate best{view.degree(chunk.begin), chunk.begin};
    for (NodeId u = chunk.begin + 1; u < chunk.end; ++u)
      if (const double degree = view.degree(u); degree < best.first) best = {degree, u};
    return best;
  };
  const auto [degree, node] =
      reduce_chunks(context, view.nodes(), kNodeGrain, Candidate{view.degree(0), 0}, lightest_of,
                    [](Candidate a, Candidate b) { return std::min(a, b); });
  return {degree, {node}};
}

// Padberg and Rinaldi's first two tests. No cut below the bound holds an edge that reaches it. And
// a node with half its weight on one edge can follow that edge without making a cut heavier; as
// each node follows one edge only, they can all do so at once, from the roots of that forest down.
template <class View>
Clustering safe_groups(const View& view, double bound, const Context& context) {
  UnionFind groups(view.nodes(), context);
  const auto test_edges = [&](NodeId u) {
    double degree = 0;
    double heaviest = 0;
    for (const auto [v, weight] : view.neighbors(u)) {
      degree += weight;
      heaviest = std::max<double>(heaviest, weight);
      if (v < u && weight >= bound) groups.join(u, v);
    }
    if (2 * heaviest < degree || heaviest >= bound) return;
    EdgeId edge = view.begin(u);
    while (view.weight(edge) < heaviest) ++edge;
    groups.join(u, view.target(edge));
  };
  for_each_index(context, view.nodes(), test_edges, kNodeGrain);
  return groups.sets(context);
}

}  // namespace

void Reduction::offer(Cut cut) {
  if (cut.weight >= best_.weight) return;
  best_ = std::move(cut);
  merges_before_best_ = merges_.size();
}

void Reduction::merge(Clustering groups) {
  const Grouping members = group_by(groups.labels, groups.count, context_);
  contracted_ = contract(graph(), groups.labels, members, context_);
  merges_.push_back(std::move(groups));
}

bool Reduction::simplify() {
  while (true) {
    Cut single =
        with_view(graph(), [&](const auto& view) { return lightest_node(view, context_); });
    const double least_degree = single.weight;
    offer(std::move(single));
    if (graph().nodes() <= kTrivialNodes) return false;
    if (!graph().weighted() && bound() <= 1) return false;
    if (!graph().weighted() && least_degree > 2) return true;  // No edge passes either test.

    Clustering groups =
        with_view(graph(), [&](const auto& view) { return safe_groups(view, bound(), context_); });
    if (groups.count == 1) return false;
    if (groups.count > kMostKept * graph().nodes()) return true;
    merge(std::move(groups));
  }
}

Cut Reduction::finish() && {
  for (std::size_t step = merges_before_best_; step-- > 0;) {
    const Clustering& groups = merges_[step];
    Array<std::uint8_t> inside(groups.count, 0);
    for (const NodeId group : best_.side) inside[group] = 1;
    best_.side = select_indices(context_, static_cast<NodeId>(groups.labels.size()),
                                [&](NodeId u) { return inside[groups.labels[u]]; });
  }
  return std::move(best_);
}

}  // namespace cutset::cuts
