#include "community/size_limit.hpp"

#include "community/numbering.hpp"
#include "graph/grouping.hpp"
#include "graph/subgraph.hpp"

namespace cutset::community {
namespace {

// Unlike `subgraph`, this costs only the community's own edges. `place` is each node's rank in its
// community.
Graph community_alone(const Graph& graph, std::span<const NodeId> members,
                      const Array<NodeId>& labels, const Array<NodeId>& place,
                      const Context& context) {
  const auto renumber = [&](NodeId u) {
    return labels[u] == labels[members[0]] ? place[u] : kNoNode;
  };
  GraphData data{.adjacency = induce(graph.adjacency(), members, renumber, context)};
  if (graph.directed()) data.arcs = induce(*graph.data().arcs, members, renumber, context);
  if (!graph.data().loops.empty())
    for (const NodeId u : members) data.loops.push_back(graph.loop(u));
  return Graph(std::move(data));
}

// For a clique, a star or the like, which modularity will not split: breadth-first pieces, as even
// in size as the edges allow.
Clustering grow_pieces(const Adjacency& graph, NodeId most) {
  const View<false> view(graph);
  const std::size_t size = chunk_count(view.nodes(), chunk_count(view.nodes(), most));
  Clustering pieces{Array<NodeId>(view.nodes(), kNoNode)};
  std::vector<NodeId> piece;
  for (NodeId root = 0; root < view.nodes(); ++root) {
    if (pieces.labels[root] != kNoNode) continue;
    piece = {root};
    pieces.labels[root] = pieces.count;
    for (std::size_t next = 0; next < piece.size(); ++next)
      for (const auto neighbor : view.neighbors(piece[next])) {
        if (piece.size() == size) break;
        if (pieces.labels[neighbor.node] != kNoNode) continue;
        pieces.labels[neighbor.node] = pieces.count;
        piece.push_back(neighbor.node);
      }
    ++pieces.count;
  }
  return pieces;
}

Clustering split(const Graph& community, NodeId most, double resolution, const Search& search,
                 const Context& context) {
  Clustering pieces = search.run(network_of(community, resolution, context), context);
  if (pieces.count == 1) pieces = grow_pieces(community.adjacency(), most);
  renumber(pieces, numbers_by_size(pieces, context), context);
  return pieces;
}

}  // namespace

std::vector<Chain> limit_sizes(const Graph& graph, Clustering& communities, NodeId most,
                               double resolution, const Search& search, const Context& context) {
  std::vector<Chain> chains(communities.count);
  for (NodeId community = 0; community < communities.count; ++community)
    chains[community] = {static_cast<PartId>(community)};
  Array<NodeId> place(graph.nodes());
  while (true) {
    const Grouping members = group_by(communities.labels, communities.count, context);
    const Array<NodeId> large = select_indices(
        context, communities.count, [&](NodeId group) { return members[group].size() > most; });
    if (large.empty()) return chains;

    std::vector<Clustering> splits(large.size());
    const Context inner = context.share(large.size());
    context.run(large.size(), [&](std::size_t i, int) {
      context.report("splitting large communities", static_cast<double>(i) / large.size());
      const std::span<const NodeId> nodes = members[large[i]];
      for (NodeId rank = 0; rank < nodes.size(); ++rank) place[nodes[rank]] = rank;
      // Under resolution 1 a community of its own would tend to stay whole.
      splits[i] = split(community_alone(graph, nodes, communities.labels, place, inner), most,
                        std::max(resolution, 1.0), search.variant(large[i]), inner);
    });

    // Piece 0 takes over its parent's label, and the others get new ones.
    for (std::size_t i = 0; i < large.size(); ++i) {
      for (const NodeId u : members[large[i]])
        if (const NodeId piece = splits[i].labels[place[u]]; piece > 0)
          communities.labels[u] = communities.count + piece - 1;
      chains[large[i]].push_back(0);
      for (NodeId piece = 1; piece < splits[i].count; ++piece)
        chains.emplace_back(chains[large[i]]).back() = static_cast<PartId>(piece);
      communities.count += splits[i].count - 1;
    }
  }
}

}  // namespace cutset::community
