#include "score/scoring.hpp"

#include <cmath>

#include "base/containers.hpp"
#include "base/require.hpp"
#include "graph/components.hpp"
#include "graph/radix_sort.hpp"
#include "graph/view.hpp"
#include "graph/volumes.hpp"

namespace cutset {
namespace {

struct Totals {
  NodeId size;
  double weight;
  double volume;
  double out_volume;  // Of a directed graph.
  double cut;

  Totals operator+(const Totals& more) const {
    return {size + more.size, weight + more.weight, volume + more.volume,
            out_volume + more.out_volume, cut + more.cut};
  }
};

template <class View>
Array<Totals> part_totals(const Graph& graph, const View& view, std::span<const NodeId> labels,
                          NodeId parts, const Context& context) {
  const auto cut_of = [&](NodeId u) {
    typename View::Weight cut = 0;
    for (const auto [v, weight] : view.neighbors(u)) cut += weight * (labels[v] != labels[u]);
    return cut;
  };
  const auto cuts = tabulate<typename View::Weight>(context, view.nodes(), cut_of, kNodeGrain);
  const auto out = graph.directed() ? degrees(*graph.data().arcs, context) : Array<double>();
  return sum_by_label<Totals>(labels, parts, context, [&](NodeId u) {
    return Totals{1, graph.node_weight(u), view.degree(u) + 2 * graph.loop(u),
                  out.empty() ? 0 : out[u] + graph.loop(u), static_cast<double>(cuts[u])};
  });
}

// The volume of some parts.
struct Volume {
  double heaviest = 0;
  double others = 0;  // Summed, not subtracted from the whole, which would lose a light remainder.

  void operator+=(const Volume& more) { *this = *this + more; }
  Volume operator+(const Volume& more) const {
    return {std::max(heaviest, more.heaviest),
            others + more.others + std::min(heaviest, more.heaviest)};
  }
};

// The least and the most that a part weighs when all are as even as can be.
std::pair<double, double> even_range(const Graph& graph, std::size_t constraint, PartId parts,
                                     const Context& context) {
  double total = graph.nodes();
  bool whole = true;
  if (!graph.data().node_weights.empty()) {
    const Array<double>& weights = graph.data().node_weights[constraint];
    const auto is_broken = [&](NodeId u) { return weights[u] != std::floor(weights[u]); };
    total = sum_over<double>(context, graph.nodes(), [&](NodeId u) { return weights[u]; });
    whole = sum_over<NodeId>(context, graph.nodes(), is_broken) == 0;
  }
  const double share = total / parts;
  return whole ? std::pair(std::floor(share), std::ceil(share)) : std::pair(share, share);
}

Scores joined(const Scores& a, const Scores& b) {
  return {a.cut + b.cut,
          a.ratio_cut + b.ratio_cut,
          a.normalized_cut + b.normalized_cut,
          std::max(a.quotient_cut, b.quotient_cut),
          a.modularity + b.modularity,
          std::max(a.imbalance, b.imbalance),
          std::max(a.shortfall, b.shortfall)};
}

// The totals of each part, and all that follows from them.
class Scorer {
 public:
  Scorer(const Graph& graph, std::span<const NodeId> labels, NodeId parts, double resolution,
         const Context& context)
      : graph_(graph), labels_(labels), parts_(parts), resolution_(resolution), context_(context) {
    totals_ = with_view(graph.adjacency(), [&](const auto& view) {
      return part_totals(graph, view, labels, parts, context);
    });
    volume_ = sum_over<Volume>(context, parts, [&](NodeId i) { return Volume{totals_[i].volume}; });
  }

  [[nodiscard]] double conductance(NodeId part) const {
    return ratio(totals_[part].cut, std::min(totals_[part].volume, volume_.others));
  }

  [[nodiscard]] Partition partition() const {
    Scores scores = join_parts([&](NodeId part) {
      const auto [size, weight, volume, out_volume, cut] = totals_[part];
      return Scores{cut / 2, ratio(cut, weight), ratio(cut, volume), conductance(part),
                    modularity(part)};
    });
    scores = joined(scores, balance(0, [&](NodeId part) { return totals_[part].weight; }));
    const std::vector<Array<double>>& weights = graph_.data().node_weights;
    for (std::size_t i = 1; i < weights.size(); ++i) {
      const auto loads =
          sum_by_label<double>(labels_, parts_, context_, [&](NodeId u) { return weights[i][u]; });
      scores = joined(scores, balance(i, [&](NodeId part) { return loads[part]; }));
    }
    return {make_vector<PartId>(context_, labels_.size(), [&](NodeId u) { return labels_[u]; }),
            static_cast<PartId>(parts_),
            make_vector<NodeId>(context_, parts_, [&](NodeId part) { return totals_[part].size; }),
            scores};
  }

