#include "base/context.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <thread>

#include "base/process.hpp"
#include "base/require.hpp"
#include "base/tasks.hpp"

namespace cutset {
namespace {

constexpr int kMaxThreads = 1024;
constexpr std::size_t kBytesPerThread = 256 << 10;  // Its own scratch takes most of a megabyte.
constexpr std::chrono::milliseconds kPollInterval{20};

Vectors widest_vectors() {
#ifdef __x86_64__
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2")) return Vectors::kBaseline;
  const bool avx512 = __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") &&
                      __builtin_cpu_supports("avx512dq");
  return avx512 ? Vectors::kAvx512 : Vectors::kAvx2;
#else
  return Vectors::kBaseline;
#endif
}

}  // namespace

struct Context::Shared {
  Execution execution;
  std::thread::id caller = std::this_thread::get_id();
  std::chrono::steady_clock::time_point next_poll;
  std::atomic<bool> cancelled = false;
};

Context::Context(const Execution& execution)
    : threads_(execution.threads > 0 ? execution.threads : std::min(usable_cores(), kMaxThreads)),
      vectors_(std::min(execution.vectors, widest_vectors())) {
  allocate_thread_variables();
  require_option(execution.threads >= 0 && execution.threads <= kMaxThreads,
                 "threads must be between 0 (all cores) and {}, not {}", kMaxThreads,
                 execution.threads);
  shared_ = std::make_shared<Shared>();
  shared_->execution = execution;
  shared_->execution.threads = threads_;
}

Context Context::serial() const {
  Context inner = *this;
  inner.threads_ = 1;
  inner.reports_ = false;
  return inner;
}

Context Context::share(std::size_t tasks) const {
  Context inner = serial();
  if (tasks > 0) inner.threads_ = static_cast<int>(std::max<std::size_t>(threads_ / tasks, 1));
  return inner;
}

void Context::run(std::size_t tasks, FunctionRef<void(std::size_t, int)> body) const {
  const int workers = static_cast<int>(std::min<std::size_t>(tasks, threads_));
  if (workers > 1)
    return share_out(
        {tasks, workers, shared_->execution.threads - 1, body, [this] { check_cancelled(); }});
  for (std::size_t task = 0; task < tasks; ++task) {
    if (task > 0) check_cancelled();
    body(task, 0);
  }
}

void Context::run_side_by_side(std::size_t tasks, std::size_t bytes,
                               FunctionRef<void(std::size_t, const Context&)> body) const {
  const std::size_t affordable = std::max<std::size_t>(threads_ * kBytesPerThread / (bytes + 1), 2);
  Context outer = *this;
  outer.threads_ = static_cast<int>(std::min<std::size_t>({tasks, affordable, 1UL * threads_}));
  const Context inner = share(outer.threads_);
  outer.run(tasks, [&](std::size_t task, int) { body(task, inner); });
}

void Context::check_cancelled() const {
  Shared& shared = *shared_;
  if (!shared.execution.cancelled) return;
  if (std::this_thread::get_id() == shared.caller) {
    const auto now = std::chrono::steady_clock::now();
    if (now >= shared.next_poll) {
      shared.next_poll = now + kPollInterval;
      if (shared.execution.cancelled()) shared.cancelled = true;
    }
  }
  if (shared.cancelled.load(std::memory_order_relaxed)) throw Cancelled();
}

void Context::report(std::string_view stage, double fraction) const {
  check_cancelled();
  if (reports_ && shared_->execution.progress && std::this_thread::get_id() == shared_->caller)
    shared_->execution.progress(stage, std::clamp(fraction, 0.0, 1.0));
}

}  // namespace cutset
