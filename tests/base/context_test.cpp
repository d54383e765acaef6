#include "base/context.hpp"

#include <gtest/gtest.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <cfenv>
#include <chrono>
#include <fstream>
#include <thread>
#include <vector>

#include "base/process.hpp"
#include "cutset/error.hpp"
#include "cutset/threads.hpp"

namespace cutset::testing {
namespace {

using namespace std::chrono_literals;

template <class Done>
bool comes_true(const Done& done) {
  const auto deadline = std::chrono::steady_clock::now() + 30s;
  while (!done() && std::chrono::steady_clock::now() < deadline) std::this_thread::sleep_for(100us);
  return done();
}

// Whether each task ran once, and none beside another of its worker.
bool runs_each_once(const Context& context, std::size_t tasks) {
  std::vector<int> runs(tasks);
  std::vector<std::atomic<int>> inside(context.threads());
  std::atomic<bool> clash = false;
  context.run(tasks, [&](std::size_t task, int worker) {
    if (++inside.at(worker) > 1) clash = true;
    ++runs[task];
    if (task % 16 == 0) std::this_thread::yield();
    --inside[worker];
  });
  return !clash && runs == std::vector<int>(tasks, 1);
}

// Whether `outer` tasks, with the tasks inside them, have all threads at work at one time.
bool all_threads_meet(int threads, int outer = 1) {
  const Context context({.threads = threads});
  std::atomic<int> present = 0;
  std::atomic<bool> met = true;
  context.run(outer, [&](std::size_t, int) {
    context.share(outer).run(threads / outer, [&](std::size_t, int) {
      ++present;
      if (!comes_true([&] { return present == threads; })) met = false;
    });
  });
  return met;
}

TEST(Threads, RunEachTaskOnceForManyCallersWhileThePoolIsStopped) {
  std::atomic<int> callers_left = 4;
  std::vector<std::jthread> callers;
  for (const int threads : {2, 3, 8, 16})
    callers.emplace_back([&, threads] {
      const Context context({.threads = threads});
      for (std::size_t tasks = 0; tasks < 100; ++tasks) {
        EXPECT_TRUE(runs_each_once(context, tasks));
        context.run(2, [&](std::size_t, int) { EXPECT_TRUE(runs_each_once(context.share(2), 9)); });
        std::this_thread::sleep_for(tasks % 8 * 100us);
      }
      --callers_left;
    });
  for (; callers_left > 0; std::this_thread::sleep_for(200us)) stop_threads();
}

TEST(Threads, AllComeToWorkWhetherNewAsleepOrNested) {
  for (const auto pause : {0us, 300us, 20000us}) {
    for (const int outer : {1, 2, 4, 12}) {
      EXPECT_TRUE(all_threads_meet(12, outer));
      std::this_thread::sleep_for(pause);
    }
    stop_threads();
  }
  EXPECT_TRUE(all_threads_meet(256, 4));
  stop_threads();
}

// Runs `on_helper` on another thread than the caller's.
template <class Work>
void beside_the_caller(const Context& context, const Work& on_helper) {
  std::atomic<bool> helper_came = false;
  context.run(2, [&](std::size_t, int worker) {
    if (worker == 0) {
      EXPECT_TRUE(comes_true([&] { return helper_came.load(); }));
    } else if (!helper_came.exchange(true)) {
      on_helper();
    }
  });
}

TEST(Threads, HandAHelpersErrorToTheCaller) {
  const Context context({.threads = 2});
  EXPECT_THROW(beside_the_caller(context, [] { throw std::bad_alloc(); }), std::bad_alloc);
  EXPECT_TRUE(runs_each_once(context, 100));
}

TEST(Threads, AreCancelledWhileTheCallerOnlyWaits) {
  std::atomic<int> polls = 0;
  const Context context({.threads = 2, .cancelled = [&] { return ++polls > 3; }});
  const auto until_cancelled = [&] {
    comes_true([&] {
      context.check_cancelled();
      return false;
    });
  };
  EXPECT_THROW(beside_the_caller(context, until_cancelled), Cancelled);
}

TEST(Threads, RoundAsTheirCallerDoes) {
  const Context context({.threads = 2});
  for (const int mode : {FE_TONEAREST, FE_UPWARD, FE_TONEAREST}) {
    std::fesetround(mode);
    beside_the_caller(context, [&] { EXPECT_EQ(std::fegetround(), mode); });
  }
}

// Sanitizers have locks of their own, and need a vast address space.
#ifndef CUTSET_SANITIZE

template <class Check>
bool holds_in_a_child(const Check& check) {
  const pid_t child = fork();
  if (child == 0) {
    alarm(60);
    _exit(check() ? 0 : 1);
  }
  int status = -1;
  waitpid(child, &status, 0);
  return status == 0;
}

TEST(Fork, TheChildHasItsOwnThreadsWhateverOthersWereDoing) {
  const std::jthread looping([](const std::stop_token& stop) {
    for (; !stop.stop_requested(); stop_threads()) runs_each_once(Context({.threads = 4}), 64);
  });
  const std::jthread locking([](const std::stop_token& stop) {
    for (; !stop.stop_requested(); std::this_thread::sleep_for(100us)) {
      const auto lock = lock_global_state();
      std::this_thread::sleep_for(1ms);
    }
  });
  for (int round = 0; round < 50; ++round)
    ASSERT_TRUE(holds_in_a_child([] { return all_threads_meet(4) && lock_global_state(); }));
}

TEST(Limits, ThreadsLeaveMostOfTheAddressSpaceToTheJob) {
  for (const std::size_t megabytes : {4, 100, 400, 2000})
    EXPECT_TRUE(holds_in_a_child([&] {
      std::size_t pages = 0;
      std::ifstream("/proc/self/statm") >> pages;
      const rlim_t most = pages * getpagesize() + (megabytes << 20);
      const rlimit limit{most, most};
      return setrlimit(RLIMIT_AS, &limit) == 0 && runs_each_once(Context({.threads = 256}), 999) &&
             has_room_for(megabytes << 19);
    })) << megabytes;
}

TEST(Limits, ALoopGoesOnWithoutTheThreadsThatAreRefused) {
  EXPECT_TRUE(holds_in_a_child([] {
    constexpr uid_t kNobody = 65534;  // The limit does not bind root.
    const rlimit none{0, 0};
    return (getuid() != 0 || setuid(kNobody) == 0) && setrlimit(RLIMIT_NPROC, &none) == 0 &&
           runs_each_once(Context({.threads = 256}), 999);
  }));
}

#endif

}  // namespace
}  // namespace cutset::testing
