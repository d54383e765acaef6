#pragma once

#include <cstddef>
#include <memory>
#include <string_view>

#include "base/function_ref.hpp"
#include "cutset/execution.hpp"

namespace cutset {

/// The threads, progress and cancellation of one call. A public function makes one from its
/// Execution and hands it down. Threads start with the first loop that has work for two.
class Context {
 public:
  explicit Context(const Execution& execution = {});

  [[nodiscard]] int threads() const { return threads_; }
  [[nodiscard]] Vectors vectors() const { return vectors_; }

  /// Runs body(task, worker) for each task below `tasks`, in any order. No two tasks run at once
  /// with the same `worker`, which is below threads(). With one thread the order is ascending.
  void run(std::size_t tasks, FunctionRef<void(std::size_t task, int worker)> body) const;

  /// Runs long tasks that each hold about `bytes` while they run. Two run at once, or as many as
  /// take little memory for each thread, and `inner` has a task's share of the threads.
  void run_side_by_side(std::size_t tasks, std::size_t bytes,
                        FunctionRef<void(std::size_t task, const Context& inner)> body) const;

  /// For work inside a task: the same cancellation, one thread and no progress.
  [[nodiscard]] Context serial() const;
  /// The same for one of `tasks` long tasks, with its share of the threads if they outnumber those.
  [[nodiscard]] Context share(std::size_t tasks) const;

  /// Throws Cancelled if the caller asked for that. Costs some 30 ns at most; any thread may call.
  void check_cancelled() const;
  void report(std::string_view stage, double fraction) const;

 private:
  struct Shared;
  std::shared_ptr<Shared> shared_;
  int threads_;
  Vectors vectors_;
  bool reports_ = true;
};

}  // namespace cutset
