#pragma once

#include "partition/parts.hpp"
#include "partition/plan.hpp"

namespace cutset::partitioning {

/// Lowers the objective and works towards the limits, by those of the refiners below that suit the
/// level. No part is emptied.
void refine(Parts& parts, const Plan& plan, std::uint64_t seed, const Context& context);

/// Sweeps over all nodes, each of which moves to the part that suits it best; early sweeps also
/// take moves that lose a little. For the cut, limits are not walls but prices that rise while a
/// part is too heavy, so a node that gains much can push out others that lose little. This is the
/// refinement for graphs in which most nodes lie on a border. The result is never worse, except
/// that under soft limits a lighter cut may bring breaches, which finer levels take over. Under
/// hard limits on several weights, cold sweeps at rising prices follow until the limits are met.
void anneal(Parts& parts, int sweeps, std::uint64_t seed, const Context& context);

/// Fiduccia and Mattheyses's local search between each two parts, on any objective. A run of moves
/// that leads nowhere is undone at once and the pass goes on elsewhere, so one pass climbs many
/// hills. A side may go over its limit by one node, which lets full parts trade nodes.
void search_borders(Parts& parts, const Intensity& intensity, std::uint64_t seed,
                    const Context& context);

/// Replaces each border of two parts by a minimum cut in a band around it. Where every minimum cut
/// breaks a limit, nodes are pinned to the lighter side until one keeps it, as in Hamann and
/// Strasser's FlowCutter.
void flow_across_borders(Parts& parts, const Band& band, const Context& context);

}  // namespace cutset::partitioning
