#pragma once

#include <cstddef>

#include "base/function_ref.hpp"

namespace cutset {

/// A loop with work for two workers or more.
struct SharedLoop {
  std::size_t tasks;
  int workers;
  int pool_size;  ///< The pool does not grow beyond this for the loop's sake.
  FunctionRef<void(std::size_t task, int worker)> body;
  FunctionRef<void()> check;  ///< Called before each task and while waiting; it may throw.
};

/// Runs the tasks on the caller and the pool, and throws the first error that any of them does.
void share_out(const SharedLoop& loop);

}  // namespace cutset
