// Linked into the command in place of Context::run (see the target cutset_serial_clock), to measure
// how long it has work for one thread only. All tasks run in turn on one thread, so the figure does
// not depend on how cores share memory. On exit it writes, to the file that CUTSET_SERIAL_CLOCK
// names, the whole seconds and the serial ones, and then a line of addresses for each sample of the
// stack that was taken in serial time.

#include <execinfo.h>
#include <sys/time.h>

#include <array>
#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <fstream>

#include "base/context.hpp"

namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;
using Stack = std::array<void*, 10>;

constexpr int kSampleMicroseconds = 500;

std::atomic<bool> in_loop = false;
Clock::duration in_loops;
std::array<Stack, 1 << 16> samples;
std::size_t sample_count = 0;

void take_sample(int /*signal*/) {
  if (in_loop || sample_count == samples.size()) return;
  Stack& stack = samples[sample_count++];
  backtrace(stack.data(), static_cast<int>(stack.size()));
}

class Recording {
 public:
  Recording() {
    backtrace(samples[0].data(), 1);  // The first call loads a library, which a handler must not.
    std::signal(SIGALRM, take_sample);
    const itimerval interval{{0, kSampleMicroseconds}, {0, kSampleMicroseconds}};
    setitimer(ITIMER_REAL, &interval, nullptr);
    start_ = Clock::now();
  }

  ~Recording() {
    const Seconds whole = Clock::now() - start_;
    std::signal(SIGALRM, SIG_IGN);
    std::ofstream file(std::getenv("CUTSET_SERIAL_CLOCK"));
    file << whole.count() << ' ' << Seconds(whole - in_loops).count() << '\n';
    for (std::size_t i = 0; i < sample_count; ++i) {
      for (const void* address : samples[i]) file << address << ' ';
      file << '\n';
    }
  }

 private:
  Clock::time_point start_;
};

const Recording recording;

}  // namespace

using Body = cutset::FunctionRef<void(std::size_t, int)>;
void timed_run(const cutset::Context& context, std::size_t tasks, Body body) asm(CUTSET_WRAPPER);

void timed_run(const cutset::Context& context, std::size_t tasks, Body body) {
  const bool parallel = tasks > 1 && context.threads() > 1 && !in_loop;
  if (parallel) {
    in_loop = true;
    in_loops -= Clock::now().time_since_epoch();
  }
  for (std::size_t task = 0; task < tasks; ++task) body(task, 0);
  if (parallel) {
    in_loops += Clock::now().time_since_epoch();
    in_loop = false;
  }
}
