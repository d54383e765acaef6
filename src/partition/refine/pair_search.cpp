#include "partition/refine/pair_search.hpp"

#include "graph/view.hpp"

namespace cutset::partitioning {
namespace {

constexpr double kUnitsPerTie = 16;  // The queues' resolution: steps in a border node's mean tie.
constexpr std::size_t kLongestExcursion = 50;
constexpr std::size_t kLeastPatience = 8;

}  // namespace

bool PairSearch::improve(Parts& parts, const Border& border, const Patience& patience,
                         std::uint64_t seed) {
  parts_ = &parts;
  whole_ = border.patches == 1;
  pair_.load(parts, border);
  if (slot_of_.size() < parts.level.nodes()) slot_of_.assign(parts.level.nodes(), kNoNode);
  Random random(seed);
  const bool better = with_view(*parts.level.graph, [&](const auto& view) {
    return improve(view, border, patience, random);
  });
  finish();
  return better;
}

template <class View>
bool PairSearch::improve(const View& view, const Border& border, const Patience& patience,
                         Random& random) {
  constexpr std::size_t kAhead = 4;
  double across = 0;
  for (std::size_t i = 0; i < border.nodes.size(); ++i) {
    if (i + 2 * kAhead < border.nodes.size()) {
      view.prefetch_offset(border.nodes[i + 2 * kAhead]);
      view.prefetch_row(border.nodes[i + kAhead]);
    }
    const int side = pair_.side_of(border.nodes[i]);
    if (side != Pair::kElsewhere) across += slots_[touch(view, border.nodes[i], side)].across;
  }
  if (!(across > 0)) return false;
  mean_tie_ = across / static_cast<double>(slots_.size());
  units_per_weight_ = std::min(kUnitsPerTie / mean_tie_, std::numeric_limits<double>::max());
  int passes = 0;
  while (passes < patience.passes && pass(view, patience, random)) ++passes;
  return passes > 0;
}

// Labels stay as they were until the end. That is enough, because a node is touched before the
// first of its neighbours changes sides.
template <class View>
NodeId PairSearch::touch(const View& view, NodeId u, int side) {
  using Weight = typename View::Weight;
  Weight own = 0;
  Weight across = 0;
  Weight outside = 0;
  if (parts_->near_cut[u]) {
    for (const auto [v, weight] : view.neighbors(u)) {
      const int other = pair_.side_of(v);
      own += weight * (other == side);
      across += weight * (other == 1 - side);
      outside += weight * (other == Pair::kElsewhere);
    }
    work_ += view.neighbor_count(u);
  } else {
    own = view.degree(u);
  }
  // Not from the running sums, which can lose a faint edge. `finish` marks what moves change.
  if (whole_) parts_->near_cut[u] = across != 0 || outside != 0;
  const auto byte = static_cast<std::uint8_t>(side);
  slots_.push_back({u, GainQueue::kNoTicket, static_cast<double>(across) - own,
                    static_cast<double>(across), static_cast<double>(outside), byte, byte, false,
                    false});
  return slot_of_[u] = slots_.size() - 1;
}

inline void PairSearch::enqueue(NodeId index) {
  Slot& slot = slots_[index];
  const double pull = pair_.pull(slot.node, slot.outside);
  const double gain = slot.gain + (slot.side == 0 ? pull : -pull);
  slot.ticket = queues_[slot.side].push(index, GainQueue::bucket_of(gain * units_per_weight_));
}

template <class View>
void PairSearch::flip(const View& view, NodeId index) {
  Slot& moved = slots_[index];
  const NodeId u = moved.node;
  const int from = moved.side;
  pair_.move(u, from, moved.gain, moved.outside, 2 * moved.across - moved.gain + moved.outside);
  moved.side = 1 - from;
  moved.across -= moved.gain;
  moved.gain = -moved.gain;
  work_ += view.neighbor_count(u);
  for (const auto [v, weight] : view.neighbors(u)) {
    NodeId at = slot_of_[v];
    if (at == kNoNode) {
      const int side = pair_.side_of(v);
      if (side == Pair::kElsewhere) continue;
      at = touch(view, v, side);
      // Left free, every patch would go on to search the whole border.
      if (Slot& met = slots_[at]; !whole_)
        met.locked = met.foreign = met.across > kLeastTie * (met.across - met.gain);
    }
    Slot& slot = slots_[at];
    const double change = static_cast<double>(weight) * (slot.side == from ? 1 : -1);
    slot.across += change;
    slot.gain += 2 * change;
    if (!slot.locked) enqueue(at);
  }
}

std::size_t PairSearch::fill_queues(Random& random) {
  for (GainQueue& queue : queues_) queue.clear();
  if (parts_->goal.objective != Objective::kCut) pair_.linearize();
  excursion_.clear();
  for (NodeId index = 0; index < slots_.size(); ++index) {
    Slot& slot = slots_[index];
    slot.locked = slot.foreign;
    if (slot.across > 0 && !slot.foreign) excursion_.push_back(index);
  }
  random.shuffle(excursion_);
  for (const NodeId index : excursion_) enqueue(index);
  const std::size_t queued = excursion_.size();
  excursion_.clear();
  return queued;
}

inline NodeId PairSearch::next() {
  std::array<int, 2> buckets{};
  for (const int side : {0, 1})
    buckets[side] = pair_.tally(side).size <= 1
                        ? -1
                        : queues_[side].settle([&](NodeId index, GainQueue::Ticket ticket) {
                            return slots_[index].ticket == ticket;
                          });
  const double lean = pair_.excess(1) - pair_.excess(0);
  int side = buckets[0] == buckets[1] ? pair_.room(1) < pair_.room(0) : buckets[1] > buckets[0];
  if (lean != 0) side = lean > 0;
  return buckets[side] < 0 ? kNoNode : queues_[side].top(buckets[side]);
}

// Under soft limits a breach has a price instead: half a tie for one node, squared for more.
inline Quality PairSearch::judge() const {
  const Quality quality = pair_.quality();
  if (!parts_->goal.soft) return quality;
  const double nodes = parts_->level.nodes();
  return {0, quality.value + quality.excess * nodes * nodes * mean_tie_ / 2};
}

template <class View>
bool PairSearch::pass(const View& view, const Patience& patience, Random& random) {
  const std::size_t border = fill_queues(random);
  const auto allowed = static_cast<std::size_t>(patience.share * border) + kLeastPatience;
  // Moves beside hubs cost far more than others, so edges are counted too.
  constexpr std::size_t kRowsPerMove = 4;
  const std::size_t allowed_work =
      allowed * kRowsPerMove * (view.entries() / view.nodes() + kRowsPerMove);
  std::array<Tally, 2> at_best = pair_.tallies();
  const auto go_back = [&] {
    for (; !excursion_.empty(); excursion_.pop_back()) flip(view, excursion_.back());
    pair_.restore(at_best);
  };
  const Quality first = judge();
  Quality best = first;
  work_ = 0;
  for (std::size_t fruitless = 0; fruitless < allowed && work_ < allowed_work;) {
    const NodeId index = next();
    if (index == kNoNode) {
      if (excursion_.empty()) break;
      go_back();
      continue;
    }
    slots_[index].ticket = GainQueue::kNoTicket;
    const Slot& slot = slots_[index];
    // Moving a hub at a loss would use up the whole pass.
    const bool dear_loss =
        slot.gain < 0 && view.neighbor_count(slot.node) > allowed_work && best.excess == 0;
    if (dear_loss || pair_.of_wrong_kind(slot.node, slot.side)) continue;
    slots_[index].locked = true;
    flip(view, index);
    const Quality now = judge();
    ++fruitless;
    if (now < best) fruitless = work_ = 0;
    if (best < now) {
      excursion_.push_back(index);
      if (excursion_.size() == kLongestExcursion) go_back();
    } else {
      best = now;
      at_best = pair_.tallies();
      excursion_.clear();
    }
  }
  go_back();
  return best < first;
}

void PairSearch::finish() {
  moves_.clear();
  for (const Slot& slot : slots_) {
    slot_of_[slot.node] = kNoNode;
    if (slot.side != slot.first_side) moves_.push_back({slot.node, slot.side});
  }
  slots_.clear();
  if (!whole_) return;
  pair_.commit(moves_);
  const View<false> view(*parts_->level.graph);
  for (const auto& move : moves_) {
    parts_->near_cut[move.node] = 1;
    // A node of a third part was near the cut already, and another thread may have it.
    for (const auto neighbor : view.neighbors(move.node))
      if (pair_.side_of(neighbor.node) != Pair::kElsewhere) parts_->near_cut[neighbor.node] = 1;
  }
}

}  // namespace cutset::partitioning
