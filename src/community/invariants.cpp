#include "community/invariants.hpp"

#include <cmath>
#include <numeric>

#include "graph/components.hpp"
#include "graph/view.hpp"

namespace cutset::community {

bool same_quality(const Network& network, double first, double second) {
  constexpr double kRounding = 1e-9;
  return std::abs(first - second) <= kRounding * (1 + network.resolution);
}

bool nests(const Clustering& clusters, const Clustering& communities) {
  Array<NodeId> community_of(clusters.count, kNoNode);
  for (NodeId u = 0; u < clusters.labels.size(); ++u) {
    const NodeId known = std::exchange(community_of[clusters.labels[u]], communities.labels[u]);
    if (known != kNoNode && known != communities.labels[u]) return false;
  }
  return true;
}

bool all_connected(const Network& network, const Clustering& communities, const Context& context) {
  return std::ranges::count(cluster_sizes(communities, context), 0) == 0 &&
         connected(network, communities, context).count == communities.count;
}

bool contracts(const Network& fine, const Clustering& clusters, const Network& coarse,
               const Context& context) {
  const auto volume = [](const Network& network) {
    return std::accumulate(network.volumes.begin(), network.volumes.end(), 0.0) / network.total;
  };
  const Clustering thirds{tabulate<NodeId>(context, coarse.nodes(), [](NodeId u) { return u % 3; }),
                          3};
  const double on_fine =
      quality(fine, project(thirds, clusters, context), context) - quality(fine, clusters, context);
  const double on_coarse = quality(coarse, thirds, context) -
                           quality(coarse, singletons(coarse.nodes(), context), context);
  return same_quality(fine, volume(fine), volume(coarse)) && same_quality(fine, on_fine, on_coarse);
}

}  // namespace cutset::community
