#pragma once

#include <fmt/core.h>

#include "cutset/error.hpp"

namespace cutset {

/// Checks an argument at the public boundary.
template <class... Values>
void require(bool condition, fmt::format_string<Values...> message, Values&&... values) {
  if (!condition) throw InvalidArgument(fmt::format(message, std::forward<Values>(values)...));
}

/// The same, for a condition that does not involve the graph.
template <class... Values>
void require_option(bool condition, fmt::format_string<Values...> message, Values&&... values) {
  if (!condition) throw InvalidOption(fmt::format(message, std::forward<Values>(values)...));
}

}  // namespace cutset
