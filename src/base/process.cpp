#include "base/process.hpp"

#include <pthread.h>
#include <sched.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <climits>
#include <cmath>
#include <exception>
#include <fstream>
#include <thread>

namespace cutset {
namespace {

std::mutex global_state;

void before_fork() { global_state.lock(); }
void after_fork() { global_state.unlock(); }

[[maybe_unused]] const int kForksWait = pthread_atfork(before_fork, after_fork, after_fork);

// Version 2 has "QUOTA PERIOD" or "max PERIOD" in one file, and version 1 two files, with -1.
double quota_in(const std::string& group) {
  double quota = 0;
  double period = 0;
  if (!(std::ifstream(group + "/cpu.max") >> quota >> period) &&
      std::ifstream(group + "/cpu.cfs_quota_us") >> quota)
    std::ifstream(group + "/cpu.cfs_period_us") >> period;
  return quota > 0 && period > 0 ? quota / period : INT_MAX;
}

int cores_of_affinity() {
#ifdef CPU_COUNT
  cpu_set_t allowed;
  if (sched_getaffinity(getpid(), sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return std::max(static_cast<int>(std::thread::hardware_concurrency()), 1);
}

}  // namespace

int quota_of_cores(const std::string& root) {
  double cores = INT_MAX;
  std::ifstream groups(root + "/proc/self/cgroup");
  std::string controllers;
  std::string path;
  // Each line is "ID:CONTROLLERS:PATH", and version 2 names no controllers.
  while (std::getline(groups.ignore(INT_MAX, ':'), controllers, ':') &&
         std::getline(groups, path)) {
    if (!controllers.empty() && (',' + controllers + ',').find(",cpu,") == std::string::npos)
      continue;
    const std::string mount =
        root + (controllers.empty() ? "/sys/fs/cgroup" : "/sys/fs/cgroup/cpu");
    // A container may see its own group at the top, whatever the path says.
    for (std::size_t end = path.size(); end != std::string::npos; end = path.rfind('/')) {
      path.resize(end);
      cores = std::min(cores, quota_in(mount + path));
    }
  }
  return static_cast<int>(std::ceil(cores));
}

int usable_cores() {
  static std::atomic<int> quota = 0;  // Reading it takes longer than a job on a small graph.
  if (quota == 0) quota = quota_of_cores();
  return std::min<int>(cores_of_affinity(), quota);
}

bool has_room_for(std::size_t bytes) {
  void* const room = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                          MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  return room != MAP_FAILED && munmap(room, bytes) == 0;
}

void allocate_thread_variables() {
  // One variable of this library, and one of the C++ runtime.
  [[maybe_unused]] thread_local volatile int ours = 0;
  ours = std::uncaught_exceptions();
}

std::unique_lock<std::mutex> lock_global_state() { return std::unique_lock(global_state); }

bool call_in_forked_child(void (*forget)()) noexcept {
  return pthread_atfork(nullptr, nullptr, forget) == 0;
}

}  // namespace cutset