  /// `given` has each part's label as the user knows it, if that is not its number.
  [[nodiscard]] std::vector<PartFigures> figures(std::span<const PartId> given) const {
    const Clustering pieces = components_within(graph_.adjacency(), labels_, context_);
    const Array<NodeId> piece_counts = cluster_sizes(
        {values_by_cluster(pieces.labels, pieces.count, labels_, context_), parts_}, context_);
    return make_vector<PartFigures>(context_, parts_, [&](NodeId part) {
      const auto [size, weight, volume, out_volume, cut] = totals_[part];
      const PartId name = given.empty() ? static_cast<PartId>(part) : given[part];
      const bool connected = piece_counts[part] <= 1;
      return PartFigures{std::to_string(name), size,     volume, cut, conductance(part),
                         modularity(part),     connected};
    });
  }

 private:
  [[nodiscard]] double modularity(NodeId part) const {
    const double whole = volume_.heaviest + volume_.others;
    const double share = ratio(totals_[part].volume, whole);
    const double out_share = graph_.directed() ? 2 * ratio(totals_[part].out_volume, whole) : share;
    return share - ratio(totals_[part].cut, whole) -
           resolution_ * out_share * (2 * share - out_share);
  }

  template <class ScoresOf>
  [[nodiscard]] Scores join_parts(const ScoresOf& scores_of) const {
    const auto of_chunk = [&](const Chunk& chunk) {
      Scores scores;
      for (NodeId part = chunk.begin; part < chunk.end; ++part)
        scores = joined(scores, scores_of(part));
      return scores;
    };
    return reduce_chunks(context_, parts_, kNodeGrain, Scores{}, of_chunk, joined);
  }

  template <class LoadOf>
  [[nodiscard]] Scores balance(std::size_t constraint, const LoadOf& load_of) const {
    return join_parts([&, even = even_range(graph_, constraint, parts_, context_)](NodeId part) {
      const double load = load_of(part);
      return Scores{.imbalance = ratio(load - even.second, even.second),
                    .shortfall = ratio(even.first - load, load)};
    });
  }

  const Graph& graph_;
  std::span<const NodeId> labels_;
  NodeId parts_;
  double resolution_;
  const Context& context_;
  Array<Totals> totals_;
  Volume volume_;
};

}  // namespace

double even_share(const Graph& graph, std::size_t constraint, PartId parts) {
  return even_range(graph, constraint, parts, Context({.threads = 1})).second;
}

Partition make_partition(const Graph& graph, std::span<const NodeId> labels, NodeId parts,
                         const Context& context, double resolution) {
  return Scorer(graph, labels, parts, resolution, context).partition();
}

std::vector<PartFigures> part_figures(const Graph& graph, std::span<const NodeId> labels,
                                      NodeId parts, const Context& context, double resolution) {
  return Scorer(graph, labels, parts, resolution, context).figures({});
}

Array<double> conductances(const Graph& graph, std::span<const NodeId> labels, NodeId parts,
                           const Context& context) {
  const Scorer scorer(graph, labels, parts, 1, context);
  return tabulate<double>(context, parts, [&](NodeId part) { return scorer.conductance(part); });
}

Clustering rank_labels(std::span<const PartId> labels, const Context& context) {
  const std::span<const NodeId> bits = as_groups(labels);
  const auto nodes = static_cast<NodeId>(labels.size());
  Clustering ranked{tabulate<NodeId>(context, nodes, [&](NodeId u) { return bits[u]; })};
  if (highest_of(bits, context) <= nodes) {
    ranked.count = compact_labels(ranked.labels, nodes + 1, context);
    return ranked;
  }
  constexpr NodeId kSign = NodeId{1} << 31;
  Array<NodeId> spare;
  radix_sort(ranked.labels, spare, 32, [](NodeId label) { return label ^ kSign; }, context);
  const Array<NodeId> firsts = run_starts(ranked.labels, context);
  const auto distinct =
      tabulate<PartId>(context, firsts.size(), [&](NodeId i) { return ranked.labels[firsts[i]]; });
  for_each_index(context, nodes, [&](NodeId u) {
    ranked.labels[u] = std::ranges::lower_bound(distinct, labels[u]) - distinct.begin();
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
  const Scorer scorer(graph, parts.labels, parts.count, options.resolution, context);
  ScoredPartition result{scorer.partition(), scorer.figures(values_by_cluster(
                                                 parts.labels, parts.count, labels, context))};
  if (!options.truth.empty())
    result.truth = agreement(parts, rank_labels(options.truth, context), context);
  return result;
}

}  // namespace cutset
