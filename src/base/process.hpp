#pragma once

// What the library shares with the rest of its process: cores, address space and forks.

#include <cstddef>
#include <mutex>
#include <string>

namespace cutset {

/// The cores that the process may use: those of its affinity, or fewer under a quota.
[[nodiscard]] int usable_cores();
/// The tightest CPU quota of the process's control group and those above it, in cores, rounded up;
/// INT_MAX for none. /proc and /sys are looked for under `root`.
[[nodiscard]] int quota_of_cores(const std::string& root = "");

/// Whether the process's limits leave room for so much more memory, at this moment. For code that
/// would crash without it.
[[nodiscard]] bool has_room_for(std::size_t bytes);

/// In a library loaded at run time, a thread's variables are allocated on first use, and glibc ends
/// the process if that fails. Throwing `std::bad_alloc` is such a use, so each thread calls this
/// first.
void allocate_thread_variables();

/// The one lock for other libraries' global state. A fork waits for it, so that the child never
/// finds that state locked or half changed. Its holder must not call back into the program.
[[nodiscard]] std::unique_lock<std::mutex> lock_global_state();

/// Has the child of each fork call `forget`, to let go of the threads that it did not inherit.
bool call_in_forked_child(void (*forget)()) noexcept;

}  // namespace cutset
