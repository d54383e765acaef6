#include "spectral/guards.hpp"

#include <algorithm>
#include <cmath>

namespace cutset {

Guards::Verdict Guards::judge(std::span<const RitzEstimate> pairs, double margin) {
  constexpr double kMostChance = 1e-4;  // Where it is 1e-2, one hard graph in 10,000 has a miss.
  constexpr double kTiedMargins = 40;   // A converged mixture of two lies no further below a tie.
  constexpr int kLeastPatience = 20;
  const double last = pairs[wanted_ - 1].value;
  if (last <= margin) return Verdict::kNoneMissed;
  first_witness_ = wanted_ - 1;
  while (first_witness_ > 0 && pairs[first_witness_ - 1].value > last - kTiedMargins * margin)
    --first_witness_;

  const double chance = chance_of_hiding(pairs, last - margin);
  if (chance <= kMostChance) return Verdict::kNoneMissed;
  if (chance < chance_ / 2 || pairs.back().value < top_value_ - margin) {
    last_gain_ = steps_;
    chance_ = std::min(chance_, chance);
    top_value_ = std::min(top_value_, pairs.back().value);
  }
  return ++steps_ > 2 * last_gain_ + kLeastPatience ? Verdict::kStalled : Verdict::kOpen;
}

// An eigenvector u of the value λ has the share uᵀr / (λ − θ) in a pair with the value θ and the
// residual r, and a random vector has so small a share with about that chance. Each step has since
// favoured u: by 1 + γ as inverse iteration does, for the relative gap γ, and across a small gap by
// up to 1 + 2√γ as Lanczos's method does. Among tied pairs all shares gather in the first, so no
// pair counts as more exact than those before it.
double Guards::chance_of_hiding(std::span<const RitzEstimate> pairs, double hidden) const {
  // Where a residual falls suddenly, its rough part has gone, and its part along u may remain.
  constexpr double kMostFall = 25;
  double chance = 1;
  double along = 0;  // A bound on uᵀr.
  for (int i = first_witness_; i < std::ssize(pairs); ++i) {
    const RitzEstimate& pair = pairs[i];
    const double energy =
        std::max(pair.energy / kMostFall, pair.amplification * pair.norm * pair.norm);
    along = std::max(along, std::min(pair.norm, std::sqrt(energy * (hidden + blur_))));
    const double gap = pair.value - hidden;
    if (i + 1 < wanted_ || along >= gap) continue;
    const double relative_gap = gap / (hidden + blur_);
    chance *= along / gap / std::pow(1 + std::max(relative_gap, std::sqrt(relative_gap)), steps_);
  }
  return chance;
}

}  // namespace cutset
