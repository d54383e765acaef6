#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

#include "cutset/error.hpp"

namespace cutset {

/// An enumeration that users name in words. `choice_names` lists the words in the order of the
/// values, so that the command line and Python spell them alike.
template <class T>
concept Choice = requires(T value) { choice_names(value); };

template <class... Words>
constexpr std::array<std::string_view, sizeof...(Words)> words(Words... each) {
  return {each...};
}

template <Choice T>
constexpr std::string_view name_of(T value) {
  return choice_names(value)[static_cast<std::size_t>(value)];
}

/// Throws InvalidArgument, naming `option` and listing its words, if `word` is not one of them.
template <Choice T>
T parse_choice(std::string_view option, std::string_view word) {
  const auto names = choice_names(T{});
  std::string listed;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names[i] == word) return static_cast<T>(i);
    listed.append(i > 0 ? ", " : "").append(names[i]);
  }
  throw InvalidArgument(std::string(option) + " must be one of " + listed + ", not '" +
                        std::string(word) + "'");
}

/// How much time to spend on a better answer.
enum class Effort { kFast, kDefault, kBest };
constexpr auto choice_names(Effort /*tag*/) { return words("fast", "default", "best"); }

}  // namespace cutset
