#pragma once

#include "io/nodes/name_pool.hpp"

namespace cutset::io {

/// The token of a name that is not empty, as numbering.hpp defines it. Unless the name is its own
/// token, it goes to `batch`, which is to fill tokens[index].
inline NodeId token_of(std::string_view name, std::size_t index, NamePool::Batch& batch) {
  constexpr std::size_t kMostDigits = 10;
  if (name.size() <= kMostDigits && (name[0] != '0' || name.size() == 1)) {
    std::uint64_t value = 0;
    std::size_t digits = 0;
    for (; digits < name.size() && is_digit(name[digits]); ++digits)
      value = 10 * value + (name[digits] - '0');
    if (digits == name.size() && value < kPooled) return static_cast<NodeId>(value);
  }
  batch.add(name, index);
  return kPooled;
}

}  // namespace cutset::io
