#pragma once

#include <cstddef>
#include <new>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace cutset {

namespace detail {
void* allocate(std::size_t bytes);
void deallocate(void* memory, std::size_t bytes) noexcept;

template <class T>
struct ArrayAllocator {
  using value_type = T;
  using propagate_on_container_move_assignment = std::true_type;
  using propagate_on_container_swap = std::true_type;

  ArrayAllocator() = default;
  explicit ArrayAllocator(std::span<const T> values) : lent_(values) {}
  template <class U>
  explicit ArrayAllocator(const ArrayAllocator<U>& /*other*/) {}
  [[nodiscard]] ArrayAllocator select_on_container_copy_construction() const { return {}; }

  T* allocate(std::size_t count) {
    if (std::exchange(unused_, false) && count == lent_.size()) return const_cast<T*>(lent_.data());
    return static_cast<T*>(detail::allocate(count * sizeof(T)));
  }
  void deallocate(T* memory, std::size_t count) {
    if (memory != lent_.data()) detail::deallocate(memory, count * sizeof(T));
  }
  template <class U>
  void construct([[maybe_unused]] U* place) {
    if constexpr (!std::is_trivial_v<U>) ::new (static_cast<void*>(place)) U;
  }
  bool operator==(const ArrayAllocator& other) const { return lent_.data() == other.lent_.data(); }

 private:
  std::span<const T> lent_;
  bool unused_ = !lent_.empty();
};
}  // namespace detail

/// A vector for bulk data. `Array<T>(n)` and `resize(n)` leave numbers uninitialised. Storage is
/// aligned to a cache line; large arrays use huge pages and go back to the system when freed.
template <class T>
using Array = std::vector<T, detail::ArrayAllocator<T>>;

/// An Array that shows these numbers in place. They must outlive it and stay as they are, and
/// nothing may be written through it. A copy of it owns its numbers.
template <class T>
  requires std::is_trivial_v<T>
[[nodiscard]] Array<T> borrow(std::span<const T> values) {
  return Array<T>(values.size(), detail::ArrayAllocator<T>(values));
}

}  // namespace cutset
