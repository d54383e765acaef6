#pragma once

// Modularity as the label mover sees it.

#include "community/network.hpp"
#include "moves/label_mover.hpp"

namespace cutset::community {

struct DirectedLoad {
  double volume = 0;
  double skew = 0;

  DirectedLoad operator+(DirectedLoad other) const {
    return {volume + other.volume, skew + other.skew};
  }
  DirectedLoad operator-(DirectedLoad other) const {
    return {volume - other.volume, skew - other.skew};
  }
};

inline double volume_of(double load) { return load; }
inline double volume_of(DirectedLoad load) { return load.volume; }

/// A community is worth a node's ties to it, less those that chance would give.
template <bool Directed>
class Modularity {
 public:
  using Load = std::conditional_t<Directed, DirectedLoad, double>;

  Modularity(const Network& network, double sharpness)
      : volumes_(network.volumes.data()),
        skews_(network.skews.data()),
        per_total_(1 / network.total),
        resolution_(network.resolution * sharpness) {}

  [[nodiscard]] Load load(NodeId u) const {
    if constexpr (Directed) {
      return {volumes_[u], skews_[u]};
    } else {
      return volumes_[u];
    }
  }

  /// Far above rounding, so that scaling the weights breaks no tie another way.
  [[nodiscard]] double tolerance(NodeId u) const { return 1e-10 * volumes_[u]; }

  [[nodiscard]] auto appraiser(NodeId u) const {
    const double rate = volumes_[u] * per_total_ * resolution_;
    if constexpr (Directed) {
      return
          [rate, skew_rate = skews_[u] * per_total_ * resolution_](NodeId, double tie, Load load) {
            return tie - (rate * load.volume - skew_rate * load.skew);
          };
    } else {
      return [rate](NodeId, double tie, Load load) { return tie - rate * load; };
    }
  }

 private:
  const double* volumes_;
  const double* skews_;
  double per_total_;
  double resolution_;
};

/// Also lets a node found a community, under one of the labels from `first_spare` on.
template <bool Directed>
struct Moving : Modularity<Directed> {
  static constexpr bool kAtMostTie = true;
  NodeId first_spare = 0;
  NodeId spares = 0;
  bool keep_count = false;

  [[nodiscard]] bool stays(NodeId u, typename Modularity<Directed>::Load companions) const {
    return keep_count && volume_of(companions) <= this->tolerance(u);
  }
  [[nodiscard]] LoadLimit limit() const {
    return keep_count ? LoadLimit::kLower : LoadLimit::kNone;
  }
  [[nodiscard]] NodeId refuge(NodeId u) const {
    return spares == 0 ? kNoNode : first_spare + u % spares;
  }
};

template <bool Directed, class... Rest>
Moving(Modularity<Directed>, Rest...) -> Moving<Directed>;

/// A node that is still alone may join a cluster, and no other moves. With `communities` this is
/// Leiden's refinement: the cluster, which has its founder's label, must be in the node's own.
template <bool Directed, bool Confined>
struct Merging : Modularity<Directed> {
  using Load = typename Modularity<Directed>::Load;
  const NodeId* communities = nullptr;

  [[nodiscard]] bool stays(NodeId u, Load companions) const {
    return volume_of(companions) > this->tolerance(u);
  }

  [[nodiscard]] auto appraiser(NodeId u) const {
    return [value_of = Modularity<Directed>::appraiser(u), communities = communities,
            own = Confined ? communities[u] : 0](NodeId label, double tie, Load load) {
      // Read from a table, since a branch here cannot be predicted.
      static constexpr double kBarrier[] = {kForbidden, 0};
      const bool open =
          (!Confined || communities[label] == own) & ((volume_of(load) > 0) | (tie == 0));
      return value_of(label, tie, load) + kBarrier[open];
    };
  }
};
template <bool Directed>
Merging(Modularity<Directed>, const NodeId*) -> Merging<Directed, true>;
template <bool Directed>
Merging(Modularity<Directed>) -> Merging<Directed, false>;

}  // namespace cutset::community
