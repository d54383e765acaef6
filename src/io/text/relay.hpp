#pragma once

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <mutex>
#include <optional>

#include "base/context.hpp"

namespace cutset::io {

/// Runs numbered tasks on all threads, and lets them take some of their steps in order.
class Relay {
 public:
  /// A step that the tasks take one after another.
  struct Gate {
    std::atomic<std::size_t> next = 0;
  };

  /// Starts tasks 0, 1, ... until they return false. Of several errors, the first task's is thrown.
  void run(const Context& context, FunctionRef<bool(std::size_t task, int worker)> body);
  /// Runs `step` once all earlier tasks have been through `gate`.
  void in_turn(Gate& gate, std::size_t task, FunctionRef<void()> step);

 private:
  std::mutex mutex_;
  std::condition_variable moved_;
  std::atomic<std::size_t> started_ = 0;
  std::atomic<std::size_t> failed_ = SIZE_MAX;
  std::exception_ptr error_;
};

/// Calls body(begin, end, worker) for runs of `grain` indices. Unlike `for_chunks`, it throws the
/// same error on any number of threads. Then calls in_order(worker), if given, in their order.
inline void for_runs(const Context& context, std::size_t size, std::size_t grain,
                     FunctionRef<void(std::size_t, std::size_t, int)> body,
                     std::optional<FunctionRef<void(int)>> in_order = {}) {
  Relay relay;
  Relay::Gate gate;
  relay.run(size > grain ? context : context.serial(), [&](std::size_t task, int worker) {
    if (task * grain >= size) return false;
    body(task * grain, std::min(size, (task + 1) * grain), worker);
    if (in_order) relay.in_turn(gate, task, [&] { (*in_order)(worker); });
    return true;
  });
}

}  // namespace cutset::io
