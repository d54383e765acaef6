#include "community/rewiring.hpp"

#include <array>
#include <bit>

#include "base/parallel.hpp"
#include "base/random.hpp"
#include "cutset/build.hpp"
#include "graph/view.hpp"

namespace cutset::community {
namespace {

// In a round each edge is offered one swap, so it takes part in two.
constexpr int kRounds = 5;
constexpr std::size_t kBatch = 32;

// A set of pairs of different nodes, by linear probing.
class PairSet {
 public:
  PairSet(std::size_t size, bool ordered)
      : slots_(std::bit_ceil(3 * size + 2), 0),
        shift_(std::countl_zero(std::uint64_t{slots_.size() - 1})),
        ordered_(ordered) {}

  void prefetch(NodeId u, NodeId v) const { __builtin_prefetch(&slots_[home(key(u, v))]); }
  [[nodiscard]] bool contains(NodeId u, NodeId v) const { return slots_[find(key(u, v))] != 0; }
  void insert(NodeId u, NodeId v) { slots_[find(key(u, v))] = key(u, v); }

  void erase(NodeId u, NodeId v) {
    std::size_t hole = find(key(u, v));
    for (std::size_t slot = wrap(hole + 1); slots_[slot] != 0; slot = wrap(slot + 1)) {
      if (wrap(slot - home(slots_[slot])) < wrap(slot - hole)) continue;
      slots_[std::exchange(hole, slot)] = slots_[slot];
    }
    slots_[hole] = 0;
  }

 private:
  [[nodiscard]] std::uint64_t key(NodeId u, NodeId v) const {
    const NodeId first = ordered_ ? u : std::min(u, v);
    return std::uint64_t{first} << 32 | (u ^ v ^ first);
  }
  [[nodiscard]] std::size_t home(std::uint64_t key) const { return mix(key) >> shift_; }
  [[nodiscard]] std::size_t wrap(std::size_t slot) const { return slot & (slots_.size() - 1); }
  [[nodiscard]] std::size_t find(std::uint64_t key) const {
    std::size_t slot = home(key);
    while (slots_[slot] != 0 && slots_[slot] != key) slot = wrap(slot + 1);
    return slot;
  }

  Array<std::uint64_t> slots_;
  int shift_;
  bool ordered_;
};

// Edges that exchange their targets, unless that makes a loop or repeats an edge. Each step reads
// five places far apart in memory, so a batch of steps asks for them all before it takes the first.
class Swapper {
 public:
  Swapper(std::span<NodeId> sources, std::span<NodeId> targets, bool directed)
      : sources_(sources),
        targets_(targets),
        directed_(directed),
        present_(sources.size(), directed) {
    for (std::size_t i = 0; i < sources.size(); ++i) {
      if (i + kBatch < sources.size()) present_.prefetch(sources[i + kBatch], targets[i + kBatch]);
      present_.insert(sources[i], targets[i]);
    }
  }

  /// Offers each of at most kBatch edges a swap with a random one.
  void offer_swaps(std::size_t first, std::size_t count, Random& random) {
    std::array<std::size_t, kBatch> partners;
    for (std::size_t i = 0; i < count; ++i) {
      partners[i] = random.below(sources_.size());
      __builtin_prefetch(&sources_[partners[i]]);
      __builtin_prefetch(&targets_[partners[i]]);
      if (!directed_) turn_at_random(first + i, random);
    }
    for (std::size_t i = 0; i < count; ++i)
      for (const std::size_t from : {first + i, partners[i]})
        for (const std::size_t to : {first + i, partners[i]})
          present_.prefetch(sources_[from], targets_[to]);
    for (std::size_t i = 0; i < count; ++i) try_swap(first + i, partners[i]);
  }

 private:
  void turn_at_random(std::size_t edge, Random& random) {
    const NodeId change = (sources_[edge] ^ targets_[edge]) * random.below(NodeId{2});
    sources_[edge] ^= change;
    targets_[edge] ^= change;
  }

  void try_swap(std::size_t i, std::size_t j) {
    if (sources_[i] == targets_[j] || sources_[j] == targets_[i] ||
        present_.contains(sources_[i], targets_[j]) || present_.contains(sources_[j], targets_[i]))
      return;
    for (const std::size_t edge : {i, j}) present_.erase(sources_[edge], targets_[edge]);
    std::swap(targets_[i], targets_[j]);
    for (const std::size_t edge : {i, j}) present_.insert(sources_[edge], targets_[edge]);
  }

  std::span<NodeId> sources_;
  std::span<NodeId> targets_;
  bool directed_;
  PairSet present_;
};

void swap_ends(Array<NodeId>& sources, Array<NodeId>& targets, bool directed, Random random,
               const Context& context) {
  Swapper swapper(sources, targets, directed);
  for (int round = 0; round < kRounds; ++round)
    for (std::size_t first = 0; first < sources.size(); first += kBatch) {
      if (first % kLightGrain == 0) context.check_cancelled();
      swapper.offer_swaps(first, std::min(kBatch, sources.size() - first), random);
    }
}

}  // namespace

Graph rewired(const Graph& graph, std::uint64_t seed, const Context& context) {
  Array<NodeId> sources;
  Array<NodeId> targets;
  Array<double> weights;
  sources.reserve(graph.edges());
  targets.reserve(graph.edges());
  weights.reserve(graph.edges());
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
