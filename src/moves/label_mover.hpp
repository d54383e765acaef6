#pragma once

// Moves nodes to the neighbouring label that an objective likes best, with the same outcome on any
// number of threads. The blocks of a wave run at once. Inside a block, moves see each other;
// outside it they see the wave's start. They are then committed in block order, and each is judged
// again on the loads as they stand, so a limit on loads holds exactly.

#include <concepts>
#include <limits>
#include <span>

#include "base/parallel.hpp"
#include "graph/accumulator.hpp"
#include "graph/view.hpp"
#include "moves/schedule.hpp"

namespace cutset {

/// The value of a label that a node must not join.
constexpr double kForbidden = -std::numeric_limits<double>::infinity();

/// `Load` is what a node adds to its label, such as its weight or volume; it has +, - and a zero.
/// `appraiser(u)` returns a function of (label, weight of u's edges to it, its load without u):
/// what that label is worth to u. A move must gain more than `tolerance(u)`, and of labels within
/// the tolerance of each other the first one met wins. More load must never make a label worth
/// more.
template <class T>
concept MoveObjective = requires(const T& objective, NodeId u, typename T::Load load) {
  { objective.load(u) } -> std::convertible_to<typename T::Load>;
  { objective.appraiser(u)(u, 1.0, load) } -> std::convertible_to<double>;
  { objective.tolerance(u) } -> std::convertible_to<double>;
};

struct Sweep {
  std::size_t moves = 0;
  double gain = 0;  ///< As the movers saw it; moves of neighbours in one wave blur it.
};

template <class View, MoveObjective Objective>
class LabelMover {
 public:
  using Load = typename Objective::Load;

  /// Keeps `labels` and `loads` (one for each label, the sum over its nodes) up to date. Every node
  /// starts awake.
  LabelMover(const View& view, const Objective& objective, std::span<NodeId> labels,
             std::span<Load> loads, const Context& context)
      : view_(view),
        objective_(objective),
        labels_(labels),
        loads_(loads),
        context_(context),
        workers_(context),
        awake_(tabulate<NodeId>(context, view.nodes(), [](NodeId u) { return u; })) {}

  /// Limits the next sweep to these nodes, which are ascending.
  void wake_only(Array<NodeId> nodes) { awake_ = std::move(nodes); }
  [[nodiscard]] std::size_t awake() const { return awake_.size(); }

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
  struct Move {
    NodeId node;
    NodeId from;
    NodeId to;
    typename View::Weight tie_from;
    typename View::Weight tie_to;
  };

  struct Worker {
    Worker(NodeId nodes, NodeId labels) : ties(labels), woken(nodes, 0) {}
    LabelAccumulator<typename View::Weight> ties;
    Array<std::uint8_t> woken;
    Array<Load> pending;  // What the running block has added to each label's load.
  };

  Worker& worker(int index) { return workers_.get(index, view_.nodes(), loads_.size()); }

  template <bool Waking>
  Sweep run(std::uint64_t seed) {
    if (awake_.empty()) return {};
    const std::size_t work = awake_.size() * (view_.entries() / view_.nodes() + 1);
    const WaveSchedule schedule(awake_.size(), work, seed);
    if (schedule.sequential()) return run_in_turn<Waking>(seed);

    if (proposed_.empty())
      proposed_ = tabulate<NodeId>(context_, view_.nodes(), [&](NodeId u) { return labels_[u]; });
    Sweep done;
    for (std::size_t wave = 0; wave < schedule.waves(); ++wave) {
      const std::size_t blocks = schedule.blocks(wave);
      if (moves_.size() < blocks) moves_.resize(blocks);
      context_.run(blocks, [&](std::size_t index, int id) {
        const auto [begin, end] = schedule.block(wave, index);
        propose<Waking>({awake_.data() + begin, end - begin}, worker(id), moves_[index]);
      });
      for (std::size_t index = 0; index < blocks; ++index)
        for (const Move& move : moves_[index]) {
          commit(move, done);
          proposed_[move.node] = labels_[move.node];
        }
    }
    return done;
  }

