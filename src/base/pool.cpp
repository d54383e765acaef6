#include "base/pool.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cfenv>
#include <chrono>
#include <condition_variable>
#include <memory>
#include <thread>
#include <vector>

#include "base/process.hpp"
#include "cutset/threads.hpp"

namespace cutset {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

// Waking a thread takes longer than many loops, so it stays awake over the gaps between them.
constexpr auto kPatience = 300us;
constexpr auto kWaitingInterval = 20ms;
constexpr auto kRetryInterval = 100ms;  // After the system refused a thread.

// A thread takes 8 MB of address space for its stack and 64 MB for glibc's heap, and keeps them.
// Under a limit, threads must leave the job more than they take.
constexpr std::size_t kRoomForThread = std::size_t{160} << 20;

void relax() {
#if defined(__x86_64__)
  __builtin_ia32_pause();
#elif defined(__aarch64__)
  asm volatile("yield");
#endif
}

// Whether done() came true in time. It yields, since threads may outnumber the cores.
template <class Done>
bool spin_until(const Done& done) {
  constexpr int kLooksBetweenYields = 32;
  const auto deadline = Clock::now() + kPatience;
  do {
    for (int look = 0; look < kLooksBetweenYields; ++look, relax())
      if (done()) return true;
    std::this_thread::yield();
  } while (Clock::now() < deadline);
  return false;
}

// A place on the board where a running loop asks for helpers.
struct Notice {
  alignas(64) std::atomic<int> vacancies = 0;  // Latecomers take it below 0.
  const Loop* loop = nullptr;
  std::fenv_t arithmetic;  // Helpers must round as the caller does.

  alignas(64) std::atomic<bool> taken = false;
  std::atomic<int> finished = 0;
  std::atomic<bool> caller_sleeps = false;
};

// While threads are awake, a loop takes no lock and makes no system call.
class Pool {
 public:
  void run(const Loop& loop) {
    const int demand = demand_ += loop.helpers;
    if (const int wanted = std::min(demand, loop.pool_size); size_ < wanted) grow(wanted);
    if (Notice* const notice = take_notice()) {
      notice->loop = &loop;
      std::fegetenv(&notice->arithmetic);
      notice->finished.store(0, std::memory_order_relaxed);
      notice->vacancies = loop.helpers;
      wake_some();
      loop.lead();
      wait_for(*notice, loop.helpers - std::max(notice->vacancies.exchange(0), 0));
      notice->taken.store(false, std::memory_order_release);
    } else {
      loop.lead();
    }
    demand_ -= loop.helpers;
  }

  void stop_if_idle() {
    const std::lock_guard resizing(resizing_);
    size_ = 0;  // A loop that starts from now on waits in `grow`.
    if (demand_ == 0) {
      std::unique_lock lock(mutex_);
      stopping_ = true;
      lock.unlock();
      work_came_.notify_all();
      for (std::thread& thread : threads_) thread.join();
      threads_.clear();
      started_ = awake_ = wake_calls_ = 0;
      stopping_ = false;
    }
    size_ = static_cast<int>(threads_.size());
  }

 private:
  static constexpr int kNotices = 512;  // Further loops at one time get no helpers.

  void grow(int wanted) {
    const std::lock_guard resizing(resizing_);
    int size = size_;
    if (size >= wanted || Clock::now() < next_try_) return;
    int affordable = wanted;
    while (affordable > size && !has_room_for(affordable * kRoomForThread)) --affordable;
    try {
      for (; size < affordable; ++size) threads_.emplace_back([this, size] { serve(size); });
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
      // No more threads, or no memory for one: go on with fewer.
    }
    if (size < wanted) next_try_ = Clock::now() + kRetryInterval;
    // The loop must not use up the room before they have their variables.
    std::unique_lock lock(mutex_);
    helper_done_.wait(lock, [&] { return started_ == size; });
    size_ = size;
  }

