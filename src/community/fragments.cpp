#include "community/fragments.hpp"

#include <cassert>

#include "community/invariants.hpp"
#include "community/local_moves.hpp"
#include "graph/view.hpp"

namespace cutset::community {
namespace {

// The members of the fragments, by piece; other pieces have none.
Grouping fragments(const Network& network, const Clustering& pieces, const Context& context) {
  const Array<NodeId> sizes = cluster_sizes(pieces, context);
  const auto squares = sum_over<double>(
      context, pieces.count, [&](NodeId piece) { return 1.0 * sizes[piece] * sizes[piece]; });
  const double most = std::max(1.0, kTuning.fragment_share * squares / network.nodes());
  if (std::ranges::min(sizes) > most) return {};
  const View<false> view(network.edges);
  const Array<NodeId> small = select_indices(context, view.nodes(), [&](NodeId u) {
    return sizes[pieces.labels[u]] <= most && view.neighbor_count(u) > 0;
  });
  const Array<NodeId> labels =
      tabulate<NodeId>(context, small.size(), [&](NodeId i) { return pieces.labels[small[i]]; });
  Grouping ends = group_by(labels, pieces.count, context);
  for_each_index(context, small.size(),
                 [&](NodeId i) { ends.members[i] = small[ends.members[i]]; });
  return ends;
}

// One round of joining. `rows` has a node for each piece, but only the fragments' edges.
Clustering joined(const Network& network, const Clustering& pieces, Adjacency rows,
                  const Context& context) {
  const Network coarse{std::move(rows), sums_by_label(network.volumes, pieces, context),
                       sums_by_label(network.skews, pieces, context), network.total,
                       network.resolution};
  Clustering clusters = singletons(pieces.count, context);
  join_loners(coarse, clusters, 1, pieces.count, context);
  // In a wave, a fragment may follow a neighbour whose own move is then refused.
  const View<false> view(coarse.edges);
  UnionFind touching(pieces.count, context);
  for_each_index(context, pieces.count, [&](NodeId piece) {
    for (const auto other : view.neighbors(piece))
      if (clusters.labels[other.node] == clusters.labels[piece]) touching.join(piece, other.node);
  });
  return touching.sets(context);
}

}  // namespace

Clustering without_fragments(const Network& network, const Clustering& found,
                             const Context& context) {
  Clustering pieces = connected(network, found, context);
  assert(
      quality(network, pieces, context) > quality(network, found, context) ||
      same_quality(network, quality(network, pieces, context), quality(network, found, context)));
  while (true) {
    const Grouping members = fragments(network, pieces, context);
    if (members.members.empty()) return pieces;
    Adjacency rows = cutset::contract(network.edges, pieces.labels, members, context);
    if (rows.entries() == 0) return pieces;
    const Clustering fewer = joined(network, pieces, std::move(rows), context);
    if (fewer.count == pieces.count) return pieces;
    pieces = project(fewer, pieces, context);
  }
}

}  // namespace cutset::community
