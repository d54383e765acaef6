#pragma once

// The process's one pool of threads. A loop never depends on it: the caller does whatever no helper
// comes for. So a thread that is busy, late, refused by the system or lost in a fork only costs
// time.

#include "base/function_ref.hpp"

namespace cutset {

/// None of the functions may throw.
struct Loop {
  int helpers;    ///< The most that may join.
  int pool_size;  ///< The pool does not grow beyond this for the loop's sake.
  FunctionRef<void()> lead;
  FunctionRef<void(int thread)> help;  ///< Told its thread's number in the pool.
  FunctionRef<void()> while_waiting;   ///< Called many times a second while helpers finish.
};

/// Calls `lead` here, and `help` on the threads that join before that returns. Waits for those.
void run_with_helpers(const Loop& loop);

}  // namespace cutset
