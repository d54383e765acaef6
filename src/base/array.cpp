#include "cutset/array.hpp"

#include <sys/mman.h>

#include <cstdint>

namespace cutset::detail {
namespace {

constexpr std::size_t kCacheLine = 64;
constexpr std::size_t kHugePage = std::size_t{2} << 20;

#if defined(MADV_HUGEPAGE) && !defined(CUTSET_SANITIZE)
// One huge page is cleared in the time of some fifty small page faults, so it pays from here on.
constexpr std::size_t kMapFrom = kHugePage / 4;
#else
constexpr std::size_t kMapFrom = SIZE_MAX;  // Sanitizers check only what operator new returns.
#endif

// Arrays that all began at a page's start would compete for the same cache sets.
constexpr std::size_t kStaggers = 61;
constexpr std::size_t kStaggerStep = 17 * kCacheLine;

std::size_t mapped_size(std::size_t bytes) {
  return (bytes + kStaggers * kStaggerStep + kHugePage - 1) / kHugePage * kHugePage;
}

std::size_t past_huge_page(const void* address) {
  return reinterpret_cast<std::uintptr_t>(address) % kHugePage;
}

}  // namespace

void* allocate(std::size_t bytes) {
  if (bytes < kMapFrom) return ::operator new (bytes, std::align_val_t{kCacheLine});
  const std::size_t size = mapped_size(bytes);
  void* mapping =
      mmap(nullptr, size + kHugePage, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapping == MAP_FAILED) throw std::bad_alloc();
  const std::size_t lead = (kHugePage - past_huge_page(mapping)) % kHugePage;
  char* start = static_cast<char*>(mapping) + lead;
  if (lead > 0) munmap(mapping, lead);
  munmap(start + size, kHugePage - lead);
#ifdef MADV_HUGEPAGE
  madvise(start, size, MADV_HUGEPAGE);
#endif
  return start + reinterpret_cast<std::uintptr_t>(start) / kHugePage % kStaggers * kStaggerStep;
}

void deallocate(void* memory, std::size_t bytes) noexcept {
  if (bytes < kMapFrom) {
    ::operator delete (memory, std::align_val_t{kCacheLine});
  } else {
    munmap(static_cast<char*>(memory) - past_huge_page(memory), mapped_size(bytes));
  }
}

}  // namespace cutset::detail
