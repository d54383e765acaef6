#include "score/scoring.hpp"

#include <cmath>

#include "base/require.hpp"
#include "graph/components.hpp"
#include "graph/grouping.hpp"
#include "graph/view.hpp"

namespace cutset {
namespace {

struct Totals {
  NodeId size = 0;
  double weight = 0;
  double volume = 0;
  double out_volume = 0;  // Of a directed graph.
  double cut = 0;

  void operator+=(const Totals& other) {
    size += other.size;
    weight += other.weight;
    volume += other.volume;
    out_volume += other.out_volume;
    cut += other.cut;
  }
};

template <class View>
Totals node_totals(const Graph& graph, const View& view, const NodeId* labels, NodeId u) {
  typename View::Weight degree = 0;
  typename View::Weight cut = 0;
  for (const auto [v, weight] : view.neighbors(u)) {
    degree += weight;
    cut += weight * (labels[v] != labels[u]);
  }
  Totals totals{1, graph.node_weight(u), degree + 2 * graph.loop(u), 0, static_cast<double>(cut)};
  if (graph.directed())
    totals.out_volume = graph.loop(u) + with_view(*graph.data().arcs, [&](const auto& arcs) {
                          return static_cast<double>(arcs.degree(u));
                        });
  return totals;
}

std::vector<Totals> part_totals(const Graph& graph, std::span<const NodeId> labels, NodeId parts,
                                const Context& context) {
  // Each chunk has a table of all parts, so there are fewer chunks when there are many parts.
  const std::size_t grain = std::max<std::size_t>(kNodeGrain, std::size_t{16} * parts);
  std::vector<std::vector<Totals>> tables(chunk_count(labels.size(), grain));
  with_view(graph.adjacency(), [&](const auto& view) {
    for_chunks(context, labels.size(), grain, [&](const Chunk& chunk) {
      std::vector<Totals> table(parts);
      for (NodeId u = chunk.begin; u < chunk.end; ++u)
        table[labels[u]] += node_totals(graph, view, labels.data(), u);
      tables[chunk.index] = std::move(table);
    });
  });
  if (tables.size() == 1) return std::move(tables[0]);
  std::vector<Totals> totals(parts);
  for (const std::vector<Totals>& table : tables)
    for (NodeId part = 0; part < parts; ++part) totals[part] += table[part];
  return totals;
}

// The terms of the scores that involve the whole graph's volume.
class Terms {
 public:
  Terms(const Graph& graph, const std::vector<Totals>& totals, double resolution)
      : directed_(graph.directed()), resolution_(resolution) {
    for (const Totals& part : totals) {
      volume_ += part.volume;
      // Summed, not subtracted from the whole, which would lose a light remainder to rounding.
      beside_heaviest_ += std::min(part.volume, heaviest_);
      heaviest_ = std::max(part.volume, heaviest_);
    }
  }

  [[nodiscard]] double conductance(const Totals& part) const {
    return ratio(part.cut, std::min(part.volume, beside_heaviest_));
  }

  [[nodiscard]] double modularity(const Totals& part) const {
    const double share = ratio(part.volume, volume_);
    const double out_share = directed_ ? 2 * ratio(part.out_volume, volume_) : share;
    return share - ratio(part.cut, volume_) - resolution_ * out_share * (2 * share - out_share);
  }

