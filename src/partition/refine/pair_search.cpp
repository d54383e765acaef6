#include "partition/refine/borders.hpp"
#include "partition/refine/gain_queue.hpp"
#include "partition/refine/refinement.hpp"
#include "partition/refine/tour.hpp"

namespace cutset::partitioning {
namespace {

template <class View>
class PairSearch {
 public:
  PairSearch(const View& view, Parts& parts, const Patience& patience)
      : view_(view), parts_(parts), patience_(patience), slot_of_(view.nodes()) {}

  std::vector<Move> propose(const Border& border, std::uint64_t seed) {
    constexpr double kUnitsPerTie = 16;  // The queues' resolution, in a border node's mean tie.
    constexpr std::size_t kAhead = 4;
    whole_ = border.patches == 1;
    pair_ = {parts_, border};
    slots_.clear();
    slots_.reserve(2 * border.nodes.size());
    excursion_.reserve(slots_.capacity());
    slot_of_.clear();
    double across = 0;
    for (std::size_t i = 0; i < border.nodes.size(); ++i) {
      if (i + 2 * kAhead < border.nodes.size()) {
        view_.prefetch_offset(border.nodes[i + 2 * kAhead]);
        view_.prefetch_row(border.nodes[i + kAhead]);
      }
      const int side = pair_.side_of(border.nodes[i]);
      if (side != Pair::kElsewhere) across += slots_[touch(border.nodes[i], side)].across;
    }
    if (!(across > 0)) return {};
    mean_tie_ = across / static_cast<double>(slots_.size());
    units_per_weight_ = std::min(kUnitsPerTie / mean_tie_, std::numeric_limits<double>::max());
    Random random(seed);
    for (int passes = 0; passes < patience_.passes && pass(random);) ++passes;
    std::vector<Move> moves;
    for (const Slot& slot : slots_)
      if (slot.side != slot.first_side) moves.push_back({slot.node, slot.side});
    return moves;
  }

 private:
  struct Slot {
    NodeId node;
    GainQueue::Ticket ticket;
    double gain;     // By how much a move would lower the cut.
    double across;   // The weight of the edges to the other side.
    double outside;  // And of those to third parts.
    std::uint8_t side;
    std::uint8_t first_side;
    bool locked;
    bool foreign;  // On the border, but in another patch.
  };

  // Labels stay as they were. That is enough, because a node is touched before the first of its
  // neighbours changes sides.
  NodeId touch(NodeId u, int side) {
    using Weight = typename View::Weight;
    Weight own = 0;
    Weight across = 0;
    Weight outside = 0;
    if (parts_.near_cut[u]) {
      for (const auto [v, weight] : view_.neighbors(u)) {
        const int other = pair_.side_of(v);
        own += weight * (other == side);
        across += weight * (other == 1 - side);
        outside += weight * (other == Pair::kElsewhere);
      }
      work_ += view_.neighbor_count(u);
    } else {
      own = view_.degree(u);
    }
    // Not from the running sums, which can lose a faint edge.
    if (whole_ && parts_.count() == 2) parts_.near_cut[u] = across != 0 || outside != 0;
    const auto byte = static_cast<std::uint8_t>(side);
    slots_.push_back({u, GainQueue::kNoTicket, static_cast<double>(across) - own,
                      static_cast<double>(across), static_cast<double>(outside), byte, byte, false,
                      false});
    slot_of_.add(u);
    return slots_.size() - 1;
  }

  void enqueue(NodeId index) {
    Slot& slot = slots_[index];
    const double pull = pair_.pull(slot.node, slot.outside);
    const double gain = slot.gain + (slot.side == 0 ? pull : -pull);
    slot.ticket = queues_[slot.side].push(index, GainQueue::bucket_of(gain * units_per_weight_));
  }

