#pragma once

#include <fmt/core.h>

#include <type_traits>

#include "cutset/message.hpp"

namespace cutset {

template <class T>
constexpr bool kNamesOptions =
    std::is_same_v<T, Message> || std::is_same_v<T, Option> || std::is_same_v<T, Advice>;

template <class... Values>
using Pattern =
    fmt::format_string<std::conditional_t<kNamesOptions<Values>, std::string_view, Values>...>;

/// `fmt::format` for errors and notes, whose values may be options or other messages too:
/// say("use {} or {}", flag("unweighted"), Option{"repeats", "max"}).
template <class... Values>
[[nodiscard]] Message say(Pattern<Values...> pattern, const Values&... values) {
  const fmt::string_view whole = pattern;
  std::string_view rest(whole.data(), whole.size());
  Message message;
  [[maybe_unused]] const auto add_next = [&]<class T>(const T& value) {
    std::size_t open = rest.find('{');
    while (rest[open + 1] == '{') open = rest.find('{', open + 2);
    const std::size_t end = rest.find('}', open) + 1;
    if constexpr (kNamesOptions<T>) {
      message.append(fmt::vformat(rest.substr(0, open), {}));
      message += value;
    } else {
      message.append(fmt::vformat(rest.substr(0, end), fmt::make_format_args(value)));
    }
    rest.remove_prefix(end);
  };
  (add_next(values), ...);
  message.append(fmt::vformat(rest, {}));
  return message;
}

/// An option that is switched on.
[[nodiscard]] inline Option flag(std::string name) { return {std::move(name), true}; }

}  // namespace cutset
