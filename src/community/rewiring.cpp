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

// Counts pairs of nodes by a hash. It never misses a pair that is there, and takes up to one in
// sixteen others for such a one. That only forbids a swap, and since each rewiring has a hash of
// its own, it favours no graph.
class PairFilter {
 public:
  PairFilter(std::size_t pairs, bool ordered, std::uint64_t salt)
      : counts_(std::bit_ceil(kSlotsPerPair * pairs + kLeastSlots), 0),
        salt_(salt),
        ordered_(ordered) {}

  std::uint8_t& count(NodeId u, NodeId v) {
    const NodeId first = ordered_ ? u : std::min(u, v);
    const std::uint64_t key = std::uint64_t{first} << 32 | (u ^ v ^ first);
    return counts_[mix(key ^ salt_) & (counts_.size() - 1)];
  }

 private:
  static constexpr std::size_t kSlotsPerPair = 16;
  static constexpr std::size_t kLeastSlots = 16384;

  Array<std::uint8_t> counts_;
  std::uint64_t salt_;
  bool ordered_;
};

// Edges that exchange their targets, unless that makes a loop or repeats an edge. Each step reads
// five places far apart in memory, so a batch of steps asks for them all before it takes the first.
class Swapper {
 public:
  Swapper(std::span<NodeId> sources, std::span<NodeId> targets, bool directed, std::uint64_t salt)
      : sources_(sources),
        targets_(targets),
        directed_(directed),
        present_(sources.size(), directed, salt) {
    for (std::size_t i = 0; i < sources.size(); ++i) ++count(i, i);
  }

  /// Offers each of at most kBatch edges a swap with a random one.
  void offer_swaps(std::size_t first, std::size_t edges, Random& random) {
    std::array<std::size_t, kBatch> partners;
    for (std::size_t i = 0; i < edges; ++i) {
      partners[i] = random.below(sources_.size());
      __builtin_prefetch(&sources_[partners[i]]);
      __builtin_prefetch(&targets_[partners[i]]);
      if (!directed_) turn_at_random(first + i, random);
    }
    for (std::size_t i = 0; i < edges; ++i)
      for (const std::size_t from : {first + i, partners[i]})
        for (const std::size_t to : {first + i, partners[i]}) __builtin_prefetch(&count(from, to));
    for (std::size_t i = 0; i < edges; ++i) try_swap(first + i, partners[i]);
  }

 private:
  // Of the pair that one edge's source makes with another's target.
  std::uint8_t& count(std::size_t from, std::size_t to) {
    return present_.count(sources_[from], targets_[to]);
  }

  void turn_at_random(std::size_t edge, Random& random) {
    const NodeId change = (sources_[edge] ^ targets_[edge]) * random.below(NodeId{2});
    sources_[edge] ^= change;
    targets_[edge] ^= change;
  }

  void try_swap(std::size_t i, std::size_t j) {
    if (sources_[i] == targets_[j] || sources_[j] == targets_[i] || count(i, j) > 0 ||
        count(j, i) > 0)
      return;
    for (const std::size_t edge : {i, j}) --count(edge, edge);
    std::swap(targets_[i], targets_[j]);
    for (const std::size_t edge : {i, j}) ++count(edge, edge);
  }

  std::span<NodeId> sources_;
  std::span<NodeId> targets_;
  bool directed_;
  PairFilter present_;
};

void swap_ends(Array<NodeId>& sources, Array<NodeId>& targets, bool directed, Random random,
               const Context& context) {
  Swapper swapper(sources, targets, directed, random.bits());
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
