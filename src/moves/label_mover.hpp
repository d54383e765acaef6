#pragma once

// Moves nodes to the neighbouring label that an objective likes best, with the same outcome on any
// number of threads. The blocks of a wave choose at once. Inside a block, moves see each other;
// outside it they see the wave's start. They are then committed as proposal.hpp describes.

#include <array>
#include <atomic>

#include "base/parallel.hpp"
#include "moves/proposal.hpp"
#include "moves/schedule.hpp"
#include "moves/sight.hpp"

namespace cutset {

struct Sweep {
  std::size_t moves = 0;
  double gain = 0;  ///< As the movers saw it; moves of neighbours in one wave blur it.

  void operator+=(const Sweep& other) {
    moves += other.moves;
    gain += other.gain;
  }
};

template <class View, MoveObjective Objective>
class LabelMover {
 public:
  using Load = typename Objective::Load;

  /// Keeps `labels` and `loads` (one for each label, the sum over its nodes) up to date; nothing
  /// else may change them meanwhile. Every node starts awake.
  LabelMover(const View& view, const Objective& objective, std::span<NodeId> labels,
             std::span<Load> loads, const Context& context)
      : view_(view),
        objective_(objective),
        labels_(labels),
        loads_(loads),
        context_(context),
        workers_(context) {}

  /// Limits the next sweep to the nodes for which wanted(node) holds.
  template <class Predicate>
  void wake_where(const Predicate& wanted) {
    woken_ = tabulate<std::uint8_t>(context_, view_.nodes(), wanted);
    collect_woken();
  }
  [[nodiscard]] std::size_t awake() const { return listed_ ? awake_.size() : view_.nodes(); }

  /// Offers each awake node a move. Those that a neighbour moved away from are awake afterwards.
  Sweep sweep(std::uint64_t seed) {
    if (woken_.empty()) woken_ = filled<std::uint8_t>(context_, view_.nodes(), 0);
    const Sweep done = run(seed, true);
    collect_woken();
    return done;
  }

  /// A cheaper sweep that leaves the same nodes awake: for a first one, in which most nodes move,
  /// and for a last one.
  Sweep sweep_without_waking(std::uint64_t seed) { return run(seed, false); }

 private:
  using Weight = typename View::Weight;
  using Slot = typename BlockSight<Weight, Load>::Slot;

  static constexpr std::size_t kSlots = 8192;
  static_assert(2 * WaveSchedule::kLargestBlock + kMostLabelsAround < kSlots);
  static constexpr NodeId kCachedNodes =
      32768;  // Up to here, labels and loads need no prefetching.
  static constexpr NodeId kDenseShare = 16;
  static constexpr NodeId kDegreeClasses = 33;
  static constexpr std::size_t kLookAhead = 8;
  // Every owner looks at every proposal, so there are only as many of each as keep all cores busy.
  static constexpr std::size_t kLeastProposals = 64;
  static constexpr std::size_t kProposalsPerThread = 8;
  static constexpr std::size_t kMovesPerOwner = 256;

  struct Worker {
    Array<Slot> slots;
    Array<Slot*> changed;
    Array<NodeId> order;
    Array<Move<Weight>> moves;
  };
  [[nodiscard]] NodeId node_at(std::size_t i) const { return listed_ ? awake_[i] : i; }

  Sweep run(std::uint64_t seed, bool waking) {
    Sweep done;
    if (awake() == 0) return done;
    const WaveSchedule schedule(awake(), awake() * (view_.entries() / view_.nodes() + 1), seed);
    if (!schedule.sequential() && !crowded_) {
      if (latest_.empty())
        latest_ = tabulate<NodeId>(context_, view_.nodes(), [&](NodeId u) { return labels_[u]; });
      std::size_t expected = awake() / schedule.waves();
      for (std::size_t wave = 0; wave < schedule.waves() && !crowded_; ++wave)
        done += run_wave(schedule, wave, expected, seed, waking);
      if (!crowded_) return done;
    }
    done += run_in_turn(seed, waking);
    return done;
  }

