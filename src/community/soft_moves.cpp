#include "community/soft_moves.hpp"

#include <array>
#include <cmath>

#include "base/pack.hpp"
#include "base/random.hpp"
#include "base/simd.hpp"
#include "graph/grouping.hpp"
#include "graph/view.hpp"

namespace cutset::community {
namespace {

constexpr int kGroups = 16;  // A node's vector fills one cache line.

// Runs of nodes are dealt out to waves in turn. The nodes of a wave see the vectors at its start.
constexpr NodeId kRun = 16;
constexpr double kLeastWaves = 16;
constexpr double kMostWaves = 256;
constexpr std::size_t kTaskWork = 4096;
constexpr EdgeId kLookAhead = 16;

using Vector = std::array<float, kGroups>;

template <class Lanes>
Lanes larger(Lanes first, const Lanes& second) {
  unroll<Lanes::kRegisters>([&](int i) {
    first.parts[i] = first.parts[i] > second.parts[i] ? first.parts[i] : second.parts[i];
  });
  return first;
}

template <int Count, int Bytes>
float largest(const Pack<float, Count, Bytes>& pack) {
  if constexpr (Count == 2) {
    return std::max(pack[0], pack[1]);
  } else {
    using Half = Pack<float, Count / 2, Bytes>;
    std::array<float, Count> lanes;
    pack.store(lanes.data());
    return largest(larger(Half::load(lanes.data()), Half::load(lanes.data() + Count / 2)));
  }
}

// Each group's share of the whole volume, and of the skew.
struct Loads {
  Vector volumes{};
  Vector skews{};
  float reached = 0;  // The modularity of the vectors, as their nodes saw it in this sweep.

  Loads operator+(Loads other) const {
    for (int group = 0; group < kGroups; ++group) {
      other.volumes[group] += volumes[group];
      other.skews[group] += skews[group];
    }
    other.reached += reached;
    return other;
  }
};

// What a sweep takes off each group's worth to a node, as shares of the highest worth.
struct Step {
  float overshoot = 0;  // In proportion to the node's last vector.
  float cutoff = 0;
};

// Weights and loads are held as shares, so that single precision has the range for them.
class SoftMover {
 public:
  SoftMover(const Network& network, std::uint64_t seed, const Context& context)
      : network_(network),
        view_(network.edges),
        context_(context),
        runs_(chunk_count(network.nodes(), kRun)),
        waves_(waves_for(network)),
        shares_(network.edges.weights.size()),
        vectors_(network.nodes()),
        moved_(chunk_count(runs_, waves_) * kRun) {
    loads_ = reduce_chunks(context, network.nodes(), kNodeGrain, Loads{}, [&](const Chunk& chunk) {
      Loads loads;
      for (NodeId u = chunk.begin; u < chunk.end; ++u) start(u, hash(seed, u) % kGroups, loads);
      return loads;
    });
  }

  /// Returns about the modularity that the vectors have.
  double sweep(Step step) {
    loads_.reached = 0;
    const std::size_t runs_per_task = kTaskWork * runs_ / network_.work() + 1;
    for (std::size_t wave = 0; wave < std::min(waves_, runs_); ++wave) {
      const std::size_t runs = chunk_count(runs_ - wave, waves_);
      loads_ = loads_ + reduce_chunks(context_, runs, runs_per_task, Loads{}, [&](Chunk chunk) {
                 return vectorized(context_, [&](auto bytes) {
                   return propose<Pack<float, kGroups, bytes>>(wave, chunk, step);
                 });
               });
      const auto commit = [&](std::size_t run) {
        const auto [first, end] = nodes_of(wave, run);
        std::copy_n(&moved_[run * kRun], end - first, &vectors_[first]);
      };
      for_each_index(context_, runs, commit, kNodeGrain / kRun);
    }
    return loads_.reached;
  }

  [[nodiscard]] NodeId choice(NodeId u) const {
    return std::ranges::max_element(vectors_[u]) - vectors_[u].begin();
  }

 private:
  // All nodes of a wave shun the same heavy groups, and overdo it unless they are few. They react
  // more strongly the less their ties differ, which goes with the root of the degree.
  static std::size_t waves_for(const Network& network) {
    const double degree = static_cast<double>(network.work()) / network.nodes();
    return static_cast<std::size_t>(
        std::clamp(2 * network.resolution * std::sqrt(degree), kLeastWaves, kMostWaves));
  }

  [[nodiscard]] std::pair<NodeId, NodeId> nodes_of(std::size_t wave, std::size_t run) const {
    const std::size_t first = (run * waves_ + wave) * kRun;
    return {first, std::min<std::size_t>(first + kRun, view_.nodes())};
  }

