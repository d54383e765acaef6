#pragma once

#include <cstdint>

#include "spectral/preconditioner.hpp"

namespace cutset {

/// In the pencil's units.
struct DavidsonGoal {
  double residual;
  double relative_error;  ///< Of each eigenvalue.
  int most_iterations;
  std::uint64_t seed;
  bool guarded = true;  ///< False if the given vectors are known to miss no eigenvalue.
};

enum class Outcome { kConverged, kGaveUp, kNeedsMorePrecision };

struct DavidsonResult {
  Outcome outcome;
  bool none_missed;  ///< Guards often show that before the pairs converge.
};

/// The widest panel that the search for `wanted` pairs hands its preconditioner.
[[nodiscard]] int davidson_lanes(int wanted);

/// The most vectors that the search for `wanted` pairs holds.
[[nodiscard]] int davidson_capacity(int wanted);

/// Block Davidson with locally optimal restarts (Stathopoulos's GD+k). Improves all of `pairs` but
/// the first, which is the constant vector; without vectors it starts from random ones.
template <class Real>
DavidsonResult davidson(const Pencil& pencil, Preconditioner<Real>& preconditioner,
                        const DavidsonGoal& goal, Eigenpairs& pairs, const Context& context);

}  // namespace cutset
