#pragma once

#include "base/say.hpp"
#include "cutset/error.hpp"

namespace cutset {

/// Checks an argument at the public boundary.
template <class... Values>
void require(bool condition, Pattern<Values...> message, const Values&... values) {
  if (!condition) throw InvalidArgument(say(message, values...));
}

/// The same, for a condition that does not involve the graph.
template <class... Values>
void require_option(bool condition, Pattern<Values...> message, const Values&... values) {
  if (!condition) throw InvalidOption(say(message, values...));
}

}  // namespace cutset
