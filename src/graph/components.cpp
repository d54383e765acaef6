#include "graph/components.hpp"

#include "graph/view.hpp"

namespace cutset {
namespace {

// Afforest's idea: two edges a node already connect nearly everything. An edge is stored at both
// ends, so the nodes of one set in each group can then skip the rest of their edges.
template <class GroupOf>
Clustering connect(const Adjacency& graph, NodeId groups, const GroupOf& group_of,
                   const Context& context) {
  const View<false> view(graph);
  const NodeId nodes = view.nodes();
  // The first edges are joined by plain stores, each to its own node's place.
  Array<NodeId> parents(nodes);
  for_chunks(context, nodes, kLightGrain, [&](const Chunk& chunk) {
    for (NodeId u = chunk.begin; u < chunk.end; ++u) {
      const NodeId v = view.neighbor_count(u) == 0 ? u : std::min(u, view.target(view.begin(u)));
      const NodeId parent = parents[u] = group_of(v) == group_of(u) ? v : u;
      parents[u] = parents[parent >= chunk.begin ? parent : u];
    }
  });
  UnionFind sets(std::move(parents));
  const auto join_edge = [&](NodeId u, EdgeId edge) {
    if (group_of(view.target(edge)) == group_of(u)) sets.join(u, view.target(edge));
  };
  for_each_index(context, nodes, [&](NodeId u) {
    if (view.neighbor_count(u) == 0) return;
    if (view.target(view.begin(u)) > u) join_edge(u, view.begin(u));
    if (view.neighbor_count(u) > 1) join_edge(u, view.end(u) - 1);
  });

  // A majority vote over a sample picks each group's set; any choice gives the same components.
  constexpr NodeId kSamplesPerGroup = 32;
  struct Vote {
    NodeId root = kNoNode;
    NodeId lead = 0;
  };
  std::vector<Vote> votes(groups);
  for (NodeId u = 0; u < nodes; u += nodes / kSamplesPerGroup / groups + 1) {
    Vote& vote = votes[group_of(u)];
    if (vote.lead == 0) vote.root = sets.find(u);
    vote.lead += vote.root == sets.find(u) ? 1 : -1;
  }
  const auto join_rest = [&](NodeId u) {
    if (view.neighbor_count(u) <= 2) return;
    const NodeId chosen = votes[group_of(u)].root;
    if (chosen != kNoNode && sets.find(u) == sets.find(chosen)) return;
    for (EdgeId edge = view.begin(u) + 1; edge + 1 < view.end(u); ++edge) join_edge(u, edge);
  };
  for_each_index(context, nodes, join_rest, kNodeGrain);
  return sets.sets(context);
}

}  // namespace

Clustering components(const Adjacency& graph, const Context& context) {
  return connect(graph, 1, [](NodeId) { return NodeId{0}; }, context);
}

Clustering components_within(const Adjacency& graph, std::span<const NodeId> labels,
                             const Context& context) {
  const auto highest_of = [&](const Chunk& chunk) {
    NodeId highest = 0;
    for (std::size_t u = chunk.begin; u < chunk.end; ++u) highest = std::max(highest, labels[u]);
    return highest;
  };
  const NodeId highest = reduce_chunks(context, labels.size(), kLightGrain, NodeId{0}, highest_of,
                                       [](NodeId a, NodeId b) { return std::max(a, b); });
  return connect(graph, highest + 1, [&](NodeId u) { return labels[u]; }, context);
}

Array<NodeId> cluster_sizes(const Clustering& clustering, const Context& context) {
  const Array<NodeId>& labels = clustering.labels;
  const NodeId count = clustering.count;
  if (count == 1) return {static_cast<NodeId>(labels.size())};
  // Each chunk counts into a table of its own, so there are fewer chunks when tables are long.
  const std::size_t grain = std::max(kLightGrain, std::size_t{4} * count);
  const std::size_t tables = chunk_count(labels.size(), grain);
  Array<NodeId> counts(tables * count);
  for_chunks(context, labels.size(), grain, [&](const Chunk& chunk) {
    NodeId* const table = &counts[chunk.index * count];
    std::fill_n(table, count, 0);
    for (std::size_t u = chunk.begin; u < chunk.end; ++u) ++table[labels[u]];
  });
  return tabulate<NodeId>(context, count, [&](NodeId cluster) {
    NodeId size = 0;
    for (std::size_t i = cluster; i < counts.size(); i += count) size += counts[i];
    return size;
  });
}

NodeId largest_cluster(const Clustering& clustering, const Context& context) {
  const Array<NodeId> sizes = cluster_sizes(clustering, context);
  return std::max_element(sizes.begin(), sizes.end()) - sizes.begin();
}

}  // namespace cutset
