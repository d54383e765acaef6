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

  // A majority vote over a sample picks each group's set. Any choice gives the same components, so
  // a vote that another thread overwrites does no harm.
  constexpr NodeId kSamplesPerGroup = 32;
  constexpr std::size_t kVotesPerTask = 512;
  struct alignas(8) Vote {
    NodeId root;
    NodeId lead;
  };
  Array<Vote> votes = filled(context, groups, Vote{kNoNode, 0});
  const NodeId stride = nodes / kSamplesPerGroup / groups + 1;
  const auto cast_vote = [&](NodeId sample) {
    const std::atomic_ref vote(votes[group_of(sample * stride)]);
    const auto [root, lead] = vote.load(std::memory_order_relaxed);
    const NodeId own = sets.find(sample * stride);
    vote.store(lead == 0 || root == own ? Vote{own, lead + 1} : Vote{root, lead - 1},
               std::memory_order_relaxed);
  };
  for_each_index(context, nodes / stride, cast_vote, kVotesPerTask);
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
  return connect(
      graph, highest_of(labels, context) + 1, [&](NodeId u) { return labels[u]; }, context);
}

Array<NodeId> cluster_sizes(const Clustering& clustering, const Context& context) {
  if (clustering.count == 1) return {static_cast<NodeId>(clustering.labels.size())};
  return sum_by_label<NodeId>(clustering.labels, clustering.count, context,
                              [](NodeId) { return 1; });
}

NodeId largest_cluster(const Clustering& clustering, const Context& context) {
  const Array<NodeId> sizes = cluster_sizes(clustering, context);
  return std::ranges::find(sizes, highest_of(sizes, context)) - sizes.begin();
}

}  // namespace cutset
