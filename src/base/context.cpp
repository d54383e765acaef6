#include "base/context.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <future>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "base/require.hpp"
#include "cutset/threads.hpp"

namespace cutset {
namespace {

constexpr int kMaxThreads = 1024;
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

// A worker's own run of tasks. Consecutive loops give a core the same data, which stays in its
// cache; a worker that is done takes from the others' runs.
struct alignas(64) Share {
  std::atomic<std::size_t> next;
  std::size_t end;

  std::size_t take() { return next.fetch_add(1, std::memory_order_relaxed); }
};

}  // namespace

struct Context::Shared {
  Execution execution;
  std::thread::id caller = std::this_thread::get_id();
  std::chrono::steady_clock::time_point next_poll;
  std::atomic<bool> cancelled = false;

  std::once_flag started;
  std::optional<tbb::global_control> more_threads_than_cores;
  std::optional<tbb::task_arena> arena;

  /// Calls work(0) here and the others beside it, and waits for all.
  void run_workers(int threads, int workers, FunctionRef<void(int)> work);
};

#ifdef __SANITIZE_THREAD__
// ThreadSanitizer cannot see how the system's TBB orders its threads, so it gets plain ones.
void Context::Shared::run_workers(int /*threads*/, int workers, FunctionRef<void(int)> work) {
  std::vector<std::future<void>> others;
  for (int worker = 1; worker < workers; ++worker)
    others.push_back(std::async(std::launch::async, work, worker));
  work(0);
  for (std::future<void>& other : others) other.get();
}
#else
void Context::Shared::run_workers(int threads, int workers, FunctionRef<void(int)> work) {
  std::call_once(started, [&] {
    if (threads > tbb::info::default_concurrency())
      more_threads_than_cores.emplace(tbb::global_control::max_allowed_parallelism, threads);
    arena.emplace(threads).initialize();
  });
  arena->execute([&] {
    // Isolated, so that an exception in a neighbouring task cannot end this loop half done.
    tbb::task_group_context isolated(tbb::task_group_context::isolated);
    tbb::task_group group(isolated);
    for (int worker = 1; worker < workers; ++worker) group.run([&work, worker] { work(worker); });
    group.run_and_wait([&] { work(0); });
  });
}
#endif

void stop_threads() {
  tbb::task_scheduler_handle scheduler{tbb::attach{}};
  tbb::finalize(scheduler, std::nothrow);
}

Context::Context(const Execution& execution)
    : shared_(std::make_shared<Shared>()),
      threads_(execution.threads > 0 ? execution.threads : tbb::info::default_concurrency()),
      vectors_(std::min(execution.vectors, widest_vectors())) {
  require_option(execution.threads >= 0 && execution.threads <= kMaxThreads,
                 "threads must be between 0 (all cores) and {}, not {}", kMaxThreads,
                 execution.threads);
  shared_->execution = execution;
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
  if (workers <= 1) {
    for (std::size_t task = 0; task < tasks; ++task) {
      if (task > 0) check_cancelled();
      body(task, 0);
    }
    return;
  }

  std::vector<Share> shares(workers);
  for (int worker = 0; worker < workers; ++worker) {
    shares[worker].next.store(tasks * worker / workers, std::memory_order_relaxed);
    shares[worker].end = tasks * (worker + 1) / workers;
  }
  const auto work = [&](int worker) {
    try {
      for (int step = 0; step < workers; ++step) {
        Share& share = shares[(worker + step) % workers];
        for (std::size_t task = share.take(); task < share.end; task = share.take()) {
          check_cancelled();
          body(task, worker);
        }
      }
    } catch (...) {
      for (Share& share : shares) share.next = share.end;
      throw;
    }
  };

  shared_->run_workers(threads_, workers, work);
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
