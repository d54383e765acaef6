#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <mutex>

#include "base/context.hpp"

namespace cutset::io {

/// Runs numbered tasks on many threads, and lets them take some of their steps in order.
class Relay {
 public:
  /// A step that the tasks take one after another.
  struct alignas(64) Gate {
    std::atomic<std::size_t> next = 0;
  };

  /// Starts tasks 0, 1, ... until they return false. Of several errors, the first task's is thrown.
  /// No more than `workers` threads take part.
  void run(const Context& context, std::size_t workers,
           FunctionRef<bool(std::size_t task, int worker)> body);
  /// Runs `step` once all earlier tasks have been through `gate`.
  void in_turn(Gate& gate, std::size_t task, FunctionRef<void()> step);

 private:
  alignas(64) std::atomic<std::size_t> started_ = 0;
  alignas(64) std::atomic<std::size_t> failed_ = SIZE_MAX;
  std::atomic<int> sleepers_ = 0;
  std::mutex mutex_;
  std::array<std::condition_variable, 64> turns_;  // By task, so that a turn wakes few others.
  std::exception_ptr error_;
};

/// Calls body(begin, end) for runs of `grain` indices. Unlike `for_chunks`, it throws the same
/// error on any number of threads.
inline void for_runs(const Context& context, std::size_t size, std::size_t grain,
                     FunctionRef<void(std::size_t, std::size_t)> body) {
  Relay().run(context, (size + grain - 1) / grain, [&](std::size_t task, int /*worker*/) {
    if (task * grain >= size) return false;
    body(task * grain, std::min(size, (task + 1) * grain));
    return true;
  });
}

}  // namespace cutset::io
