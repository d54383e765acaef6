#pragma once

#include <cstddef>
#include <new>
#include <utility>
#include <vector>

namespace cutset {

namespace detail {
void* allocate(std::size_t bytes);
void deallocate(void* memory, std::size_t bytes) noexcept;

template <class T>
struct ArrayAllocator {
  using value_type = T;
  ArrayAllocator() = default;
  template <class U>
  explicit ArrayAllocator(const ArrayAllocator<U>& /*other*/) {}

  T* allocate(std::size_t count) { return static_cast<T*>(detail::allocate(count * sizeof(T))); }
  void deallocate(T* memory, std::size_t count) { detail::deallocate(memory, count * sizeof(T)); }
  template <class U>
  void construct(U* place) {
    ::new (static_cast<void*>(place)) U;
  }
  bool operator==(const ArrayAllocator&) const = default;
};
}  // namespace detail

/// A vector for bulk data. `Array<T>(n)` and `resize(n)` leave numbers uninitialised. Storage is
/// aligned to a cache line; large arrays use huge pages and go back to the system when freed.
template <class T>
using Array = std::vector<T, detail::ArrayAllocator<T>>;

}  // namespace cutset
