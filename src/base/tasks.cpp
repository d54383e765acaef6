#include "base/tasks.hpp"

#include <atomic>
#include <exception>
#include <vector>

#include "base/pool.hpp"

namespace cutset {
namespace {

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

void share_out(const SharedLoop& loop) {
  Tasks all(loop.tasks, loop.workers);
  const auto work = [&](int worker) {
    all.attempt([&] {
      all.take_all(worker, [&](std::size_t task) {
        loop.check();
        loop.body(task, worker);
      });
    });
  };
  run_with_helpers({.helpers = loop.workers - 1,
                    .pool_size = loop.pool_size,
                    .lead = [&] { work(0); },
                    .help = [&](int thread) { work(all.seat(thread)); },
                    .while_waiting = [&] { all.attempt(loop.check); }});
  all.throw_error();
}

}  // namespace cutset