  Notice* take_notice() {
    for (int place = 0; place < kNotices; ++place) {
      Notice& notice = board_[place];
      if (notice.taken.load(std::memory_order_relaxed) || notice.taken.exchange(true)) continue;
      for (int used = used_; used <= place;) used_.compare_exchange_weak(used, place + 1);
      return &notice;
    }
    return nullptr;
  }

  Notice* find_vacancy() {
    for (int place = 0, used = used_; place < used; ++place)
      if (board_[place].vacancies > 0) return &board_[place];
    return nullptr;
  }

  // Each helper that joins calls this too, so hundreds wake in a few steps.
  void wake_some() {
    const auto too_few = [&] { return awake_ < std::min<int>(demand_, size_); };
    for (int woken = 0; woken < 2 && too_few(); ++woken) {
      std::unique_lock lock(mutex_);
      if (!too_few()) return;
      ++awake_;
      ++wake_calls_;
      lock.unlock();
      work_came_.notify_one();
    }
  }

  void wait_for(Notice& notice, int helpers) {
    const auto done = [&] { return notice.finished == helpers; };
    if (done() || spin_until(done)) return;
    notice.caller_sleeps = true;
    std::unique_lock lock(mutex_);
    while (!helper_done_.wait_for(lock, kWaitingInterval, done)) {
      lock.unlock();
      notice.loop->while_waiting();
      lock.lock();
    }
    notice.caller_sleeps = false;
  }

  void serve(int thread) {
    allocate_thread_variables();
    {
      const std::lock_guard lock(mutex_);
      ++started_;
      ++awake_;
    }
    helper_done_.notify_all();
    while (!stopping_) {
      Notice* notice = nullptr;
      if (!spin_until([&] { return (notice = find_vacancy()) != nullptr; })) {
        sleep();
      } else if (notice->vacancies-- > 0) {
        help(*notice, thread);
      }
    }
  }

  void help(Notice& notice, int thread) {
    wake_some();
    std::fesetenv(&notice.arithmetic);
    notice.loop->help(thread);
    ++notice.finished;
    if (!notice.caller_sleeps) return;
    const std::lock_guard lock(mutex_);
    helper_done_.notify_all();
  }

  void sleep() {
    std::unique_lock lock(mutex_);
    // In this order, a new loop either is seen here or sees that it must wake someone.
    --awake_;
    if (find_vacancy() != nullptr) {
      ++awake_;
      return;
    }
    work_came_.wait(lock, [&] { return wake_calls_ > 0 || stopping_; });
    --wake_calls_;
  }

  std::array<Notice, kNotices> board_;
  alignas(64) std::atomic<int> demand_ = 0;  // The helpers that the running loops could use.
  alignas(64) std::atomic<int> used_ = 0;    // No notice from here on was ever taken.
  std::atomic<int> size_ = 0;
  std::atomic<int> awake_ = 0;  // With those that were called and are not yet up.
  std::atomic<bool> stopping_ = false;

  alignas(64) std::mutex mutex_;
  std::condition_variable work_came_;
  std::condition_variable helper_done_;
  int wake_calls_ = 0;
  int started_ = 0;

  std::mutex resizing_;
  std::vector<std::thread> threads_;
  Clock::time_point next_try_;
};

// Never destroyed: other threads may still be in a job when the program exits. The child of a fork
// abandons it, in whatever state, and makes its own.
std::atomic<Pool*> current = nullptr;
[[maybe_unused]] const bool kChildStartsAfresh =
    call_in_forked_child([]() noexcept { current = nullptr; });

Pool& pool() {
  Pool* found = current;
  if (found != nullptr) return *found;
  auto made = std::make_unique<Pool>();
  return current.compare_exchange_strong(found, made.get()) ? *made.release() : *found;
}

}  // namespace

void run_with_helpers(const Loop& loop) { pool().run(loop); }

void stop_threads() {
  if (Pool* const found = current) found->stop_if_idle();
}

}  // namespace cutset
