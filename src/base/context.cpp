#include "base/context.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <exception>
#include <thread>
#include <vector>

#include "base/pool.hpp"
#include "base/process.hpp"
#include "base/require.hpp"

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

// The tasks of one loop. Each worker has its own run of them, so that consecutive loops give a core
// the same data, which stays in its cache; a worker that is done takes from the others' runs.
class Tasks {
 public:
  Tasks(std::size_t tasks, int workers) : shares_(workers) {
    for (int worker = 0; worker < workers; ++worker) {
      shares_[worker].next.store(tasks * worker / workers, std::memory_order_relaxed);
      shares_[worker].end = tasks * (worker + 1) / workers;
    }
  }

  // Worker 0 is the caller. A thread of the pool is the same worker in each loop where it can be.
  int seat(int thread) {
    const int helpers = static_cast<int>(shares_.size()) - 1;
    while (shares_[1 + thread % helpers].seated.exchange(true, std::memory_order_relaxed)) ++thread;
    return 1 + thread % helpers;
  }

  template <class Body>
  void take_all(int worker, const Body& body) {
    for (std::size_t step = 0; step < shares_.size(); ++step) {
      if (emptied_.load(std::memory_order_relaxed)) return;
      Share& share = shares_[(worker + step) % shares_.size()];
      while (share.next.load(std::memory_order_relaxed) < share.end) {
        const std::size_t task = share.next.fetch_add(1, std::memory_order_relaxed);
        if (task < share.end) body(task);
      }
    }
    emptied_.store(true, std::memory_order_relaxed);
  }

  // The first error is kept, and no further task starts.
  template <class Work>
  void attempt(const Work& work) noexcept {
    try {
      work();
    } catch (...) {
      if (!failed_.exchange(true)) error_ = std::current_exception();
      for (Share& share : shares_) share.next = share.end;
    }
  }

  void throw_error() const {
    if (error_) std::rethrow_exception(error_);
  }

 private:
  struct alignas(64) Share {
    std::atomic<std::size_t> next;
    std::size_t end;
    std::atomic<bool> seated;
  };

  std::vector<Share> shares_;
  std::atomic<bool> emptied_ = false;  // Spares hundreds of workers a look at each other's runs.
  std::atomic<bool> failed_ = false;
  std::exception_ptr error_;
};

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
  if (workers <= 1) {
    for (std::size_t task = 0; task < tasks; ++task) {
      if (task > 0) check_cancelled();
      body(task, 0);
    }
    return;
  }

  Tasks all(tasks, workers);
  const auto work = [&](int worker) {
    all.attempt([&] {
      all.take_all(worker, [&](std::size_t task) {
        check_cancelled();
        body(task, worker);
      });
    });
  };
  run_with_helpers({.helpers = workers - 1,
                    .pool_size = shared_->execution.threads - 1,
                    .lead = [&] { work(0); },
                    .help = [&](int thread) { work(all.seat(thread)); },
                    .while_waiting = [&] { all.attempt([&] { check_cancelled(); }); }});
  all.throw_error();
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
