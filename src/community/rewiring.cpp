#include "community/rewiring.hpp"

#include <array>
#include <bit>
#include <numeric>

#include "base/random.hpp"
#include "community/records.hpp"
#include "graph/grouping.hpp"

namespace cutset::community {
namespace {

// In a round each edge is offered one swap, so it takes part in two.
constexpr int kRounds = 5;
// The offers of a batch do not see each other, so they are a small share of the edges.
constexpr std::size_t kLeastBatches = 16;
constexpr std::size_t kLargestBatch = 8192;
constexpr std::size_t kOffersPerTask = 128;

// Edges exchange their targets, unless that makes a loop or repeats an edge.
//
// Pairs of nodes are counted by a hash. That never misses a pair that is there, and takes up to one
// in sixteen others for such a one. This only forbids a swap, and since each rewiring has a hash of
// its own, it favours no graph. Where offers of one batch would make the same pair, the last wins.
class Swapper {
 public:
  Swapper(Records& edges, std::size_t pairs, std::uint64_t seed, const Context& context)
      : sources_(edges.sources),
        targets_(edges.targets),
        random_(seed),
        context_(context),
        counts_(
            filled<std::uint8_t>(context, std::bit_ceil(kSlotsPerPair * pairs + kLeastSlots), 0)),
        offers_(std::clamp<std::size_t>(pairs / kLeastBatches, 1, kLargestBatch)),
        claims_(filled<std::uint64_t>(context, std::bit_ceil(kSlotsPerPair * offers_.size()), 0)) {
    for_each_index(context, pairs, [&](std::size_t i) { count(slot_of(i, i), 1); }, kNodeGrain);
  }

  /// Offers each of these edges one swap with another of them.
  void run_round(std::size_t begin, std::size_t size, bool directed) {
    const std::size_t length = std::clamp<std::size_t>(size / kLeastBatches, 1, offers_.size());
    for (std::size_t first = 0; first < size && size > 1; first += length) {
      context_.check_cancelled();
      const std::span batch(offers_.data(), std::min(length, size - first));
      // Partners lie at random, even steps around the edges outside the batch, so none comes twice.
      const std::size_t others = size - batch.size();
      std::size_t step = 0;
      do step = 1 + random_.below(others);
      while (std::gcd(step, others) > 1);
      const std::uint64_t bits = random_.bits();
      for_chunks(context_, batch.size(), kOffersPerTask, [&](const Chunk& chunk) {
        std::size_t other = (bits % others + chunk.begin * step) % others;
        for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
          batch[i] = {begin + first + i, begin + other + (other < first ? 0 : batch.size())};
          __builtin_prefetch(&sources_[batch[i].partner]);
          __builtin_prefetch(&targets_[batch[i].partner]);
          other += step - others * (other + step >= others);
          if (!directed) turn_if(batch[i].edge, hash(bits, i) % 2);
        }
        claim(chunk);
      });
      for_chunks(context_, batch.size(), kOffersPerTask,
                 [&](const Chunk& chunk) { settle(chunk); });
      earlier_offers_ += batch.size();
    }
  }

 private:
  static constexpr std::size_t kSlotsPerPair = 16;
  static constexpr std::size_t kLeastSlots = 16384;

  struct Offer {
    std::size_t edge;
    std::size_t partner;
    std::array<std::size_t, 2> made;  // The slots of the pairs that the swap would make.
    std::array<std::size_t, 2> ended;
    bool allowed;
  };

  // Of the pair that one edge's source makes with another's target.
  [[nodiscard]] std::size_t slot_of(std::size_t from, std::size_t to) const {
    const auto [low, high] = std::minmax(sources_[from], targets_[to]);
    return mix((std::uint64_t{low} << 32 | high) ^ salt_) & (counts_.size() - 1);
  }
  void count(std::size_t slot, int change) {
    std::atomic_ref(counts_[slot]).fetch_add(change, std::memory_order_relaxed);
  }
  std::uint64_t& claim_on(std::size_t slot) { return claims_[slot & (claims_.size() - 1)]; }

  void turn_if(std::size_t edge, NodeId turn) {
    const NodeId change = (sources_[edge] ^ targets_[edge]) * turn;
    sources_[edge] ^= change;
    targets_[edge] ^= change;
  }

  // The places are far apart in memory, so all are asked for before the first is used.
  void claim(const Chunk& chunk) {
    for (Offer& offer : std::span(offers_).subspan(chunk.begin, chunk.end - chunk.begin)) {
      const std::size_t i = offer.edge;
      const std::size_t j = offer.partner;
      offer.made = {slot_of(i, j), slot_of(j, i)};
      offer.ended = {slot_of(i, i), slot_of(j, j)};
      offer.allowed = (sources_[i] != targets_[j]) & (sources_[j] != targets_[i]);
      for (const std::size_t slot : offer.made) {
        __builtin_prefetch(&counts_[slot]);
        __builtin_prefetch(&claim_on(slot));
      }
    }
    for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
      Offer& offer = offers_[i];
      offer.allowed &= counts_[offer.made[0]] + counts_[offer.made[1]] == 0;
      if (!offer.allowed) continue;
      for (const std::size_t slot : offer.made) {
        const std::atomic_ref highest(claim_on(slot));
        std::uint64_t seen = highest.load(std::memory_order_relaxed);
        while (seen < earlier_offers_ + i &&
               !highest.compare_exchange_weak(seen, earlier_offers_ + i));
      }
    }
  }

