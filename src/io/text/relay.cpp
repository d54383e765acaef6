#include "io/text/relay.hpp"

#include <chrono>
#include <thread>

namespace cutset::io {

void Relay::run(const Context& context, FunctionRef<bool(std::size_t, int)> body) {
  context.run(context.threads(), [&](std::size_t, int worker) {
    for (std::size_t task = started_++; task < failed_; task = started_++) {
      try {
        context.check_cancelled();
        if (!body(task, worker)) return;
      } catch (...) {
        const std::lock_guard lock(mutex_);
        if (task > failed_) return;
        failed_ = task;
        error_ = std::current_exception();
        moved_.notify_all();
      }
    }
  });
  if (error_) std::rethrow_exception(error_);
}

void Relay::in_turn(Gate& gate, std::size_t task, FunctionRef<void()> step) {
  // Waking a thread takes longer than most steps, and all later tasks would wait for that too.
  constexpr std::chrono::microseconds kPatience{300};
  const auto start = std::chrono::steady_clock::now();
  while (gate.next != task && std::chrono::steady_clock::now() - start < kPatience)
    std::this_thread::yield();
  std::unique_lock lock(mutex_);
  moved_.wait(lock, [&] { return gate.next == task || failed_ < task; });
  if (failed_ < task) throw Cancelled();
  lock.unlock();
  step();
  lock.lock();
  ++gate.next;
  moved_.notify_all();
}

}  // namespace cutset::io
