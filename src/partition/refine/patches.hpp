#pragma once

#include "partition/refine/pair.hpp"

namespace cutset::partitioning {

/// A round of borders, with the long ones divided into patches of neighbouring nodes, so that a few
/// parts can keep many threads busy.
class Patches {
 public:
  /// The borders come longest first. A patch has at least `least_size` nodes.
  Patches(Parts& parts, std::span<const Border> round, std::size_t least_size, std::uint64_t seed,
          const Context& context);

  /// The patches of each divided border in turn, and then the other borders.
  [[nodiscard]] std::span<const Border> all() const { return all_; }
  /// How many borders were divided, and where each one's patches start and the last one's end.
  [[nodiscard]] std::size_t divided() const { return nodes_.size(); }
  [[nodiscard]] std::size_t first(std::size_t border) const { return firsts_[border]; }

 private:
  std::vector<Array<NodeId>> nodes_;
  std::vector<Border> all_;
  std::vector<std::size_t> firsts_{0};
};

}  // namespace cutset::partitioning
