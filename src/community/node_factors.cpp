#include "community/node_factors.hpp"

#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"
#include "community/records.hpp"

namespace cutset::community {
namespace {

constexpr int kRounds = 40;
constexpr double kDamping = 0.7;  // A full step would swing between the sides of a bipartite graph.
constexpr double kMostPenalty = 1e9;

struct Fit {
  Array<double> terms;
  double freedom = 0;  // How many of the edges' degrees of freedom the terms have used up.
};

// The terms a for which log w is nearest to a constant plus aᵤ + aᵥ, by ridge regression. Each
// round also estimates the penalty anew, as the variance of the rests over that of the terms.
Fit fit_terms(const Adjacency& graph, const Context& context) {
  const View<false> view(graph);
  const auto entries = static_cast<double>(view.entries());
  const Array<double> logs = tabulate<double>(
      context, view.entries(), [&](EdgeId edge) { return std::log(graph.weights[edge]); });
  const double mean =
      sum_over<double>(context, logs.size(), [&](EdgeId edge) { return logs[edge]; }) / entries;
  const auto over_nodes = [&](const auto& value_of) {
    return sum_over<double>(context, view.nodes(), value_of, kNodeGrain);
  };
  Array<double> terms(view.nodes(), 0);
  Array<double> squared_rests(view.nodes());
  double penalty = 1;
  double freedom = 0;
  const auto stepped = [&](NodeId u) {
    double pull = -penalty * terms[u];
    double squares = 0;
    for (EdgeId edge = view.begin(u); edge < view.end(u); ++edge) {
      const double rest = logs[edge] - mean - terms[u] - terms[view.target(edge)];
      pull += rest;
      squares += rest * rest;
    }
    squared_rests[u] = squares;
    return terms[u] + kDamping * pull / (view.neighbor_count(u) + penalty);
  };
  for (int round = 0; round < kRounds; ++round) {
    terms = tabulate<double>(context, view.nodes(), stepped, kNodeGrain);
    freedom = over_nodes(
        [&](NodeId u) { return view.neighbor_count(u) / (view.neighbor_count(u) + penalty); });
    const double of_terms = over_nodes([&](NodeId u) { return terms[u] * terms[u]; }) / freedom;
    const double of_rests = over_nodes([&](NodeId u) { return squared_rests[u]; }) /
                            std::max(entries - 2 * freedom, 1.0);
    if (of_terms == 0) break;
    penalty = std::clamp(of_rests / of_terms, 1 / kMostPenalty, kMostPenalty);
  }
  return {std::move(terms), freedom};
}

// A node's term as a source, and after all those its term as a target.
Fit fit_terms_of_arcs(const Records& arcs, NodeId nodes, const Context& context) {
  const Array<NodeId> targets = tabulate<NodeId>(
      context, arcs.targets.size(), [&](EdgeId arc) { return nodes + arcs.targets[arc]; });
  const Graph ends = make_graph({2 * nodes, arcs.sources, targets, arcs.weights},
                                {.repeats = Repeats::kSum}, {.threads = context.threads()});
  return fit_terms(ends.adjacency(), context);
}

// Takes the weights for logarithms, multiplies them by `spread`, and makes them add up to `total`.
Records exponentiated(Records edges, double spread, double total, const Context& context) {
  Array<double>& weights = edges.weights;
  const double highest = std::ranges::max(weights);
  const auto sum = sum_over<double>(context, weights.size(), [&](EdgeId i) {
    return weights[i] = std::exp(spread * (weights[i] - highest));
  });
  for_each_index(context, weights.size(), [&](EdgeId i) { weights[i] = weights[i] / sum * total; });
  return edges;
}

}  // namespace

Evened without_node_factors(const Graph& graph, const Context& context) {
  Records edges;
  const View<true> view(own_rows(graph));
  edges.append(view.nodes(), context, [&](NodeId u, const auto& add) {
    for (const auto [v, weight] : view.neighbors(u))
      if (graph.directed() || u < v) add(u, v, weight);
  });
  const NodeId first_target = graph.directed() ? graph.nodes() : 0;
  const Fit fit = graph.directed() ? fit_terms_of_arcs(edges, graph.nodes(), context)
                                   : fit_terms(graph.adjacency(), context);

  const std::size_t count = edges.weights.size();
  const auto total = sum_over<double>(context, count, [&](EdgeId i) { return edges.weights[i]; });
  for_each_index(context, count, [&](EdgeId i) {
    edges.weights[i] = std::log(edges.weights[i]) - fit.terms[edges.sources[i]] -
                       fit.terms[first_target + edges.targets[i]];
  });
  const auto with_spread = [&](double spread) {
    return exponentiated(edges, spread, total, context).in_place_of(graph, context);
  };
  // The k rests at a node add up to 0, so they differ from each other as independent ones would
  // with k / (k - 1) times their variance. The nodes have two ends of each edge.
  const double ends = 2.0 * count;
  return {with_spread(1), with_spread(std::sqrt(ends / std::max(ends - fit.freedom, 1.0))),
          with_spread(0)};
}

}  // namespace cutset::community
