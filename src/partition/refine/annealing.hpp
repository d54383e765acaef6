#pragma once

#include "partition/parts.hpp"

namespace cutset::partitioning {

/// Sweeps over all nodes, each of which moves to the part that suits it best; early sweeps also
/// take moves that lose a little. For the cut, limits are not walls but prices that rise while a
/// part is too heavy, so a node that gains much can push out others that lose little. This is the
/// refinement for graphs in which most nodes lie on a border. The result is never worse, except
/// that under soft limits a lighter cut may bring breaches, which finer levels take over. Under
/// hard limits on several weights, cold sweeps at rising prices follow until the limits are met.
void anneal(Parts& parts, int sweeps, std::uint64_t seed, const Context& context);

}  // namespace cutset::partitioning
