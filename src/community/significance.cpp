#include "community/significance.hpp"

#include <cmath>

#include "base/random.hpp"
#include "base/recycling.hpp"
#include "community/node_factors.hpp"
#include "community/records.hpp"
#include "community/rewiring.hpp"
#include "community/search.hpp"
#include "score/scoring.hpp"

namespace cutset::community {
namespace {

constexpr EdgeId kSmallGraphEdges = 50'000;
constexpr int kSamplesOfSmallGraph = 99;
constexpr int kSamplesOfLargeGraph = 19;
constexpr double kMostPValue = 0.05;
constexpr double kLeastZScore = 3;

// The graph gets no more effort than its rewirings, or it would win by that alone.
double modularity_found(const Graph& graph, double resolution, std::uint64_t seed,
                        const Context& context) {
  const Clustering found =
      Search{Effort::kFast, seed}.run(network_of(graph, resolution, context), context);
  return make_partition(graph, found.labels, found.count, context, resolution).scores.modularity;
}

Significance against_rewirings(const Graph& graph, const Graph& to_rewire, double resolution,
                               std::uint64_t seed, const Context& context) {
  Significance result{
      .samples = graph.edges() <= kSmallGraphEdges ? kSamplesOfSmallGraph : kSamplesOfLargeGraph,
      .modularity = modularity_found(graph, resolution, seed, context)};
  std::vector<double> random(result.samples);
  std::atomic<int> done = 0;
  constexpr std::size_t kBytesPerItem = 48;  // Of a rewiring, and of the search on it.
  const std::size_t bytes = kBytesPerItem * (graph.adjacency().entries() + graph.nodes());
  context.run_side_by_side(random.size(), bytes, [&](std::size_t i, const Context& inner) {
    Recycling recycling;
    const Graph sample = rewired(to_rewire, hash(seed, i, 0), inner);
    random[i] = modularity_found(sample, resolution, hash(seed, i, 1), inner);
    context.report("rewiring", static_cast<double>(++done) / result.samples);
  });

  int as_high = 0;
  for (const double modularity : random) {
    result.random_mean += modularity / result.samples;
    as_high += modularity > result.modularity - kQualityTolerance ? 1 : 0;
  }
  double squares = 0;
  for (const double modularity : random) squares += std::pow(modularity - result.random_mean, 2);
  result.random_deviation = std::sqrt(squares / (result.samples - 1));
  const double lead = result.modularity - result.random_mean;
  if (std::abs(lead) > kQualityTolerance)
    result.z_score = lead / std::max(result.random_deviation, kQualityTolerance);
  result.p_value = (as_high + 1.0) / (result.samples + 1);
  result.significant = result.p_value <= kMostPValue && result.z_score >= kLeastZScore;
  return result;
}

}  // namespace

// Strong nodes raise modularity with or without groups, and by so much that it would hide those.
Significance significance(const Graph& graph, double resolution, std::uint64_t seed,
                          const Context& context) {
  if (!own_rows(graph).weighted())
    return against_rewirings(graph, graph, resolution, seed, context);
  const Evened evened = without_node_factors(graph, context);
  Significance result =
      against_rewirings(evened.graph, evened.to_shuffle, resolution, seed, context);
  // A few heavy edges are the communities of any rewiring too, and hide what the others show.
  if (!result.significant)
    if (const Significance flat =
            against_rewirings(evened.flat, evened.flat, resolution, seed, context);
        flat.significant)
      result = flat;
  result.weights_evened = true;
  return result;
}

}  // namespace cutset::community
