#include "community/network.hpp"

#include "graph/components.hpp"
#include "graph/contraction.hpp"
#include "graph/view.hpp"
#include "graph/volumes.hpp"

namespace cutset::community {
namespace {

// The sum over the communities of the square of their share of `values`.
double concentration(const Array<double>& values, double total, const Clustering& communities) {
  if (values.empty()) return 0;
  Array<double> sums(communities.count, 0);
  for (NodeId u = 0; u < values.size(); ++u) sums[communities.labels[u]] += values[u];
  double squares = 0;
  for (const double sum : sums) squares += (sum / total) * (sum / total);
  return squares;
}

}  // namespace

Network network_of(const Graph& graph, double resolution, const Context& context) {
  Network network{.edges = {std::shared_ptr<void>(), &graph.adjacency()},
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
  const Grouping grouping = group_by(clusters.labels, clusters.count, context);
  const auto summed = [&](const Array<double>& values) {
    if (values.empty()) return Array<double>();
    return sum_by_group<double>(grouping, context, [&](NodeId u) { return values[u]; });
  };
  return {std::make_shared<Adjacency>(
              cutset::contract(*network.edges, clusters.labels, grouping, context)),
          summed(network.volumes), summed(network.skews), network.total, network.resolution};
}

Scored scored(const Network& network, const Clustering& found, const Context& context) {
  Clustering communities = connected(network, found, context);
  const NodeId* const labels = communities.labels.data();
  const double inside = with_view(*network.edges, [&](const auto& view) {
    const auto inside_of = [&](NodeId u) {
      decltype(view.degree(u)) sum = 0;
      for (const auto [v, weight] : view.neighbors(u)) sum += weight * (labels[v] == labels[u]);
      return sum;
    };
    return sum_over<double>(context, view.nodes(), inside_of, kNodeGrain);
  });
  const double by_chance = concentration(network.volumes, network.total, communities) -
                           concentration(network.skews, network.total, communities);
  return {std::move(communities), inside / network.total - network.resolution * by_chance};
}

Clustering connected(const Network& network, const Clustering& communities,
                     const Context& context) {
  return components_within(*network.edges, communities.labels, context);
}

Clustering singletons(NodeId nodes, const Context& context) {
  return {tabulate<NodeId>(context, nodes, [](NodeId u) { return u; }), nodes};
}

Clustering project(const Clustering& communities, const Clustering& clusters,
                   const Context& context) {
  const auto label_of = [&](std::size_t u) { return communities.labels[clusters.labels[u]]; };
  return {tabulate<NodeId>(context, clusters.labels.size(), label_of), communities.count};
}

Clustering lift(const Clustering& communities, const Clustering& clusters, const Context& context) {
  return {values_by_cluster<NodeId>(clusters.labels, clusters.count, communities.labels, context),
          communities.count};
}

}  // namespace cutset::community
