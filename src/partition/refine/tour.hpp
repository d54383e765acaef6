#pragma once

#include "partition/refine/pair.hpp"

namespace cutset::partitioning {

/// How to go over the borders.
struct Tour {
  int rounds;
  double least_tie;        ///< See Borders.
  std::size_t patch_size;  ///< The least number of nodes in a patch of a long border.
  /// Borders of one part that are visited at once cannot use the room that the others make, so they
  /// wait for each other unless one is longer than this.
  std::size_t at_once_from;
  std::uint64_t seed;
};

/// Finds moves along a border or a patch, and changes nothing.
using Propose = FunctionRef<std::vector<Move>(const Border&, std::uint64_t seed, int worker)>;

/// Asks for moves along all borders, then along those of the parts that gained. Long borders are
/// divided into patches, so that a few parts keep many threads busy. The moves of a patch are made
/// unless they do harm beside those before them.
void visit_borders(Parts& parts, const Tour& tour, Propose propose, const Context& context);

}  // namespace cutset::partitioning