  void settle(const Chunk& chunk) {
    for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
      Offer& offer = offers_[i];
      for (const std::size_t slot : offer.made) {
        offer.allowed &= claim_on(slot) == earlier_offers_ + i;
        __builtin_prefetch(&counts_[slot]);
      }
      for (const std::size_t slot : offer.ended) __builtin_prefetch(&counts_[slot]);
      __builtin_prefetch(&targets_[offer.partner]);
    }
    for (const Offer& offer : std::span(offers_).subspan(chunk.begin, chunk.end - chunk.begin)) {
      if (!offer.allowed) continue;
      for (const std::size_t slot : offer.made) ++counts_[slot];
      for (const std::size_t slot : offer.ended) count(slot, -1);
      std::swap(targets_[offer.edge], targets_[offer.partner]);
    }
  }

  std::span<NodeId> sources_;
  std::span<NodeId> targets_;
  Random random_;
  const Context& context_;
  std::uint64_t salt_ = random_.bits();
  Array<std::uint8_t> counts_;
  Array<Offer> offers_;
  Array<std::uint64_t> claims_;  // The number of the last offer that asked for one of these slots.
  std::uint64_t earlier_offers_ = 0;
};

// Deals the weights out at random, and shuffles each hand. One seed always gives the same order.
void shuffle(std::span<double> weights, std::uint64_t seed, const Context& context) {
  const NodeId hands = weights.size() / kLightGrain + 1;
  const auto hand_of = [&](std::size_t i) { return Random(hash(seed, i)).below(hands); };
  const Grouping dealt =
      group_by(tabulate<NodeId>(context, weights.size(), hand_of), hands, context);
  const auto before = tabulate<double>(context, weights.size(), [&](auto i) { return weights[i]; });
  context.run(hands, [&](std::size_t hand, int) {
    const std::span own = weights.subspan(dealt.offsets[hand], dealt[hand].size());
    std::ranges::transform(dealt[hand], own.begin(), [&](NodeId i) { return before[i]; });
    Random(hash(seed, hand, 0)).shuffle(own);
  });
}

// 0 if there is no such arc.
template <class View>
double weight_between(const View& view, NodeId u, NodeId v) {
  const NodeId* const end = view.targets() + view.end(u);
  const NodeId* const found = std::lower_bound(view.targets() + view.begin(u), end, v);
  return found != end && *found == v ? view.weight(found - view.targets()) : 0;
}

// An undirected edge counts as an arc that is returned, and has no record for its way back.
enum class Arc { kOneWay, kThere, kBack };

std::size_t append(Records& records, const Graph& graph, Arc kind, const Context& context) {
  const std::size_t before = records.size();
  if (!graph.directed() && kind != Arc::kThere) return 0;
  with_view(own_rows(graph), [&](const auto& view) {
    records.append(view.nodes(), context, [&](NodeId u, const auto& add) {
      for (const auto [v, weight] : view.neighbors(u)) {
        const double back = graph.directed() ? weight_between(view, v, u) : weight;
        if (kind == Arc::kOneWay ? back == 0 : back > 0 && u < v)
          add(u, v, kind == Arc::kBack ? back : weight);
      }
    });
  });
  return records.size() - before;
}

}  // namespace

Graph rewired(const Graph& graph, std::uint64_t seed, const Context& context) {
  Records records;
  const std::size_t returned = append(records, graph, Arc::kThere, context);
  const std::size_t one_way = append(records, graph, Arc::kOneWay, context);
  const std::size_t back = append(records, graph, Arc::kBack, context);
  {
    Swapper swapper(records, returned + one_way, seed, context);
    for (int round = 0; round < kRounds; ++round) {
      swapper.run_round(0, returned, false);
      swapper.run_round(returned, one_way, true);
    }
  }
  for_each_index(context, back, [&](std::size_t i) {
    records.sources[returned + one_way + i] = records.targets[i];
    records.targets[returned + one_way + i] = records.sources[i];
  });
  if (const std::span weights(records.weights); own_rows(graph).weighted()) {
    shuffle(weights.first(returned), hash(seed, 0), context);
    shuffle(weights.subspan(returned, one_way), hash(seed, 1), context);
    shuffle(weights.last(back), hash(seed, 0), context);
  }
  return std::move(records).in_place_of(graph, context);
}

}  // namespace cutset::community
