#pragma once

// Moves nodes to the neighbouring label that an objective likes best, with the same outcome on any
// number of threads. The blocks of a wave run at once. Inside a block, moves see each other;
// outside it they see the wave's start. They are then committed in block order, and each is judged
// again on the loads as they stand, so a limit on loads holds exactly.

#include <numeric>
#include <span>

#include "base/parallel.hpp"
#include "moves/replica.hpp"
#include "moves/schedule.hpp"

namespace cutset {

template <class View, MoveObjective Objective>
class LabelMover {
 public:
  using Load = typename Objective::Load;

  /// Keeps `labels` and `loads` (one for each label, the sum over its nodes) up to date; nothing
  /// else may change them meanwhile. Every node starts awake.
  LabelMover(const View& view, const Objective& objective, std::span<NodeId> labels,
             std::span<Load> loads, const Context& context)
      : view_(view), objective_(objective), labels_(labels), loads_(loads), context_(context) {
    Worker& first = replicas_.emplace_back(view, objective, labels, loads);
    const std::size_t parts = view.nodes() / kClearedAtOnce + 1;
    context.run(parts, [&](std::size_t part, int) { first.clear(part, parts); });
  }

  /// Limits the next sweep to the nodes for which wanted(node) holds.
  template <class Predicate>
  void wake_where(const Predicate& wanted) {
    for_chunks(context_, view_.nodes(), kLightGrain, [&](const Chunk& chunk) {
      const Predicate local = wanted;  // A store to a byte might change the original.
      std::uint8_t* const woken = replicas_[0].woken();
      for (NodeId u = chunk.begin, end = chunk.end; u < end; ++u) woken[u] = local(u) ? 1 : 0;
    });
    collect_woken();
  }
  [[nodiscard]] std::size_t awake() const { return listed_ ? awake_.size() : view_.nodes(); }

  /// Offers each awake node a move. Those that a neighbour moved away from are awake afterwards.
  Sweep sweep(std::uint64_t seed) {
    const Sweep done = run<true>(seed);
    collect_woken();
    return done;
  }

  /// A cheaper sweep that leaves the same nodes awake: for a first one, in which most nodes move,
  /// and for a last one.
  Sweep sweep_without_waking(std::uint64_t seed) { return run<false>(seed); }

 private:
  static constexpr NodeId kDenseShare = 16;
  static constexpr NodeId kClearedAtOnce = 65536;

  using Worker = Replica<View, Objective>;
  struct alignas(64) Proposal {
    Array<typename Worker::Move> moves;
  };

  template <bool Waking>
  Sweep run(std::uint64_t seed) {
    if (awake() == 0) return {};
    const WaveSchedule schedule(awake(), awake() * (view_.entries() / view_.nodes() + 1), seed);
    Sweep done;
    if (!schedule.sequential() && !crowded_) {
      done = run_waves<Waking>(schedule, seed);
      if (!crowded_) return done;
    }
    context_.check_cancelled();
    if (!std::exchange(listed_, true))
      awake_ = tabulate<NodeId>(context_, view_.nodes(), [](NodeId u) { return u; });
    Random(seed).shuffle(awake_);
    in_step_ = 1;
    done += replicas_[0].template move<Waking>(awake_);
    return done;
  }

  // Brings this many replicas in step. Any others fall behind from here on.
  void enlist(std::size_t workers) {
    const std::size_t cleared = replicas_.size();
    while (replicas_.size() < workers) replicas_.emplace_back(view_, objective_, loads_.size());
    if (workers > in_step_)
      context_.run(workers, [&](std::size_t i, int) {
        if (i >= cleared) replicas_[i].clear(0, 1);
        if (i >= in_step_) replicas_[i].catch_up(labels_, loads_);
      });
    in_step_ = workers;
  }