  Sweep run_in_turn(std::uint64_t seed, bool waking) {
    context_.check_cancelled();
    if (!std::exchange(listed_, true))
      awake_ = tabulate<NodeId>(context_, view_.nodes(), [](NodeId u) { return u; });
    Random(seed).shuffle(awake_);
    if (ties_.empty()) ties_ = filled<Weight>(context_, loads_.size(), 0);
    const WholeSight<Weight, Load> sight{labels_.data(), loads_.data(), ties_.data()};
    return visit(awake_, sight, waking, [&](const Move<Weight>& move) {
      if (!latest_.empty()) latest_[move.node] = move.to;
      if (waking) woken_[move.node] = 0;
    });
  }

  // `expected` is the number of moves that the last wave proposed.
  Sweep run_wave(const WaveSchedule& schedule, std::size_t wave, std::size_t& expected,
                 std::uint64_t seed, bool waking) {
    const std::size_t threads = context_.threads();
    const NodeId owners =
        std::bit_floor(std::clamp<std::size_t>(expected / kMovesPerOwner, 1, 2 * threads - 1));
    std::vector<Sweep> blocks(schedule.blocks(wave));
    proposals_.resize(
        std::min(schedule.widest(), std::max(kLeastProposals, kProposalsPerThread * threads)));
    const std::size_t count = proposals_.size();
    context_.run(count, [&](std::size_t task, int index) {
      Worker& own = workers_.get(index);
      own.moves.clear();
      for (auto i = blocks.size() * task / count; i < blocks.size() * (task + 1) / count; ++i)
        blocks[i] = propose(schedule.block(wave, i), seed, own, waking);
      proposals_[task].file(own.moves, owners);
    });
    Sweep proposed;
    for (const Sweep& block : blocks) proposed += block;
    expected = proposed.moves;
    if (proposed.moves == 0) return {};

    const std::size_t made = commit(owners);
    const bool dense = view_.entries() / view_.nodes() > view_.nodes() / kDenseShare;
    crowded_ = dense && proposed.moves > 2 * made + blocks.size() / 2;
    return {made, proposed.gain * made / proposed.moves};
  }

  Sweep propose(WaveSchedule::Block block, std::uint64_t seed, Worker& own, bool waking) {
    order(block, hash(seed, block.begin), own.order);
    if (own.slots.empty()) own.slots.assign(std::min(std::bit_ceil(loads_.size()), kSlots), {});
    const BlockSight<Weight, Load> sight{.labels = latest_.data(),
                                         .first = node_at(block.begin),
                                         .last = node_at(block.end - 1),
                                         .earlier_labels = labels_.data(),
                                         .loads = loads_.data(),
                                         .table = LabelTable<Slot>(own.slots),
                                         .changed = &own.changed};
    const Sweep done = visit(own.order, sight, waking,
                             [&](const Move<Weight>& move) { own.moves.push_back(move); });
    sight.forget();
    return done;
  }

  std::size_t commit(NodeId owners) {
    context_.run(owners, [&](std::size_t owner, int) {
      for (auto& proposal : proposals_) proposal.judge(owner, objective_, loads_.data());
    });
    std::atomic<std::size_t> made = 0;
    context_.run(owners, [&](std::size_t owner, int) {
      for (auto& proposal : proposals_) proposal.amend(owner, objective_, loads_.data());
      std::size_t own = 0;
      const std::size_t count = proposals_.size();
      for (std::size_t i = count * owner / owners; i < count * (owner + 1) / owners; ++i)
        own += proposals_[i].publish([&](NodeId u, NodeId to) { labels_[u] = latest_[u] = to; });
      made += own;
    });
    return made;
  }

  // Lists the block's nodes by degree, and then from a random one onwards. Rows of one length in a
  // run make the ends of the loops predictable, and hubs choose better once those around them have.
  void order(WaveSchedule::Block block, std::uint64_t random, Array<NodeId>& nodes) const {
    const auto class_of = [&](std::size_t i) {
      return std::min(view_.neighbor_count(node_at(i)), kDegreeClasses - 1);
    };
    std::array<NodeId, kDegreeClasses> place{};
    for (std::size_t i = block.begin; i < block.end; ++i) {
      ++place[class_of(i)];
      __builtin_prefetch(view_.targets() + view_.begin(node_at(i)));
    }
    std::exclusive_scan(place.begin(), place.end(), place.begin(), NodeId{0});
    nodes.resize(block.end - block.begin);
    const std::size_t first = block.begin + random % nodes.size();
    for (const auto& [begin, end] : {std::pair(first, block.end), std::pair(block.begin, first)})
      for (std::size_t i = begin; i < end; ++i) nodes[place[class_of(i)]++] = node_at(i);
  }

