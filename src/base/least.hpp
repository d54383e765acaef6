#pragma once

#include "base/parallel.hpp"

namespace cutset {

/// The least value_of(i), and the first i that has it. `size` must not be 0.
template <class Index, class ValueOf>
auto least_over(const Context& context, Index size, const ValueOf& value_of,
                std::size_t grain = kLightGrain) {
  const auto of_chunk = [&](const Chunk& chunk) {
    std::pair least(value_of(chunk.begin), static_cast<Index>(chunk.begin));
    for (Index i = chunk.begin + 1; i < chunk.end; ++i)
      if (const auto value = value_of(i); value < least.first) least = {value, i};
    return least;
  };
  return reduce_chunks(context, size, grain, of_chunk({0, 1}), of_chunk, std::ranges::min);
}

}  // namespace cutset
