#include "community/rewiring.hpp"

#include <bit>

#include "base/parallel.hpp"
#include "base/random.hpp"
#include "cutset/build.hpp"
#include "graph/view.hpp"

namespace cutset::community {
namespace {

// In a round each edge is offered one swap, so it takes part in two.
constexpr int kRounds = 5;

// A set of pairs of different nodes, by linear probing.
class PairSet {
 public:
  PairSet(std::size_t size, bool ordered)
      : slots_(std::bit_ceil(2 * size + 1), 0), ordered_(ordered) {}

  [[nodiscard]] bool contains(NodeId u, NodeId v) const { return slots_[find(key(u, v))] != 0; }
  void insert(NodeId u, NodeId v) { slots_[find(key(u, v))] = key(u, v); }

  void erase(NodeId u, NodeId v) {
    std::size_t hole = find(key(u, v));
    for (std::size_t slot = wrap(hole + 1); slots_[slot] != 0; slot = wrap(slot + 1)) {
      if (wrap(slot - mix(slots_[slot])) < wrap(slot - hole)) continue;
      slots_[std::exchange(hole, slot)] = slots_[slot];
    }
    slots_[hole] = 0;
  }

 private:
  [[nodiscard]] std::uint64_t key(NodeId u, NodeId v) const {
    if (!ordered_ && u > v) std::swap(u, v);
    return std::uint64_t{u} << 32 | v;
  }
  [[nodiscard]] std::size_t wrap(std::size_t slot) const { return slot & (slots_.size() - 1); }
  [[nodiscard]] std::size_t find(std::uint64_t key) const {
    std::size_t slot = wrap(mix(key));
    while (slots_[slot] != 0 && slots_[slot] != key) slot = wrap(slot + 1);
    return slot;
  }

  Array<std::uint64_t> slots_;
  bool ordered_;
};

void swap_ends(Array<NodeId>& sources, Array<NodeId>& targets, bool directed, Random random,
               const Context& context) {
  const std::size_t edges = sources.size();
  PairSet present(edges, directed);
  for (std::size_t i = 0; i < edges; ++i) present.insert(sources[i], targets[i]);
  for (std::size_t step = 0; step < kRounds * edges; ++step) {
    if (step % kLightGrain == 0) context.check_cancelled();
    const std::size_t i = step % edges;
    const std::size_t j = random.below(edges);
    if (!directed && random.below(2) == 0) std::swap(sources[i], targets[i]);
    if (sources[i] == targets[j] || sources[j] == targets[i] ||
        present.contains(sources[i], targets[j]) || present.contains(sources[j], targets[i]))
      continue;
    for (const std::size_t edge : {i, j}) present.erase(sources[edge], targets[edge]);
    std::swap(targets[i], targets[j]);
    for (const std::size_t edge : {i, j}) present.insert(sources[edge], targets[edge]);
  }
}

}  // namespace

Graph rewired(const Graph& graph, std::uint64_t seed, const Context& context) {
  Array<NodeId> sources;
  Array<NodeId> targets;
  Array<double> weights;
  const auto add = [&](NodeId u, NodeId v, double weight) {
    sources.push_back(u);
    targets.push_back(v);
    weights.push_back(weight);
  };
  with_view(graph.directed() ? *graph.data().arcs : graph.adjacency(), [&](const auto& view) {
    for (NodeId u = 0; u < view.nodes(); ++u)
      for (const auto [v, weight] : view.neighbors(u))
        if (graph.directed() || u < v) add(u, v, weight);
  });
  swap_ends(sources, targets, graph.directed(), Random(seed), context);
  for (NodeId u = 0; u < graph.nodes(); ++u)
    if (graph.loop(u) > 0) add(u, u, graph.loop(u));
  return make_graph({graph.nodes(), sources, targets, weights},
                    {.directed = graph.directed(), .repeats = Repeats::kSum}, {.threads = 1});
}

}  // namespace cutset::community
