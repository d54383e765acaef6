#include "community/rewiring.hpp"

#include <array>
#include <bit>

#include "base/parallel.hpp"
#include "base/random.hpp"
#include "community/records.hpp"

namespace cutset::community {
namespace {

// In a round each edge is offered one swap, so it takes part in two.
constexpr int kRounds = 5;
constexpr std::size_t kBatch = 32;

// Counts unordered pairs of nodes by a hash. It never misses a pair that is there, and takes up to
// one in sixteen others for such a one. That only forbids a swap, and since each rewiring has a
// hash of its own, it favours no graph.
class PairFilter {
 public:
  PairFilter(std::size_t pairs, std::uint64_t salt)
      : counts_(std::bit_ceil(kSlotsPerPair * pairs + kLeastSlots), 0), salt_(salt) {}

  std::uint8_t& count(NodeId u, NodeId v) {
    const NodeId first = std::min(u, v);
    const std::uint64_t key = std::uint64_t{first} << 32 | (u ^ v ^ first);
    return counts_[mix(key ^ salt_) & (counts_.size() - 1)];
  }

 private:
  static constexpr std::size_t kSlotsPerPair = 16;
  static constexpr std::size_t kLeastSlots = 16384;

  Array<std::uint8_t> counts_;
  std::uint64_t salt_;
};

// The pairs of nodes that are linked in one manner: by an edge, by one arc, or by an arc each way.
struct Links {
  Array<NodeId> sources;
  Array<NodeId> targets;
  std::vector<std::array<double, 2>> weights;  ///< There and back; empty if all are 1.
};

// Edges that exchange their targets, unless that makes a loop or repeats an edge. Each step reads
// five places far apart in memory, so a batch of steps asks for them all before it takes the first.
class Swapper {
 public:
  Swapper(Links& links, bool directed, PairFilter& present)
      : sources_(links.sources), targets_(links.targets), directed_(directed), present_(present) {
    for (std::size_t i = 0; i < sources_.size(); ++i) ++count(i, i);
  }

  /// Offers each edge one swap.
  void run_round(Random& random, const Context& context) {
    for (std::size_t first = 0; first < sources_.size(); first += kBatch) {
      if (first % kLightGrain == 0) context.check_cancelled();
      offer_swaps(first, std::min(kBatch, sources_.size() - first), random);
    }
  }

 private:
  // Offers each of at most kBatch edges a swap with a random one.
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
  PairFilter& present_;
};

// 0 if there is no such arc.
template <class View>
double weight_between(const View& view, NodeId u, NodeId v) {
  const NodeId* const end = view.targets() + view.end(u);
  const NodeId* const found = std::lower_bound(view.targets() + view.begin(u), end, v);
  return found != end && *found == v ? view.weight(found - view.targets()) : 0;
}

// An undirected edge counts as returned.
struct Wiring {
  Links returned;
  Links one_way;
};

Wiring wiring_of(const Graph& graph) {
  Wiring wiring;
  with_view(own_rows(graph), [&](const auto& view) {
    for (NodeId u = 0; u < view.nodes(); ++u)
      for (const auto [v, weight] : view.neighbors(u)) {
        const double back = graph.directed() ? weight_between(view, v, u) : weight;
        if (back > 0 && v < u) continue;
        Links& links = back > 0 ? wiring.returned : wiring.one_way;
        links.sources.push_back(u);
        links.targets.push_back(v);
        if (view.kWeighted) links.weights.push_back({1.0 * weight, back});
      }
  });
  return wiring;
}

void shuffle(Wiring& wiring, Random random, const Context& context) {
  PairFilter present(wiring.returned.sources.size() + wiring.one_way.sources.size(), random.bits());
  std::array swappers{Swapper(wiring.returned, false, present),
                      Swapper(wiring.one_way, true, present)};
  for (int round = 0; round < kRounds; ++round)
    for (Swapper& swapper : swappers) swapper.run_round(random, context);
  random.shuffle(wiring.returned.weights);
  random.shuffle(wiring.one_way.weights);
}

Records records_of(const Wiring& wiring, bool directed) {
  Records records;
  for (const Links* links : {&wiring.returned, &wiring.one_way})
    for (std::size_t i = 0; i < links->sources.size(); ++i) {
      const auto [there, back] = links->weights.empty() ? std::array{1.0, 1.0} : links->weights[i];
      records.add(links->sources[i], links->targets[i], there);
      if (directed && links == &wiring.returned)
        records.add(links->targets[i], links->sources[i], back);
    }
  return records;
}

}  // namespace

Graph rewired(const Graph& graph, std::uint64_t seed, const Context& context) {
  Wiring wiring = wiring_of(graph);
  shuffle(wiring, Random(seed), context);
  Records records = records_of(std::exchange(wiring, {}), graph.directed());
  return std::move(records).in_place_of(graph, 1);
}

}  // namespace cutset::community
