#pragma once

#include "partition/pair.hpp"

namespace cutset::partitioning {

/// The borders between parts, dealt into rounds in which no part appears twice.
class Borders {
 public:
  /// Takes the borders of the `active` parts, and clears `near_cut` where it need not be set. Where
  /// parts have very many neighbours, the shortest borders are left out.
  Borders(Parts& parts, std::span<const std::uint8_t> active, const Context& context);

  [[nodiscard]] const std::vector<std::vector<Border>>& rounds() const { return rounds_; }
  /// The number of nodes on a border, each counted once for each border.
  [[nodiscard]] std::size_t length() const { return nodes_.size(); }

 private:
  Array<NodeId> nodes_;
  std::vector<std::vector<Border>> rounds_;
};

/// The nodes that have a neighbour in the other of two parts. Clears `near_cut` for the rest.
[[nodiscard]] Array<NodeId> nodes_near_cut(const Parts& parts, const Context& context);

}  // namespace cutset::partitioning
