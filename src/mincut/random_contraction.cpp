#include "mincut/random_contraction.hpp"

#include <bit>
#include <numeric>

#include "graph/view.hpp"

namespace cutset::cuts {
namespace {

/// A draw costs about as much as looking at this many edges in turn.
constexpr std::size_t kEdgesPerDraw = 4;
constexpr std::size_t kEdgesPerShare = 4;

}  // namespace

void RandomContraction::Urn::add_up_weights() {
  running_weight.resize(edges.size());
  double sum = 0;
  for (std::size_t i = 0; i < edges.size(); ++i) running_weight[i] = sum += edges[i].weight;
  if (edges.empty()) return;
  // A power of two, so that a draw's share is found without rounding.
  const std::size_t shares = std::bit_floor(edges.size() / kEdgesPerShare + 1);
  guide.resize(shares + 1);
  for (std::size_t share = 0, i = 0; share <= shares; guide[share++] = i)
    while (running_weight[i] < static_cast<double>(share) / shares * sum) ++i;
}

const RandomContraction::Edge& RandomContraction::Urn::draw(Random& random) const {
  if (running_weight.empty()) return edges[random.below(edges.size())];
  const double unit = random.unit();
  const double point = unit * running_weight.back();
  const auto share = static_cast<std::size_t>(unit * (guide.size() - 1));
  // A binary search without branches, which would go wrong every second time.
  std::size_t first = guide[share];
  for (std::size_t size = guide[share + 1] - first + 1; size > 1; size -= size / 2)
    first += running_weight[first + size / 2 - 1] < point ? size / 2 : 0;
  return edges[first];
}

RandomContraction::RandomContraction(const Adjacency& graph) : parent_(graph.nodes()) {
  Urn all{Array<Edge>(graph.entries() / 2 + 1)};
  std::size_t count = 0;
  with_view(graph, [&](const auto& view) {
    for (NodeId u = 0; u < view.nodes(); ++u) {
      for (const auto [v, weight] : view.neighbors(u)) {
        all.edges[count] = {u, v, static_cast<double>(weight)};
        count += u < v;
      }
    }
  });
  all.edges.resize(count);
  if (graph.weighted()) all.add_up_weights();
  all_ = std::make_shared<Urn>(std::move(all));
}

void RandomContraction::restart() {
  std::iota(parent_.begin(), parent_.end(), 0);
  groups_left_ = parent_.size();
  dropped_ = false;
  misses_ = 0;
}

// Drawing again after an edge inside a group gives the others their right chances. When that has
// happened often, such edges are dropped.
std::pair<NodeId, NodeId> RandomContraction::draw(Random& random) {
  while (true) {
    const Urn& urn = dropped_ ? remaining_ : *all_;
    const Edge& edge = urn.draw(random);
    const std::pair ends{find(edge.source), find(edge.target)};
    if (ends.first != ends.second) return ends;
    if (++misses_ * kEdgesPerDraw > urn.edges.size()) drop_inner_edges();
  }
}

double RandomContraction::weight_between_groups() {
  double weight = 0;
  for (const Edge& edge : dropped_ ? remaining_.edges : all_->edges)
    weight += edge.weight * (find(edge.source) != find(edge.target));
  return weight;
}

Clustering RandomContraction::groups() {
  Clustering groups{Array<NodeId>(parent_.size())};
  for (NodeId u = 0; u < parent_.size(); ++u)
    groups.labels[u] = parent_[u] == u ? groups.count++ : groups.labels[parent_[u]];
  return groups;
}

void RandomContraction::drop_inner_edges() {
  const Array<Edge>& edges = dropped_ ? remaining_.edges : all_->edges;
  std::size_t count = 0;
  for (const Edge& edge : edges) {
    const Edge between{find(edge.source), find(edge.target), edge.weight};
    if (count == remaining_.edges.size()) remaining_.edges.resize(2 * count + 1);
    remaining_.edges[count] = between;
    count += between.source != between.target;
  }
  remaining_.edges.resize(count);
  if (!all_->running_weight.empty()) remaining_.add_up_weights();
  dropped_ = true;
  misses_ = 0;
}

}  // namespace cutset::cuts
