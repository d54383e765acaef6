#include "community/network.hpp"

#include <cassert>

#include "community/invariants.hpp"
#include "graph/components.hpp"
#include "graph/contraction.hpp"
#include "graph/view.hpp"
#include "graph/volumes.hpp"

namespace cutset::community {
namespace {

// The sum over the communities of the square of their share of `values`.
double concentration(const Array<double>& values, double total, const Clustering& communities) {
  double squares = 0;
  for (const double sum : sums_by_label(values, communities))
    squares += (sum / total) * (sum / total);
  return squares;
}

}  // namespace

Array<double> sums_by_label(const Array<double>& values, const Clustering& communities) {
  Array<double> sums(values.empty() ? 0 : communities.count, 0);
  for (NodeId u = 0; u < values.size(); ++u) sums[communities.labels[u]] += values[u];
  return sums;
}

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
  Network coarse{std::make_shared<Adjacency>(
                     cutset::contract(*network.edges, clusters.labels, grouping, context)),
                 summed(network.volumes), summed(network.skews), network.total, network.resolution};
  assert(contracts(network, clusters, coarse, context));
  return coarse;
}

Network inside(const Network& network, const Clustering& groups, const Context& context) {
  const Adjacency& all = *network.edges;
  const View<false> view(all);
  const NodeId* const labels = groups.labels.data();
  const auto kept = std::make_shared<Adjacency>();
  kept->offsets.resize(all.offsets.size());
  const auto count_row = [&](NodeId u) {
    EdgeId count = 0;
    for (const auto neighbor : view.neighbors(u)) count += labels[neighbor.node] == labels[u];
    kept->offsets[u] = count;
  };
  for_each_index(context, view.nodes(), count_row, kNodeGrain);
  counts_to_offsets(context, kept->offsets);
  kept->targets.resize(kept->offsets.back());
  kept->weights.resize(all.weighted() ? kept->offsets.back() : 0);
  const auto copy_row = [&](NodeId u) {
    for (EdgeId edge = view.begin(u), to = kept->offsets[u]; to < kept->offsets[u + 1]; ++edge) {
      kept->targets[to] = view.target(edge);
      if (all.weighted()) kept->weights[to] = all.weights[edge];
      to += labels[view.target(edge)] == labels[u];
    }
  };
  for_each_index(context, view.nodes(), copy_row, kNodeGrain);
  return {kept, network.volumes, network.skews, network.total, network.resolution};
}

double quality(const Network& network, const Clustering& communities, const Context& context) {
  const NodeId* const labels = communities.labels.data();
  const double within = with_view(*network.edges, [&](const auto& view) {
    const auto inside_of = [&](NodeId u) {
      decltype(view.degree(u)) sum = 0;
      for (const auto [v, weight] : view.neighbors(u)) sum += weight * (labels[v] == labels[u]);
      return sum;
    };
    return sum_over<double>(context, view.nodes(), inside_of, kNodeGrain);
  });
  const double by_chance = concentration(network.volumes, network.total, communities) -
                           concentration(network.skews, network.total, communities);
  return within / network.total - network.resolution * by_chance;
}

Scored scored(const Network& network, const Clustering& found, const Context& context) {
  Clustering communities = connected(network, found, context);
  const double reached = quality(network, communities, context);
  return {std::move(communities), reached};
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
