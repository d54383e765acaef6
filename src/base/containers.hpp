#pragma once

// Large containers that all threads fill: the standard vectors of public results, and copies.

#include <sys/mman.h>

#include <cstdint>
#include <vector>

#include "base/parallel.hpp"

namespace cutset {

/// An empty vector with room for so many. By itself it would take a fault for each small page.
template <class T>
std::vector<T> with_room(const Context& context, std::size_t size) {
  constexpr std::size_t kPage = 4 << 10;
  constexpr std::size_t kHugePage = 2 << 20;
  std::vector<T> values;
  values.reserve(size);
  char* const start = reinterpret_cast<char*>(values.data());
  const std::size_t bytes = size * sizeof(T);
#ifdef MADV_HUGEPAGE
  const std::size_t lead = -reinterpret_cast<std::uintptr_t>(start) % kHugePage;
  if (bytes >= 2 * kHugePage) madvise(start + lead, (bytes - lead) & -kHugePage, MADV_HUGEPAGE);
#endif
  const auto touch = [&](std::size_t page) { start[page * kPage] = 0; };
  if (context.threads() > 1) for_each_index(context, bytes / kPage, touch, kLightGrain / 256);
  return values;
}

/// The vector of value_of(i).
template <class T, class ValueOf>
std::vector<T> make_vector(const Context& context, std::size_t size, const ValueOf& value_of) {
  auto values = with_room<T>(context, size);
  values.resize(size);
  for_each_index(context, size, [&](std::size_t i) { values[i] = value_of(i); });
  return values;
}

/// Replaces an Array that `borrow` made by a copy.
template <class T>
void own(Array<T>& values, const Context& context) {
  if (values.get_allocator() != Array<T>().get_allocator())
    values = tabulate<T>(context, values.size(), [&](std::size_t i) { return values[i]; });
}

}  // namespace cutset
