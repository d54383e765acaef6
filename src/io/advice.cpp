#include "base/require.hpp"
#include "cutset/io.hpp"

namespace cutset {
namespace {

template <class T>
void set(T& field, const Option& option) {
  if constexpr (Choice<T>) {
    field = parse_choice<T>(option.name, std::get<std::string>(option.value));
  } else if constexpr (std::is_same_v<T, std::string>) {
    const auto* const number = std::get_if<std::int64_t>(&option.value);
    field = number != nullptr ? std::to_string(*number) : std::get<std::string>(option.value);
  } else if constexpr (std::is_same_v<T, std::optional<std::uint64_t>>) {
    field = std::get<std::int64_t>(option.value);
  } else {
    field = std::get<bool>(option.value);
  }
}

}  // namespace

ReadOptions with_advice(ReadOptions options, const Advice& advice) {
  for (const Option& option : advice) {
    const auto takes = [&](std::string_view name, auto& field) {
      if (option.name == name && option.value.index() > 0) set(field, option);
      return option.name == name && option.value.index() > 0;
    };
    require(takes("format", options.format) || takes("skip", options.skip) ||
                takes("header", options.header) || takes("source", options.source) ||
                takes("target", options.target) || takes("weight", options.weight) ||
                takes("unweighted", options.unweighted) || takes("two_mode", options.two_mode) ||
                takes("directed", options.directed) || takes("decimal", options.decimal) ||
                takes("positive", options.positive) || takes("abs_weights", options.abs_weights) ||
                takes("repeats", options.repeats) || takes("part_column", options.part_column),
            "{} is no option of reading with a value", option);
  }
  return options;
}

}  // namespace cutset
