#pragma once

#include <span>

#include "io/text/input.hpp"

namespace cutset::io {

/// Reads an input that has no lines, or none that matter. Fills `buffer` unless the input ends
/// first, and returns the number of bytes.
inline std::size_t take_bytes(Input& input, std::span<char> buffer) {
  for (std::size_t filled = 0;; input.extend_head()) {
    const std::size_t size = input.head().copy(buffer.data() + filled, buffer.size() - filled);
    input.skip(size);
    filled += size;
    if (filled == buffer.size() || input.head_is_all()) return filled;
  }
}

}  // namespace cutset::io
