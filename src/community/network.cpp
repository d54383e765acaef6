#include "community/network.hpp"

#include <cassert>

#include "community/invariants.hpp"
#include "graph/subgraph.hpp"
#include "graph/volumes.hpp"

namespace cutset::community {

Array<double> sums_by_label(const Array<double>& values, const Clustering& communities,
                            const Context& context) {
  if (values.empty()) return {};
  return sum_by_label<double>(communities.labels, communities.count, context,
                              [&](NodeId u) { return values[u]; });
}

Network network_of(const Graph& graph, double resolution, const Context& context) {
  Network network{.edges = graph.adjacency().borrowed(),
                  .volumes = volumes(graph, context),
                  .total = graph.total_weight() > 0 ? 2 * graph.total_weight() : 1,
                  .resolution = resolution};
  if (graph.directed()) {
    network.skews = degrees(*graph.data().arcs, context);
    for_each_index(context, graph.nodes(), [&](NodeId u) {
      network.skews[u] = 2 * (network.skews[u] + graph.loop(u)) - network.volumes[u];
    });
  }
  return network;
}

Network contract(const Network& network, const Clustering& clusters, const Context& context) {
  Network coarse = network.merged(Merger(clusters, context));
  assert(contracts(network, clusters, coarse, context));
  return coarse;
}

Network inside(const Network& network, const Clustering& groups, const Context& context) {
  const NodeId* const labels = groups.labels.data();
  const auto kept = [labels](NodeId u, NodeId v) { return labels[u] == labels[v] ? v : kNoNode; };
  Network within = network.borrowed();
  within.edges = select_edges(network.edges, network.nodes(), std::identity(), kept, context);
  return within;
}

double quality(const Network& network, const Clustering& communities, const Context& context) {
  const NodeId* const labels = communities.labels.data();
  const double within = with_view(network.edges, [&](const auto& view) {
    const auto inside_of = [&](NodeId u) {
      decltype(view.degree(u)) sum = 0;
      for (const auto [v, weight] : view.neighbors(u)) sum += weight * (labels[v] == labels[u]);
      return sum;
    };
    return sum_over<double>(context, view.nodes(), inside_of, kNodeGrain);
  });
  // The sum over the communities of the square of their share of `values`.
  const auto concentration = [&](const Array<double>& values) {
    const Array<double> sums = sums_by_label(values, communities, context);
    return sum_over<double>(context, sums.size(), [&](std::size_t label) {
      return (sums[label] / network.total) * (sums[label] / network.total);
    });
  };
  const double by_chance = concentration(network.volumes) - concentration(network.skews);
  return within / network.total - network.resolution * by_chance;
}

Scored scored(const Network& network, const Clustering& found, const Context& context) {
  Clustering communities = connected(network, found, context);
  const double reached = quality(network, communities, context);
  return {std::move(communities), reached};
}

Clustering connected(const Network& network, const Clustering& communities,
                     const Context& context) {
  return components_within(network.edges, communities.labels, context);
}

Clustering singletons(NodeId nodes, const Context& context) {
  return {tabulate<NodeId>(context, nodes, [](NodeId u) { return u; }), nodes};
}

Clustering project(const Clustering& communities, const Clustering& clusters,
                   const Context& context) {
  return {cutset::project<NodeId>(communities.labels, clusters, context), communities.count};
}

Clustering lift(const Clustering& communities, const Clustering& clusters, const Context& context) {
  return {values_by_cluster<NodeId>(clusters.labels, clusters.count, communities.labels, context),
          communities.count};
}

}  // namespace cutset::community
