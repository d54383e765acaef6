// A clock for as many ideal cores as --threads says. It is linked into the command in place of
// base/tasks.cpp and io/text/relay.cpp, through which all threads get their work.
//
// Every task runs on the one real thread, as the worker that would be free first, and is charged
// the processor time that it takes. A loop lasts until its last worker is done, plus a barrier; a
// step that is taken in turn waits for the one before. Ideal cores share no memory bus and no
// locks.
//
// On exit it writes to the file that CUTSET_CLOCK names: a line with the seconds on those cores
// until the end of each outermost loop and of the program, and one with the seconds of work until
// then. If CUTSET_SAMPLE is set, samples follow: a stack, after its share of the simulated seconds.

#include <execinfo.h>
#include <malloc.h>
#include <sys/time.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <map>
#include <queue>
#include <vector>

#include "base/tasks.hpp"
#include "io/text/relay.hpp"

namespace {

// To start and end a loop, for each doubling of its workers: 6 microseconds on 16 cores, 9 on 64.
constexpr double kBarrier = 1.5e-6;
constexpr double kHandOver = 1e-6;      // From a step taken in turn to the next.
constexpr double kThreadStart = 30e-6;  // The pool starts its threads one after another.
constexpr int kKeptByHeap = 1 << 20;
constexpr int kSampleMicroseconds = 500;

double processor_time() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

struct Sample {
  double seconds;
  std::array<void*, 16> stack;
};

class Clock {
 public:
  Clock() {
    constexpr int kLooks = 1000;
    const double before = processor_time();
    for (int look = 1; look < kLooks; ++look) processor_time();
    look_ = (processor_time() - before) / kLooks;
    samples_[sampled_++] = {before};
    backtrace(samples_[1].stack.data(), 1);  // This loads a library, which a handler must not.
    last_sample_ = processor_time();
    own_ = last_sample_ - before;
    std::signal(SIGALRM, [](int) { the_clock().take_sample(); });
    const itimerval interval{{0, kSampleMicroseconds}, {0, kSampleMicroseconds}};
    if (std::getenv("CUTSET_SAMPLE")) setitimer(ITIMER_REAL, &interval, nullptr);
  }

  ~Clock() {
    std::signal(SIGALRM, SIG_IGN);
    mark();
    std::ofstream file(std::getenv("CUTSET_CLOCK"));
    file.precision(9);
    for (const std::vector<double>& marks : marks_) {
      for (const double seconds : marks) file << seconds << ' ';
      file << '\n';
    }
    for (std::size_t i = 0; i < sampled_; ++i) {
      file << samples_[i].seconds;
      for (const void* address : samples_[i].stack) file << ' ' << address;
      file << '\n';
    }
  }

  static Clock& the_clock() {
    static Clock clock;
    return clock;
  }

  /// Calls turn(worker), each time for the worker that is free first, until it returns false.
  void run_loop(int workers, cutset::FunctionRef<bool(int)> turn) {
    ++depth_;
    shift_ += kThreadStart * std::max(workers - threads_, 0);
    // Each real thread has a heap of its own, which keeps about so much of what is freed.
    if (workers > threads_) {
      threads_ = workers;
      mallopt(M_TRIM_THRESHOLD, workers * kKeptByHeap);
      mallopt(M_MMAP_THRESHOLD, kKeptByHeap / 2);
    }
    using Free = std::pair<double, int>;
    std::priority_queue<Free, std::vector<Free>, std::greater<>> free;
    const std::size_t first_sample = sampled_;
    const double begin = work() + shift_;
    double end = begin;
    double busy = 0;
    for (int worker = 0; worker < workers; ++worker) free.emplace(begin, worker);
    for (bool more = true; more;) {
      const auto [start, worker] = free.top();
      free.pop();
      shift_ = start - work();
      more = turn(worker);
      const double done = work() + shift_;
      free.emplace(done, worker);
      busy += done - start;
      end = std::max(end, done);
    }
    end += kBarrier * std::log2(workers);
    for (std::size_t i = first_sample; i < sampled_; ++i)
      samples_[i].seconds *= (end - begin) / busy;
    shift_ = end - work();
    if (--depth_ == 0) mark();
  }

  void in_turn(const void* gate, bool first, cutset::FunctionRef<void()> step) {
    double& opens = gates_[gate];
    if (!first) shift_ = std::max(shift_, opens - work());
    step();
    opens = work() + shift_ + kHandOver;
  }

 private:
  static constexpr std::size_t kMostSamples = 1 << 18;

  double work() { return processor_time() - (own_ += look_); }

  void mark() {
    marks_[1].push_back(work());
    marks_[0].push_back(marks_[1].back() + shift_);
  }

  void take_sample() {
    if (sampled_ + 1 == kMostSamples) return;
    const double start = processor_time();
    Sample& sample = samples_[sampled_++];
    sample = {start - last_sample_};
    backtrace(sample.stack.data(), static_cast<int>(sample.stack.size()));
    last_sample_ = processor_time();
    own_ += last_sample_ - start;
  }

  static inline Sample samples_[kMostSamples];
  std::atomic<std::size_t> sampled_ = 0;
  std::atomic<double> own_ = 0;  // What the clock itself has taken.
  double look_ = 0;              // What it takes to read the time.
  double last_sample_ = 0;
  double shift_ = 0;  // The time of the worker in hand, less all the work so far.
  std::array<std::vector<double>, 2> marks_;
  int depth_ = 0;
  int threads_ = 1;
  std::map<const void*, double> gates_;
};

Clock& ideal = Clock::the_clock();

}  // namespace

namespace cutset {

// As in the pool, each worker has its own run of the tasks, and then takes from the next ones'.
void share_out(const SharedLoop& loop) {
  const auto start_of = [&](std::size_t run) { return loop.tasks * run / loop.workers; };
  std::vector<std::size_t> taken(loop.workers);
  std::size_t left = loop.tasks;
  ideal.run_loop(loop.workers, [&](int worker) {
    std::size_t run = worker;
    while (start_of(run) + taken[run] == start_of(run + 1)) run = (run + 1) % loop.workers;
    loop.body(start_of(run) + taken[run]++, worker);
    return --left > 0;
  });
}

void io::Relay::run(const Context& context, std::size_t workers,
                    FunctionRef<bool(std::size_t, int)> body) {
  ideal.run_loop(static_cast<int>(std::clamp<std::size_t>(workers, 1, context.threads())),
                 [&](int worker) { return body(started_++, worker); });
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static)
void io::Relay::in_turn(Gate& gate, std::size_t task, FunctionRef<void()> step) {
  ideal.in_turn(&gate, task == 0, step);
}

}  // namespace cutset
