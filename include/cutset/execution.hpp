#pragma once

#include <functional>
#include <string_view>

#include "cutset/choice.hpp"

namespace cutset {

enum class Vectors { kBaseline, kAvx2, kAvx512 };
constexpr auto choice_names(Vectors /*tag*/) { return words("baseline", "avx2", "avx512"); }

/// How a call runs. Nothing here changes its answer.
struct Execution {
  int threads = 0;                     ///< At most 1,024; 0 for the cores that the process may use.
  Vectors vectors = Vectors::kAvx512;  ///< The widest instructions to use, if the processor can.

  /// Told the current stage and the share of it that is done. Called on the calling thread only.
  std::function<void(std::string_view stage, double fraction)> progress;
  /// Polled many times a second, on the calling thread only; true makes the call throw Cancelled.
  std::function<bool()> cancelled;
};

}  // namespace cutset