  template <bool Waking>
  Sweep run_in_turn(std::uint64_t seed) {
    context_.check_cancelled();
    Random(seed).shuffle(awake_);
    Worker& own = worker(0);
    const auto label_of = [labels = labels_.data()](NodeId v) { return labels[v]; };
    const auto load_of = [loads = loads_.data()](NodeId label) { return loads[label]; };
    Sweep done;
    for (const NodeId u : awake_) {
      if constexpr (Waking) own.woken[u] = 0;
      const Move move = best_move(u, own, label_of, load_of);
      if (move.to == move.from) continue;
      commit(move, done);
      if (!proposed_.empty()) proposed_[u] = labels_[u];
      if constexpr (Waking) wake_neighbors(move, own, label_of);
    }
    return done;
  }

  template <bool Waking>
  void propose(std::span<const NodeId> block, Worker& own, Array<Move>& moves) {
    if (own.pending.empty()) own.pending.resize(loads_.size(), Load{});
    Load* const pending = own.pending.data();
    const NodeId* const sources[] = {labels_.data(), proposed_.data()};
    const auto label_of = [&sources, first = block.front(), span = block.back() - block.front()](
                              NodeId v) { return sources[v - first <= span][v]; };
    const auto load_of = [pending, loads = loads_.data()](NodeId label) {
      return loads[label] + pending[label];
    };
    Array<Move> made = std::move(moves);  // Neighbouring blocks' lists share a cache line.
    made.clear();
    for (const NodeId u : block) {
      const Move move = best_move(u, own, label_of, load_of);
      if (move.to == move.from) continue;
      made.push_back(move);
      proposed_[u] = move.to;
      pending[move.from] = pending[move.from] - objective_.load(u);
      pending[move.to] = pending[move.to] + objective_.load(u);
      if constexpr (Waking) wake_neighbors(move, own, label_of);
    }
    for (const Move& move : made) pending[move.from] = pending[move.to] = Load{};
    moves = std::move(made);
  }

  template <class LabelOf, class LoadOf>
  Move best_move(NodeId u, Worker& own, const LabelOf& label_of, const LoadOf& load_of) const {
    const NodeId from = labels_[u];
    own.ties.add_row(view_, u, label_of);
    const auto value_of = objective_.appraiser(u);
    const double tolerance = objective_.tolerance(u);
    Move move{u, from, from, own.ties[from], 0};
    double bar = value_of(from, move.tie_from, load_of(from) - objective_.load(u)) + tolerance;
    // The node's own label comes up again here, with the node's load counted against it.
    own.ties.drain([&](NodeId label, typename View::Weight tie) {
      const double value = value_of(label, tie, load_of(label));
      const bool better = value > bar;
      move.to = better ? label : move.to;
      move.tie_to = better ? tie : move.tie_to;
      bar = std::max(bar, value + tolerance);
    });
    return move;
  }

  void commit(const Move& move, Sweep& done) {
    const auto value_of = objective_.appraiser(move.node);
    const Load load = objective_.load(move.node);
    const Load left = loads_[move.from] - load;
    const double gain =
        value_of(move.to, move.tie_to, loads_[move.to]) - value_of(move.from, move.tie_from, left);
    if (!(gain > objective_.tolerance(move.node))) return;
    labels_[move.node] = move.to;
    loads_[move.from] = left;
    loads_[move.to] = loads_[move.to] + load;
    ++done.moves;
    done.gain += gain;
  }

  template <class LabelOf>
  void wake_neighbors(const Move& move, Worker& own, const LabelOf& label_of) const {
    std::uint8_t* const woken = own.woken.data();
    for (const auto neighbor : view_.neighbors(move.node))
      woken[neighbor.node] |= label_of(neighbor.node) != move.to;
  }

  void collect_woken() {
    std::uint8_t* const woken = worker(0).woken.data();
    for (int id = 1; id < context_.threads() && !proposed_.empty(); ++id) {
      std::uint8_t* const other = worker(id).woken.data();
      for_each_index(context_, view_.nodes(),
                     [=](NodeId u) { woken[u] |= std::exchange(other[u], 0); });
    }
    awake_ = select_indices(context_, view_.nodes(), [=](NodeId u) { return woken[u]; });
    std::fill_n(woken, view_.nodes(), 0);
  }

  View view_;
  Objective objective_;
  std::span<NodeId> labels_;
  std::span<Load> loads_;
  const Context& context_;
  PerWorker<Worker> workers_;
  Array<NodeId> awake_;
  Array<NodeId> proposed_;  // The labels with the running blocks' moves.
  std::vector<Array<Move>> moves_;
};

}  // namespace cutset
