#pragma once

#include "base/parallel.hpp"
#include "base/random.hpp"
#include "partition/refine/borders.hpp"
#include "partition/refine/patches.hpp"

namespace cutset::partitioning {

/// How to go over the borders.
struct Tour {
  int rounds;
  double least_tie;        ///< See Borders.
  std::size_t patch_size;  ///< In nodes.
  std::uint64_t seed;
};

/// Calls improve(improver, border, round) for all borders, then for those of the parts that gained.
template <class Improver, class Improve>
void visit_borders(Parts& parts, const Tour& tour, PerWorker<Improver>& improvers,
                   const Context& context, const Improve& improve) {
  std::vector<std::uint8_t> active(parts.count(), 1);
  const auto activate = [&](const Border& border) {
    for (const NodeId part : border.parts) active[part] = 1;
  };
  for (int round = 0; round < tour.rounds; ++round) {
    const Borders borders(parts, active, tour.least_tie, context);
    std::fill(active.begin(), active.end(), 0);
    for (const std::vector<Border>& apart : borders.rounds()) {
      const Patches patches(parts, apart, tour.patch_size, hash(tour.seed, round), context);
      std::vector<std::vector<Move>> proposals(patches.divided() > 0 ? patches.all().size() : 0);
      context.run(patches.all().size(), [&](std::size_t index, int worker) {
        const Border& patch = patches.all()[index];
        Improver& improver = improvers.get(worker);
        const bool gained = improve(improver, patch, round);
        if (patch.patches > 1) {
          proposals[index] = improver.moves();
        } else if (gained) {
          activate(patch);
        }
      });
      context.run(patches.divided(), [&](std::size_t border, int) {
        Pair pair;
        for (std::size_t index = patches.first(border); index < patches.first(border + 1);
             ++index) {
          pair.load(parts, apart[border]);
          if (pair.adopt(proposals[index])) activate(apart[border]);
        }
      });
    }
    if (std::find(active.begin(), active.end(), 1) == active.end()) break;
  }
}

}  // namespace cutset::partitioning