  template <bool Waking>
  Sweep run_waves(const WaveSchedule& schedule, std::uint64_t seed) {
    const std::size_t workers = std::min<std::size_t>(context_.threads(), schedule.widest());
    enlist(workers);
    Sweep done;
    for (std::size_t wave = 0; wave < schedule.waves() && !crowded_; ++wave) {
      const std::size_t blocks = schedule.blocks(wave);
      if (proposals_.size() < blocks) proposals_.resize(blocks);
      context_.run(blocks, [&](std::size_t index, int worker) {
        propose<Waking>(schedule.block(wave, index), seed, replicas_[worker], proposals_[index]);
      });
      done += commit({proposals_.data(), blocks}, workers);
    }
    return done;
  }

  template <bool Waking>
  void propose(WaveSchedule::Block block, std::uint64_t seed, Worker& worker, Proposal& proposal) {
    const std::size_t size = block.end - block.begin;
    if (listed_) {
      worker.order([nodes = &awake_[block.begin]](NodeId i) { return nodes[i]; }, size,
                   hash(seed, block.begin));
    } else {
      worker.order([first = block.begin](NodeId i) -> NodeId { return first + i; }, size,
                   hash(seed, block.begin));
    }
    worker.template propose<Waking>(proposal.moves);
  }

  // Every replica makes the same moves, which is faster than fetching what one has written.
  Sweep commit(std::span<const Proposal> proposals, std::size_t workers) {
    Sweep done;
    context_.run(workers, [&](std::size_t worker, int) {
      Sweep made;
      for (std::size_t i = 0; i < proposals.size(); ++i) {
        if (i + 1 < proposals.size()) __builtin_prefetch(proposals[i + 1].moves.data());
        made += replicas_[worker].commit(proposals[i].moves);
      }
      if (worker == 0) done = made;
    });
    std::size_t proposed = 0;
    for (const Proposal& proposal : proposals) proposed += proposal.moves.size();
    const bool dense = view_.entries() / view_.nodes() > view_.nodes() / kDenseShare;
    crowded_ = dense && proposed > 2 * done.moves + proposals.size() / 2;
    return done;
  }

  // Moves the chunk's marks from all replicas to the first, and counts them.
  NodeId merge_woken(Chunk chunk) {
    std::uint8_t* const woken = replicas_[0].woken();
    for (std::size_t i = 1; i < replicas_.size(); ++i) {
      std::uint8_t* const other = replicas_[i].woken();
      for (std::size_t u = chunk.begin; u < chunk.end; ++u) woken[u] |= std::exchange(other[u], 0);
    }
    return std::accumulate(woken + chunk.begin, woken + chunk.end, NodeId{0});
  }

  void list_woken(Chunk chunk, NodeId from, NodeId to) {
    std::uint8_t* const woken = replicas_[0].woken();
    for (NodeId u = chunk.begin; from < to; from += woken[u++]) awake_[from] = u;
    std::fill(woken + chunk.begin, woken + chunk.end, 0);
  }

  void collect_woken() {
    listed_ = true;
    if (const Chunk all{0, view_.nodes()}; all.end <= kLightGrain) {
      awake_.resize(merge_woken(all));
      return list_woken(all, 0, awake_.size());
    }
    Array<NodeId> starts(chunk_count(view_.nodes(), kLightGrain) + 1);
    for_chunks(context_, view_.nodes(), kLightGrain,
               [&](const Chunk& chunk) { starts[chunk.index] = merge_woken(chunk); });
    counts_to_offsets(context_, starts);
    awake_.clear();
    awake_.resize(starts.back());
    for_chunks(context_, view_.nodes(), kLightGrain, [&](const Chunk& chunk) {
      list_woken(chunk, starts[chunk.index], starts[chunk.index + 1]);
    });
  }

  View view_;
  Objective objective_;
  std::span<NodeId> labels_;
  std::span<Load> loads_;
  const Context& context_;
  std::vector<Worker> replicas_;  // The first works on the caller's own arrays.
  std::size_t in_step_ = 1;       // How many of them have made every move so far.
  std::vector<Proposal> proposals_;
  Array<NodeId> awake_;
  bool listed_ = false;  // Until then every node is awake.
  // In a nearly complete graph all blocks may pick one label, and most moves are refused. From then
  // on nodes move in turn.
  bool crowded_ = false;
};

}  // namespace cutset
