#include "mincut/reduction.hpp"

#include "base/least.hpp"
#include "graph/hierarchy.hpp"
#include "graph/view.hpp"
#include "mincut/adjacency_scan.hpp"
#include "mincut/tuning.hpp"

namespace cutset::cuts {
namespace {

template <class View>
Cut lightest_node(const View& view, const Context& context) {
  const auto degree_of = [&](NodeId u) -> double { return view.degree(u); };
  const auto [degree, node] = least_over(context, view.nodes(), degree_of, kNodeGrain);
  return {degree, {node}};
}

// Padberg and Rinaldi's first two tests. No cut below the bound holds an edge that reaches it. And
// a node with half its weight on one edge can follow that edge without making a cut heavier; as
// each node follows one edge only, they can all do so at once, from the roots of that forest down.
template <class View>
Clustering safe_groups(const View& view, double bound, const Context& context) {
  UnionFind groups(view.nodes(), context);
  const auto test_edges = [&](const Chunk& chunk) {
    Array<NodeId> heavy;
    for (NodeId u = chunk.begin; u < chunk.end; ++u) {
      if (heavy.size() < view.neighbor_count(u)) heavy.resize(view.neighbor_count(u));
      std::size_t count = 0;
      double degree = 0;
      double heaviest = 0;
      for (const auto [v, weight] : view.neighbors(u)) {
        degree += weight;
        heaviest = std::max<double>(heaviest, weight);
        heavy[count] = v;
        count += (v < u) & (weight >= bound);
      }
      for (const NodeId v : std::span(heavy.data(), count)) groups.join(u, v);
      if (2 * heaviest < degree || heaviest >= bound) continue;
      EdgeId edge = view.begin(u);
      while (view.weight(edge) < heaviest) ++edge;
      groups.join(u, view.target(edge));
    }
  };
  for_chunks(context, view.nodes(), kNodeGrain, test_edges);
  return groups.sets(context);
}

// One group often holds most of the graph. Its row would be one long task, so it is left empty and
// then copied from the other rows' entries for it. That group is renumbered to be the last.
Adjacency contract_around_largest(const Adjacency& graph, Clustering& groups,
                                  const Context& context) {
  const NodeId largest = largest_cluster(groups, context);
  const NodeId last = groups.count - 1;
  for_each_index(context, groups.labels.size(), [&](std::size_t u) {
    NodeId& label = groups.labels[u];
    label = label == largest ? last : label - (label > largest);
  });
  Grouping members = group_by(groups.labels, groups.count, context);
  members.offsets.back() = members.offsets[last];
  Adjacency coarse = contract(graph, groups.labels, members, context);

  const View<true> view(coarse);
  const auto tie_to_last = [&](NodeId u) {
    double tie = 0;
    for (const auto [v, weight] : view.neighbors(u)) tie += weight * (v == last);
    return tie;
  };
  const auto ties = tabulate<double>(context, last, tie_to_last, kNodeGrain);
  const Array<NodeId> row = select_indices(context, last, [&](NodeId u) { return ties[u] > 0; });
  coarse.targets.insert(coarse.targets.end(), row.begin(), row.end());
  coarse.weights.reserve(coarse.targets.size());
  for (const NodeId u : row) coarse.weights.push_back(ties[u]);
  coarse.offsets.back() = coarse.targets.size();
  return coarse;
}

}  // namespace

void Reduction::offer(Cut cut) {
  if (cut.weight >= best_.weight) return;
  best_ = std::move(cut);
  if (merged_.count == 0) return;
  auto inside = filled<std::uint8_t>(context_, merged_.count, 0);
  for_each_index(context_, best_.side.size(), [&](std::size_t i) { inside[best_.side[i]] = 1; });
  best_.side = select_indices(context_, original_.nodes(),
                              [&](NodeId u) { return inside[merged_.labels[u]]; });
}

void Reduction::merge(Clustering groups) {
  contracted_ = contract_around_largest(graph(), groups, context_);
  if (merged_.count > 0) groups.labels = project<NodeId>(groups.labels, merged_, context_);
  merged_ = std::move(groups);
}

bool Reduction::simplify() {
  while (graph().nodes() > 1) {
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
    if (groups.count > kTuning.most_kept * graph().nodes()) return true;
    merge(std::move(groups));
  }
  return false;
}

bool Reduction::scan() {
  const double before = bound();
  Scan found = scan_by_adjacency(graph(), before, context_);
  offer(std::move(found.cut));
  const auto pays = [&] {
    return found.groups.count <= kTuning.most_kept_by_scan * graph().nodes();
  };
  if (!pays() && bound() < before) found = scan_by_adjacency(graph(), bound(), context_);
  if (!pays()) return false;
  merge(std::move(found.groups));
  return true;
}

}  // namespace cutset::cuts
