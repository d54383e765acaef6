#include "partition/hierarchy.hpp"

#include <cassert>
#include <cmath>

#include "graph/components.hpp"
#include "graph/contraction.hpp"
#include "graph/subgraph.hpp"

namespace cutset::partitioning {

OwnedLevel extract(const Level& level, std::span<const NodeId> nodes,
                   std::span<const NodeId> number, const Context& context) {
  const auto renumber = [&](NodeId u) { return number[u]; };
  OwnedLevel owned{induce(*level.graph, nodes, renumber, context),
                   Array<double>(nodes.size() * level.constraints),
                   Array<double>(level.mass.empty() ? 0 : nodes.size()), level.constraints};
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    for (std::size_t c = 0; c < level.constraints; ++c)
      owned.weights[i * level.constraints + c] = level.weight(nodes[i], c);
    if (!level.mass.empty()) owned.mass[i] = level.mass[nodes[i]];
  }
  return owned;
}

void Hierarchy::contract(Clustering clusters, const Context& context) {
  const Level fine = coarsest();
  const Grouping grouping = group_by(clusters.labels, clusters.count, context);
  auto step = std::make_unique<Step>();
  OwnedLevel& coarse = step->level;
  coarse.graph = cutset::contract(*fine.graph, clusters.labels, grouping, context);
  coarse.constraints = fine.constraints;
  coarse.weights.resize(clusters.count * fine.constraints);
  for_each_index(context, clusters.count, [&](NodeId cluster) {
    for (std::size_t c = 0; c < fine.constraints; ++c) {
      double sum = fine.weights.empty() ? grouping[cluster].size() : 0;
      if (!fine.weights.empty())
        for (const NodeId u : grouping[cluster]) sum += fine.weight(u, c);
      coarse.weights[cluster * fine.constraints + c] = sum;
    }
  });
  if (!fine.mass.empty())
    coarse.mass = sum_by_group<double>(grouping, context, [&](NodeId u) { return fine.mass[u]; });
  assert(std::ranges::equal(total_weights(fine, context), total_weights(coarse.view(), context),
                            [](double a, double b) { return std::abs(a - b) <= 1e-9 * a; }));
  step->cluster_of = std::move(clusters.labels);
  steps_.push_back(std::move(step));
}

Array<NodeId> Hierarchy::carry_down(std::span<const NodeId> labels, const Context& context) const {
  return values_by_cluster(steps_.back()->cluster_of, coarsest().nodes(), labels, context);
}

void Hierarchy::expand(Parts& parts, const Context& context) {
  const std::unique_ptr<Step> step = std::move(steps_.back());
  steps_.pop_back();
  step->level = {};
  parts.level = coarsest();
  Array<std::uint8_t> near_cut(parts.level.nodes());
  for (Tally& tally : parts.tallies) tally.size = 0;
  for_chunks(context, near_cut.size(), std::max(kLightGrain, parts.tally_grain()),
             [&](const Chunk& chunk) {
               // Plain pointers, since a store to a byte might change any member.
               std::uint8_t* const flags = near_cut.data();
               NodeId* const labels = step->cluster_of.data();
               const std::uint8_t* const coarse_flags = parts.near_cut.data();
               const NodeId* const coarse_labels = parts.labels.data();
               std::vector<NodeId> sizes(parts.count());
               for (std::size_t u = chunk.begin, end = chunk.end; u < end; ++u) {
                 const NodeId cluster = labels[u];
                 flags[u] = coarse_flags[cluster];
                 ++sizes[labels[u] = coarse_labels[cluster]];
               }
               for (NodeId part = 0; part < parts.count(); ++part)
                 if (sizes[part] > 0) std::atomic_ref(parts.tallies[part].size) += sizes[part];
             });
  parts.labels = std::move(step->cluster_of);
  parts.near_cut = std::move(near_cut);
}

}  // namespace cutset::partitioning
