#include "io/text/relay.hpp"

#include <chrono>
#include <thread>

namespace cutset::io {

void Relay::run(const Context& context, std::size_t workers,
                FunctionRef<bool(std::size_t, int)> body) {
  context.run(std::min<std::size_t>(workers, context.threads()), [&](std::size_t, int worker) {
    for (std::size_t task = started_++; task < failed_; task = started_++) {
      try {
        context.check_cancelled();
        if (!body(task, worker)) return;
      } catch (...) {
        const std::lock_guard lock(mutex_);
        if (task > failed_) return;
        failed_ = task;
        error_ = std::current_exception();
        for (std::condition_variable& turn : turns_) turn.notify_all();
      }
    }
  });
  if (error_) std::rethrow_exception(error_);
}

void Relay::in_turn(Gate& gate, std::size_t task, FunctionRef<void()> step) {
  // Waking a thread takes longer than most steps, and all later tasks would wait for that too.
  constexpr std::chrono::microseconds kPatience{300};
  const auto is_due = [&] { return gate.next == task || failed_ < task; };
  const auto start = std::chrono::steady_clock::now();
  while (!is_due() && std::chrono::steady_clock::now() - start < kPatience)
    std::this_thread::yield();
  if (!is_due()) {
    std::unique_lock lock(mutex_);
    ++sleepers_;
    turns_[task % turns_.size()].wait(lock, is_due);
    --sleepers_;
  }
  if (failed_ < task) throw Cancelled();
  step();
  ++gate.next;
  if (sleepers_ == 0) return;
  const std::lock_guard lock(mutex_);
  turns_[(task + 1) % turns_.size()].notify_all();
}

}  // namespace cutset::io
