#include "cutset/array.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cstdint>

#include "base/recycling.hpp"

namespace cutset {
namespace {

constexpr std::size_t kCacheLine = 64;
constexpr std::size_t kPage = std::size_t{64} << 10;  // The largest small page of any processor.
constexpr std::size_t kHugePage = std::size_t{2} << 20;

#if defined(MADV_HUGEPAGE) && !defined(CUTSET_SANITIZE)
// One huge page is cleared in the time of some fifty small page faults, so it pays from here on.
constexpr std::size_t kMapFrom = kHugePage / 4;
#else
constexpr std::size_t kMapFrom = SIZE_MAX;  // Sanitizers check only what operator new returns.
#endif

// Arrays that all began at a page's start would compete for the same cache sets. Those that
// share their pages begin at the second so many lines, which tells them apart when they are freed.
constexpr std::size_t kStaggers = 61;

std::size_t round_up(std::size_t bytes, std::size_t unit) {
  return (bytes + unit - 1) / unit * unit;
}

std::size_t extent_for(std::size_t bytes, bool shares_pages) {
  return round_up(bytes + 2 * kStaggers * kCacheLine, shares_pages ? kPage : kHugePage);
}

std::uintptr_t address(const void* pointer) { return reinterpret_cast<std::uintptr_t>(pointer); }

std::size_t to_next_huge_page(const void* pointer) {
  return round_up(address(pointer), kHugePage) - address(pointer);
}

char* map_huge_pages(std::size_t size) {
  void* mapping =
      mmap(nullptr, size + kHugePage, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapping == MAP_FAILED) throw std::bad_alloc();
  const std::size_t lead = to_next_huge_page(mapping);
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
  for (std::size_t i = 0; i < count_; ++i) munmap(kept_[i].start, kept_[i].size);
}

char* Recycling::take(std::size_t size) {
  std::size_t best = count_;
  for (std::size_t i = 0; i < count_; ++i)
    if (kept_[i].size >= size && (best == count_ || kept_[i].size <= kept_[best].size)) best = i;
  Extent found{nullptr, round_up(size, kHugePage)};
  if (best < count_) {
    found = remove(best);
  } else {
    release_huge_pages(found.size);
    found.start = map_huge_pages(found.size);
  }
  keep(found.start + size, found.size - size);
  return found.start;
}

void Recycling::keep(char* start, std::size_t size) noexcept {
  if (size == 0) return;
  for (std::size_t i = count_; i-- > 0;) {
    if (kept_[i].start != start + size && kept_[i].start + kept_[i].size != start) continue;
    const Extent adjacent = remove(i);
    start = std::min(start, adjacent.start);
    size += adjacent.size;
  }
  if (count_ == kMostKept) {
    const Extent oldest = remove(0);
    munmap(oldest.start, oldest.size);
  }
  kept_[count_++] = {start, size};
}

Recycling::Extent Recycling::remove(std::size_t index) noexcept {
  const Extent removed = kept_[index];
  std::copy(kept_ + index + 1, kept_ + count_--, kept_ + index);
  return removed;
}

// The ends of an extent share their huge pages with arrays in use, so they stay.
void Recycling::release_huge_pages(std::size_t enough) noexcept {
  for (std::size_t i = 0, released = 0; i < count_ && released < enough;) {
    const std::size_t lead = to_next_huge_page(kept_[i].start);
    if (kept_[i].size < lead + kHugePage) {
      ++i;
      continue;
    }
    const auto [start, size] = remove(i);
    const std::size_t whole = (size - lead) / kHugePage * kHugePage;
    munmap(start + lead, whole);
    released += whole;
    keep(start, lead);
    keep(start + lead + whole, size - lead - whole);
    i = 0;
  }
}

// Nothing is written here, so that the pages are cleared by the threads that fill them.
void* detail::allocate(std::size_t bytes) {
  if (bytes < kMapFrom) return ::operator new(bytes, std::align_val_t{kCacheLine});
  const std::size_t size = extent_for(bytes, recycling);
  char* const start = recycling ? recycling->take(size) : map_huge_pages(size);
  return start + (address(start) / kPage % kStaggers + (recycling ? kStaggers : 0)) * kCacheLine;
}

void detail::deallocate(void* memory, std::size_t bytes) noexcept {
  if (bytes < kMapFrom) {
    ::operator delete(memory, std::align_val_t{kCacheLine});
    return;
  }
  char* const start = static_cast<char*>(memory) - address(memory) % kPage;
  const std::size_t size = extent_for(bytes, address(memory) % kPage >= kStaggers * kCacheLine);
  if (recycling) {
    recycling->keep(start, size);
  } else {
    munmap(start, size);
  }
}

}  // namespace cutset
