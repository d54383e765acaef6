#include "cutset/array.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cstdint>

#include "base/recycling.hpp"

namespace cutset {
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

char* map_huge_pages(std::size_t size) {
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
  return start;
}

thread_local Recycling* recycling = nullptr;  // The outermost one of this thread.

}  // namespace

Recycling::Recycling() {
  if (!recycling) recycling = this;
}

Recycling::~Recycling() {
  if (recycling == this) recycling = nullptr;
  while (count_ > 0) release_oldest();
}

char* Recycling::take(std::size_t size) {
  Mapping* best = nullptr;
  for (Mapping* each = kept_; each != kept_ + count_; ++each)
    if (each->size >= size && (!best || each->size <= best->size)) best = each;
  if (!best) {
    for (std::size_t released = 0; released < size && count_ > 0; release_oldest())
      released += kept_[0].size;
    return nullptr;
  }
  char* const start = best->start;
  *best = {start + size, best->size - size};
  if (best->size == 0) std::copy(best + 1, kept_ + count_--, best);
  return start;
}

void Recycling::keep(char* start, std::size_t size) noexcept {
  if (count_ == kMostKept) release_oldest();
  kept_[count_++] = {start, size};
}

void Recycling::release_oldest() noexcept {
  munmap(kept_[0].start, kept_[0].size);
  std::copy(kept_ + 1, kept_ + count_--, kept_);
}

void* detail::allocate(std::size_t bytes) {
  if (bytes < kMapFrom) return ::operator new (bytes, std::align_val_t{kCacheLine});
  char* start = recycling ? recycling->take(mapped_size(bytes)) : nullptr;
  if (!start) start = map_huge_pages(mapped_size(bytes));
  return start + reinterpret_cast<std::uintptr_t>(start) / kHugePage % kStaggers * kStaggerStep;
}

void detail::deallocate(void* memory, std::size_t bytes) noexcept {
  if (bytes < kMapFrom) {
    ::operator delete (memory, std::align_val_t{kCacheLine});
    return;
  }
  char* const start = static_cast<char*>(memory) - past_huge_page(memory);
  if (recycling) {
    recycling->keep(start, mapped_size(bytes));
  } else {
    munmap(start, mapped_size(bytes));
  }
}

}  // namespace cutset
