#pragma once

#include <type_traits>

#include "base/context.hpp"

namespace cutset {

namespace detail {
template <int Bytes, class Kernel>
auto run_at(const Kernel& kernel) {
  if constexpr (std::is_invocable_v<Kernel>) {
    return kernel();
  } else {
    return kernel(std::integral_constant<int, Bytes>{});
  }
}

#if defined(__x86_64__) && !defined(CUTSET_SANITIZE)
template <class Kernel>
[[gnu::target("avx512f,avx512vl,avx512bw,avx512dq,bmi,bmi2,popcnt"),
  gnu::flatten]] auto run_avx512(const Kernel& kernel) {
  return run_at<64>(kernel);
}

template <class Kernel>
[[gnu::target("avx2,bmi,bmi2,popcnt"), gnu::flatten]] auto run_avx2(const Kernel& kernel) {
  return run_at<32>(kernel);
}
#define CUTSET_WIDE_VECTORS
#endif

template <class Kernel>
[[gnu::flatten]] auto run_baseline(const Kernel& kernel) {
  return run_at<16>(kernel);
}
}  // namespace detail

/// Runs `kernel`, and all that it inlines, compiled for the context's instruction set. Call it
/// inside a task. A kernel fixes its own lanes and order of sums, so each width gives the same
/// bits.
/// A kernel that takes an argument gets the size of a register in bytes, for its Packs.
template <class Kernel>
auto vectorized([[maybe_unused]] const Context& context, const Kernel& kernel) {
#ifdef CUTSET_WIDE_VECTORS
  if (context.vectors() == Vectors::kAvx512) return detail::run_avx512(kernel);
  if (context.vectors() == Vectors::kAvx2) return detail::run_avx2(kernel);
#endif
  return detail::run_baseline(kernel);
}

}  // namespace cutset