  void flip(NodeId index) {
    Slot& moved = slots_[index];
    const NodeId u = moved.node;
    const int from = moved.side;
    pair_.move(u, from, moved.gain, moved.outside, 2 * moved.across - moved.gain + moved.outside);
    moved.side = 1 - from;
    moved.across -= moved.gain;
    moved.gain = -moved.gain;
    work_ += view_.neighbor_count(u);
    for (const auto [v, weight] : view_.neighbors(u)) {
      NodeId at = slot_of_[v];
      if (at == kNoNode) {
        const int side = pair_.side_of(v);
        if (side == Pair::kElsewhere) continue;
        at = touch(v, side);
        // Left free, every patch would go on to search the whole border, or all of a hub's row.
        if (Slot& met = slots_[at]; !whole_)
          met.locked = met.foreign =
              met.across > kTuning.least_start_tie * (met.across - met.gain) ||
              view_.neighbor_count(v) > kTuning.search_patch;
      }
      Slot& slot = slots_[at];
      const double change = static_cast<double>(weight) * (slot.side == from ? 1 : -1);
      slot.across += change;
      slot.gain += 2 * change;
      if (!slot.locked) enqueue(at);
    }
  }

  std::size_t fill_queues(Random& random) {
    for (GainQueue& queue : queues_) queue.clear(2 * slots_.size());
    pair_.linearize();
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

  NodeId next() {
    std::array<int, 2> buckets{};
    for (const int side : {0, 1})
      buckets[side] = pair_.tallies()[side].size <= 1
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
  [[nodiscard]] Quality judge() const {
    const Quality quality = pair_.quality();
    if (!parts_.goal.soft) return quality;
    const double nodes = parts_.level->nodes();
    return {0, quality.value + quality.excess * nodes * nodes * mean_tie_ / 2};
  }

  bool pass(Random& random) {
    const std::size_t border = fill_queues(random);
    const auto allowed =
        static_cast<std::size_t>(patience_.share * border) + kTuning.least_patience;
    const std::size_t allowed_work =
        allowed * kTuning.rows_per_move * (view_.entries() / view_.nodes() + kTuning.rows_per_move);
    std::array<Tally, 2> at_best = pair_.tallies();
    const auto go_back = [&] {
      for (; !excursion_.empty(); excursion_.pop_back()) flip(excursion_.back());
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
          slot.gain < 0 && view_.neighbor_count(slot.node) > allowed_work && best.excess == 0;
      if (dear_loss || pair_.of_wrong_kind(slot.node, slot.side)) continue;
      slots_[index].locked = true;
      flip(index);
      const Quality now = judge();
      ++fruitless;
      if (now < best) fruitless = work_ = 0;
      if (best < now) {
        excursion_.push_back(index);
        if (excursion_.size() == kTuning.longest_excursion) go_back();
      } else {
        best = now;
        at_best = pair_.tallies();
        excursion_.clear();
      }
    }
    go_back();
    return best < first;
  }

  View view_;
  Parts& parts_;
  Patience patience_;
  Pair pair_;
  bool whole_ = true;  // Whether the border is no patch.
  NodeIndex slot_of_;
  std::vector<Slot> slots_;
  std::array<GainQueue, 2> queues_;
  std::vector<NodeId> excursion_;
  double mean_tie_ = 1;  // Of a border node to the other side.
  double units_per_weight_ = 1;
  std::size_t work_ = 0;  // Edges visited.
};

}  // namespace

void search_borders(Parts& parts, const Intensity& intensity, std::uint64_t seed,
                    const Context& context) {
  const int rounds = parts.goal.coarse ? intensity.coarse_rounds : intensity.rounds;
  with_view(parts.level->graph, [&]<class View>(const View& view) {
    // The many small bisections have one short border, which is not worth sorting out.
    if (parts.count() == 2 && view.nodes() < kLightGrain) {
      std::vector<NodeId> nodes = nodes_near_cut(parts);
      const Border border{{0, 1}, nodes};
      const Patience patience{intensity.patience.share,
                              intensity.patience.passes * intensity.rounds};
      std::vector<Move> moves = PairSearch(view, parts, patience).propose(border, seed);
      Pair(parts, border).adopt(moves);
      return;
    }
    PerWorker<PairSearch<View>> searches(context);
    const auto propose = [&](const Border& border, std::uint64_t own_seed, int worker) {
      return searches.get(worker, view, parts, intensity.patience).propose(border, own_seed);
    };
    // Patches are found along the listed nodes, and gaps would break them up.
    const double least_tie = parts.count() == 2 ? 0 : kTuning.least_start_tie;
    visit_borders(parts, {rounds, least_tie, kTuning.search_patch, kTuning.at_once_from, seed},
                  propose, context);
  });
}

}  // namespace cutset::partitioning