 private:
  bool directed_;
  double resolution_;
  double volume_ = 0;
  double heaviest_ = 0;
  double beside_heaviest_ = 0;
};

// The least and the most that a part weighs when all are as even as can be.
std::pair<double, double> even_range(const Graph& graph, std::size_t constraint, PartId parts) {
  double total = graph.nodes();
  bool whole = true;
  if (!graph.data().node_weights.empty()) {
    total = 0;
    for (const double weight : graph.data().node_weights[constraint]) {
      total += weight;
      whole = whole && weight == std::floor(weight);
    }
  }
  const double share = total / parts;
  return whole ? std::pair(std::floor(share), std::ceil(share)) : std::pair(share, share);
}

void score_balance(const Graph& graph, std::span<const NodeId> labels,
                   const std::vector<Totals>& totals, Scores& scores) {
  const auto parts = static_cast<PartId>(totals.size());
  std::vector<double> loads;
  loads.reserve(parts);
  for (const Totals& part : totals) loads.push_back(part.weight);
  const std::vector<Array<double>>& weights = graph.data().node_weights;
  for (std::size_t constraint = 0; constraint < std::max<std::size_t>(weights.size(), 1);
       ++constraint) {
    if (constraint > 0) {
      loads.assign(parts, 0);
      for (NodeId u = 0; u < labels.size(); ++u) loads[labels[u]] += weights[constraint][u];
    }
    const auto [least, most] = even_range(graph, constraint, parts);
    for (const double load : loads) {
      scores.imbalance = std::max(scores.imbalance, ratio(load - most, most));
      scores.shortfall = std::max(scores.shortfall, ratio(least - load, load));
    }
  }
}

Partition partition_from(const Graph& graph, std::span<const NodeId> labels,
                         const std::vector<Totals>& totals, double resolution) {
  const Terms terms(graph, totals, resolution);
  Partition result{.labels = {labels.begin(), labels.end()},
                   .parts = static_cast<PartId>(totals.size())};
  result.sizes.reserve(totals.size());
  Scores& scores = result.scores;
  for (const Totals& part : totals) {
    result.sizes.push_back(part.size);
    scores.cut += part.cut / 2;
    scores.ratio_cut += ratio(part.cut, part.weight);
    scores.normalized_cut += ratio(part.cut, part.volume);
    scores.quotient_cut = std::max(scores.quotient_cut, terms.conductance(part));
    scores.modularity += terms.modularity(part);
  }
  score_balance(graph, labels, totals, scores);
  return result;
}

std::vector<PartFigures> figures_from(const Graph& graph, std::span<const NodeId> labels,
                                      const std::vector<Totals>& totals, double resolution,
                                      const Context& context) {
  const Terms terms(graph, totals, resolution);
  std::vector<PartFigures> figures;
  figures.reserve(totals.size());
  for (const Totals& part : totals)
    figures.push_back({std::to_string(figures.size()), part.size, part.volume, part.cut,
                       terms.conductance(part), terms.modularity(part)});

  const Clustering pieces = components_within(graph.adjacency(), labels, context);
  std::vector<bool> seen(totals.size());
  for (const NodeId part : values_by_cluster(pieces.labels, pieces.count, labels, context)) {
    figures[part].connected = !seen[part];
    seen[part] = true;
  }
  return figures;
}

}  // namespace

double even_share(const Graph& graph, std::size_t constraint, PartId parts) {
  return even_range(graph, constraint, parts).second;
}

Partition make_partition(const Graph& graph, std::span<const NodeId> labels, NodeId parts,
                         const Context& context, double resolution) {
  return partition_from(graph, labels, part_totals(graph, labels, parts, context), resolution);
}

std::vector<PartFigures> part_figures(const Graph& graph, std::span<const NodeId> labels,
                                      NodeId parts, const Context& context, double resolution) {
  return figures_from(graph, labels, part_totals(graph, labels, parts, context), resolution,
                      context);
}

Array<double> conductances(const Graph& graph, std::span<const NodeId> labels, NodeId parts,
                           const Context& context) {
  const auto totals = part_totals(graph, labels, parts, context);
  const Terms terms(graph, totals, 1);
  return tabulate<double>(context, parts,
                          [&](NodeId part) { return terms.conductance(totals[part]); });
}

Clustering rank_labels(std::span<const PartId> labels, const Context& context) {
  const std::span<const NodeId> bits = as_groups(labels);
  const auto nodes = static_cast<NodeId>(labels.size());
  Clustering ranked{tabulate<NodeId>(context, nodes, [&](NodeId u) { return bits[u]; })};
  if (sum_over<NodeId>(context, nodes, [&](NodeId u) { return bits[u] > nodes; }) == 0) {
    ranked.count = compact_labels(ranked.labels, nodes + 1, context);
    return ranked;
  }
  std::vector<PartId> distinct(labels.begin(), labels.end());
  std::sort(distinct.begin(), distinct.end());
  distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
  for_each_index(context, nodes, [&](NodeId u) {
    ranked.labels[u] =
        std::lower_bound(distinct.begin(), distinct.end(), labels[u]) - distinct.begin();
  });
  ranked.count = distinct.size();
  return ranked;
}

void require_resolution(double resolution) {
  require_option(std::isfinite(resolution) && resolution >= 0,
                 "the resolution must be a finite number, 0 or more, not {}", resolution);
}

ScoredPartition score(const Graph& graph, std::span<const PartId> labels,
                      const ScoreOptions& options, const Execution& execution) {
  require(labels.size() == graph.nodes(), "the partition has {} labels for {} nodes", labels.size(),
          graph.nodes());
  require(options.truth.empty() || options.truth.size() == graph.nodes(),
          "the truth has {} labels for {} nodes", options.truth.size(), graph.nodes());
  require_resolution(options.resolution);
  const Context context(execution);
  const Clustering parts = rank_labels(labels, context);
  const std::vector<Totals> totals = part_totals(graph, parts.labels, parts.count, context);
  ScoredPartition result{partition_from(graph, parts.labels, totals, options.resolution),
                         figures_from(graph, parts.labels, totals, options.resolution, context)};
  const Array<PartId> given = values_by_cluster(parts.labels, parts.count, labels, context);
  for (NodeId part = 0; part < parts.count; ++part)
    result.part_figures[part].name = std::to_string(given[part]);
  if (!options.truth.empty())
    result.truth = agreement(parts, rank_labels(options.truth, context), context);
  return result;
}

}  // namespace cutset