  // Moves each of the nodes that has a better label, within the sight, and calls record(move).
  template <class Sight, class Record>
  [[gnu::flatten]] Sweep visit(std::span<const NodeId> nodes, const Sight sight, bool waking,
                               const Record& record) {
    MoveChooser chooser(view_, objective_, sight);
    Sweep done;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      if (i + kLookAhead < nodes.size()) look_ahead(&nodes[i]);
      Move<Weight> move;
      const double gain = chooser.choose(nodes[i], move);
      if (gain == 0) continue;
      done += {1, gain};
      sight.labels[move.node] = move.to;
      Load& from = sight.changing_load(move.from);
      from = from - objective_.load(move.node);
      Load& to = sight.changing_load(move.to);
      to = to + objective_.load(move.node);
      record(move);
      if (waking) wake_neighbors(move, sight);
    }
    return done;
  }

  // A row's first and last neighbours are the ones that its block is least likely to have met.
  void look_ahead(const NodeId* node) const {
    const auto for_ends = [&](NodeId u, const auto& ask) {
      if (view_.neighbor_count(u) == 0) return;
      for (const NodeId v : {u, view_.target(view_.begin(u)), view_.target(view_.end(u) - 1)})
        ask(v);
    };
    view_.prefetch_row(node[kLookAhead]);
    if (view_.nodes() <= kCachedNodes) return;
    for_ends(node[kLookAhead / 2], [&](NodeId v) { __builtin_prefetch(&labels_[v]); });
    for_ends(node[kLookAhead / 4], [&](NodeId v) { __builtin_prefetch(&loads_[labels_[v]]); });
  }

  // A branch could not be predicted, so a store that is not wanted goes astray.
  template <class Sight>
  void wake_neighbors(Move<Weight> move, const Sight sight) {
    const View view = view_;  // Copies, since a store to a byte might change any member.
    std::uint8_t* const woken = woken_.data();
    std::uint8_t astray = 0;
    for (const auto [v, weight] : view.neighbors(move.node)) {
      std::uint8_t* const places[] = {&astray, woken + v};
      std::atomic_ref(*places[sight.label_of(v) != move.to]).store(1, std::memory_order_relaxed);
    }
  }

  void collect_woken() {
    listed_ = true;
    Array<NodeId> starts(chunk_count(view_.nodes(), kLightGrain) + 1);
    std::uint8_t* const woken = woken_.data();
    for_chunks(context_, view_.nodes(), kLightGrain, [&](const Chunk& chunk) {
      starts[chunk.index] = std::accumulate(woken + chunk.begin, woken + chunk.end, NodeId{0});
    });
    counts_to_offsets(context_, starts);
    awake_.clear();
    awake_.resize(starts.back());
    for_chunks(context_, view_.nodes(), kLightGrain, [&](const Chunk& chunk) {
      NodeId at = starts[chunk.index];
      for (NodeId u = chunk.begin, end = starts[chunk.index + 1]; at < end; at += woken[u++])
        awake_[at] = u;
      std::fill(woken + chunk.begin, woken + chunk.end, 0);
    });
  }

  View view_;
  Objective objective_;
  std::span<NodeId> labels_;  // As they were at the start of the wave.
  std::span<Load> loads_;
  const Context& context_;
  Array<NodeId> latest_;  // The labels, with what each block has proposed for its own nodes.
  Array<Weight> ties_;    // For moves in turn.
  PerWorker<Worker> workers_;
  std::vector<Proposal<Weight>> proposals_;
  Array<std::uint8_t> woken_;  // 1 for each node that a neighbour moved away from.
  Array<NodeId> awake_;
  bool listed_ = false;  // Until then every node is awake.
  // In a nearly complete graph all blocks may pick one label, and most moves are refused. From then
  // on nodes move in turn.
  bool crowded_ = false;
};

}  // namespace cutset
