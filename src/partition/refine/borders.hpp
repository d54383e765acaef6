#pragma once

#include "partition/refine/pair.hpp"

namespace cutset::partitioning {

/// The borders between parts, dealt into rounds in which no part appears twice.
class Borders {
 public:
  /// Takes the borders of the `active` parts, and clears `near_cut` where it need not be set. A
  /// node is listed if its ties across weigh at least `least_tie` times those in its own part.
  /// Where parts have very many neighbours, the shortest borders are left out.
  Borders(Parts& parts, std::span<const std::uint8_t> active, double least_tie,
          const Context& context);

  [[nodiscard]] const std::vector<std::vector<Border>>& rounds() const { return rounds_; }

 private:
  Array<NodeId> nodes_;
  std::vector<std::vector<Border>> rounds_;
};

/// The nodes whose `near_cut` is set.
[[nodiscard]] std::vector<NodeId> nodes_near_cut(const Parts& parts);

}  // namespace cutset::partitioning
