#pragma once

// Whether edges come with their mirrors: (v, u, w) for each (u, v, w).
//
// Both tests add up a hash of each edge, with one sign for each of its directions, so they need
// no look-ups. The hash has a random key: no input can be made to pass, and one in 2⁶⁴ passes by
// chance.

#include <optional>

#include "base/context.hpp"
#include "graph/records.hpp"

namespace cutset {

/// The number of a block, and of a record in it.
using Unmatched = std::pair<std::size_t, std::size_t>;

struct Mirroring {
  bool whole = false;
  /// The first record without a mirror, where over 99% have one. A loop is its own mirror.
  std::optional<Unmatched> nearly;
};

[[nodiscard]] Mirroring find_mirroring(const Records& records, const Context& context);

/// Keeps one record of each mirrored pair.
[[nodiscard]] Records without_mirrors(Records records, const Context& context);
/// Adds the mirror of each record but the loops.
void add_mirrors(Records& records, bool negated, const Context& context);

/// For tidy rows.
[[nodiscard]] bool is_symmetric(const Adjacency& rows, const Context& context);

}  // namespace cutset
