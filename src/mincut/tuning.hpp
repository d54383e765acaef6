#pragma once

#include "cutset/graph.hpp"

namespace cutset::cuts {

/// What trades time against memory or against other time. None of it changes the weight of an
/// exact cut, or the meaning of a random method's chance of failure.
inline constexpr struct Tuning {
  /// A contraction that keeps a greater share of the nodes costs more than it saves.
  double most_kept = 0.75;
  /// Scans are tried only where flows are dear, so less is asked of them.
  double most_kept_by_scan = 0.85;

  /// A graph's own numbering serves as the order if local minima are this many times rarer in it
  /// than by chance.
  double rare_minima = 4;
  /// Once a frontier has one in this many of the edges ahead, it is quicker to ask the nodes that
  /// are not reached yet.
  EdgeId wide_frontier = 6;

  /// The work of the first round of flows, in passes over the graph. Few nodes use up their share.
  std::int64_t first_passes = 64;
  /// The same for a later round, whose nodes have all done so. Beyond it a scan is cheaper: twice
  /// as many doubled the time on rings of clusters.
  std::int64_t later_passes = 4;
  /// A search's limit on work says how much memory it may need, and so how many run at once. It
  /// rises by at most this factor a round.
  std::int64_t limit_growth = 4;
  /// After this many searches that ran out of work, a task leaves the rest to the next round.
  int most_abandoned = 16;
  /// A lighter cut spares later nodes work, so the first waves are short. They grow this fast.
  std::size_t wave_growth = 16;
} kTuning;

}  // namespace cutset::cuts
