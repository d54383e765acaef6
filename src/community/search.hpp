#pragma once

#include <cstdint>

#include "community/network.hpp"

namespace cutset::community {

/// How hard to look for communities, and from where.
struct Search {
  Effort effort = Effort::kDefault;
  std::uint64_t seed = 0;
  std::size_t whole_work = 1;         ///< Of the user's graph; a small one affords restarts.
  const Clustering* start = nullptr;  ///< An earlier answer to continue from.

  /// Connected communities of high modularity, numbered in order of their first node.
  [[nodiscard]] Clustering run(const Network& network, const Context& context) const;

  /// A search from nothing, with another seed.
  [[nodiscard]] Search variant(std::uint64_t key) const;
};

}  // namespace cutset::community
