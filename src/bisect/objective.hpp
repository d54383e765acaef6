#pragma once

// What follows from the objective of a bisection.

#include <algorithm>

#include "cutset/bisect.hpp"
#include "cutset/spectrum.hpp"
#include "score/scoring.hpp"
#include "score/summary.hpp"

namespace cutset {

/// The Laplacian that the objective relaxes to.
constexpr Laplacian laplacian_of(BisectObjective objective) {
  return objective == BisectObjective::kRatio ? Laplacian::kCombinatorial : Laplacian::kNormalized;
}

/// Its value for a cut between sides of these masses.
inline double split_score(BisectObjective objective, double cut, double first, double second) {
  const double low = ratio(cut, first);
  const double high = ratio(cut, second);
  return objective == BisectObjective::kQuotient ? std::max(low, high) : low + high;
}

/// The score that it makes small.
inline const ScoreField& score_field(BisectObjective objective) {
  if (objective == BisectObjective::kNcut) return score_field(&Scores::normalized_cut);
  if (objective == BisectObjective::kRatio) return score_field(&Scores::ratio_cut);
  return score_field(&Scores::quotient_cut);
}

}  // namespace cutset