  void start(NodeId u, int group, Loads& loads) {
    vectors_[u] = {};
    vectors_[u][group] = 1;
    loads.volumes[group] += static_cast<float>(network_.volumes[u] / network_.total);
    if (network_.directed())
      loads.skews[group] += static_cast<float>(network_.skews[u] / network_.total);
    if (shares_.empty()) return;
    for (EdgeId edge = view_.begin(u); edge < view_.end(u); ++edge)
      shares_[edge] = static_cast<float>(network_.edges.weights[edge] / network_.volumes[u]);
  }

  // As shares of the node's volume.
  template <class Lanes>
  [[nodiscard]] Lanes ties(NodeId u) const {
    Lanes sum{};
    const EdgeId last = view_.entries() - 1;
    const auto vector_at = [&](EdgeId edge) {
      __builtin_prefetch(&vectors_[view_.target(std::min(edge + kLookAhead, last))]);
      return Lanes::load(vectors_[view_.target(edge)].data());
    };
    if (!shares_.empty()) {
      for (EdgeId edge = view_.begin(u); edge < view_.end(u); ++edge)
        sum += vector_at(edge) * shares_[edge];
      return sum;
    }
    for (EdgeId edge = view_.begin(u); edge < view_.end(u); ++edge) sum += vector_at(edge);
    return sum * static_cast<float>(1 / network_.volumes[u]);
  }

  template <class Lanes>
  static Lanes stepped(const Lanes& last, Lanes worth, Step step) {
    const float top = largest(worth);
    if (!(top > 0)) return last;
    const Lanes cutoff = Lanes::of([&](int) { return step.cutoff; });
    worth = larger(worth - (last * step.overshoot + cutoff) * top, Lanes{});
    const float square = (worth * worth).sum();
    return square > 0 ? worth * (1 / std::sqrt(square)) : last;
  }

  // Leaves the new vectors in moved_, and returns how they change the loads.
  template <class Lanes>
  Loads propose(std::size_t wave, Chunk runs, Step step) {
    const auto resolution = static_cast<float>(network_.resolution);
    const Lanes volumes = Lanes::load(loads_.volumes.data());
    const Lanes skews = Lanes::load(loads_.skews.data());
    Lanes more_volume{};
    Lanes more_skew{};
    Lanes reached{};
    for (std::size_t run = runs.begin; run < runs.end; ++run) {
      const auto [first, end] = nodes_of(wave, run);
      if (run + 1 < runs.end) view_.prefetch_row(nodes_of(wave, run + 1).first);
      // In loops of their own the sums wait for memory, and the steps for each other, far less.
      Vector* const moved = &moved_[run * kRun];
      for (NodeId u = first; u < end; ++u)
        (view_.neighbor_count(u) > 0 ? ties<Lanes>(u) : Lanes{}).store(moved[u - first].data());
      for (NodeId u = first; u < end; ++u) {
        const Lanes last = Lanes::load(vectors_[u].data());
        const auto volume = static_cast<float>(network_.volumes[u] / network_.total);
        Lanes by_chance = volumes - last * volume;
        float skew = 0;
        if (network_.directed() && volume > 0) {
          skew = static_cast<float>(network_.skews[u] / network_.total);
          by_chance = by_chance - (skews - last * skew) * (skew / volume);
        }
        const Lanes worth = Lanes::load(moved[u - first].data()) - by_chance * resolution;
        const Lanes next = stepped(last, worth, step);
        next.store(moved[u - first].data());
        more_volume += (next - last) * volume;
        more_skew += (next - last) * skew;
        reached += next * worth * volume;
      }
    }
    Loads change{.reached = reached.sum()};
    more_volume.store(change.volumes.data());
    more_skew.store(change.skews.data());
    return change;
  }

  const Network& network_;
  View<false> view_;
  const Context& context_;
  std::size_t runs_;
  std::size_t waves_;
  Array<float> shares_;  // Of each edge in its node's volume; empty without weights.
  Array<Vector> vectors_;
  Array<Vector> moved_;
  Loads loads_;
};

}  // namespace

std::optional<Clustering> soft_groups(const Network& network, std::uint64_t seed,
                                      const Context& context) {
  SoftMover mover(network, seed, context);
  for (int sweep = 0; sweep < kTuning.soft_sweeps; ++sweep) {
    context.report("looking for faint communities",
                   1.0 * sweep / (kTuning.soft_sweeps + kTuning.hardening_sweeps));
    const double reached = mover.sweep({.overshoot = kTuning.overshoot});
    if (sweep < kTuning.sweeps_if_plain && reached > kTuning.plain_modularity) return std::nullopt;
  }
  for (int sweep = 1; sweep <= kTuning.hardening_sweeps; ++sweep) {
    const auto done = static_cast<float>(sweep);
    mover.sweep({kTuning.overshoot * (1 - done / kTuning.hardening_sweeps),
                 done / (kTuning.hardening_sweeps + 1)});
  }
  Clustering groups{
      tabulate<NodeId>(context, network.nodes(), [&](NodeId u) { return mover.choice(u); })};
  groups.count = compact_labels(groups.labels, kGroups, context);
  return groups;
}

}  // namespace cutset::community
