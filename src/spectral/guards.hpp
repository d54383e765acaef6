#pragma once

// A small residual shows that a pair is an eigenpair, not that none lies below it. Guards are the
// pairs after the wanted ones. They start from random vectors too, and would all have to be nearly
// orthogonal to an eigenvector for it to stay hidden.

#include <limits>
#include <span>

namespace cutset {

/// With fewer, each would have to be more exact than single precision allows.
constexpr int kLeastGuards = 3;

/// What the iteration knows of a pair, whose residual is r. The preconditioner is P.
struct RitzEstimate {
  static constexpr double kUnknown = std::numeric_limits<double>::infinity();

  double value = 0;
  double norm = 0;                  ///< ‖r‖
  double energy = kUnknown;         ///< rᵀPr, for the residual before the pair's last step.
  double amplification = kUnknown;  ///< That energy over that residual's ‖r‖².
};

/// Weighs the evidence, iteration by iteration, that no eigenvalue has been missed.
class Guards {
 public:
  enum class Verdict { kOpen, kNoneMissed, kStalled };

  /// Along any low eigenvector, P does at least about what (L + blur M)⁻¹ does.
  Guards(int wanted, double blur) : wanted_(wanted), blur_(blur) {}

  /// `pairs` are the wanted ones and then the guards. An eigenvalue counts as missed if it is more
  /// than `margin` below the last wanted value.
  Verdict judge(std::span<const RitzEstimate> pairs, double margin);
  /// The last verdict rested on this pair and all that follow it.
  [[nodiscard]] int first_witness() const { return first_witness_; }

 private:
  [[nodiscard]] double chance_of_hiding(std::span<const RitzEstimate> pairs, double hidden) const;

  int wanted_;
  double blur_;
  int first_witness_ = 0;
  int steps_ = 0;

  // When the chance last halved or the last guard's value fell, and what they then were.
  int last_gain_ = 0;
  double chance_ = 1;
  double top_value_ = RitzEstimate::kUnknown;
};

}  // namespace cutset
