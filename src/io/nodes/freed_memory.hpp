#pragma once

#include <cstdint>
#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace cutset {

/// Small allocations, such as the threads' buffers, stay with the process once they are freed,
/// where they would add to a later peak. This returns them, if the graph is large enough to care.
inline void return_freed_memory([[maybe_unused]] std::uint64_t edges) {
#ifdef __GLIBC__
  constexpr std::uint64_t kWorthIt = 1 << 21;
  if (edges >= kWorthIt) malloc_trim(0);
#endif
}

}  // namespace cutset
