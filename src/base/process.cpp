#include "base/process.hpp"

#include <pthread.h>
#include <sched.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <exception>
#include <thread>

namespace cutset {
namespace {

std::mutex global_state;

void before_fork() { global_state.lock(); }
void after_fork() { global_state.unlock(); }

[[maybe_unused]] const int kForksWait = pthread_atfork(before_fork, after_fork, after_fork);

}  // namespace

int usable_cores() {
#ifdef CPU_COUNT
  cpu_set_t allowed;
  if (sched_getaffinity(getpid(), sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return std::max(static_cast<int>(std::thread::hardware_concurrency()), 1);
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

bool call_in_forked_child(void (*forget)()) {
  return pthread_atfork(nullptr, nullptr, forget) == 0;
}

}  // namespace cutset
