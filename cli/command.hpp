#pragma once

// What a command needs of the argument parser. Only program.cpp includes CLI11, which is slow to
// compile.

#include <fmt/format.h>

#include <charconv>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "cutset/choice.hpp"

namespace cutset::cli {

class Job;

/// One option or argument. `names` is "-k", "-o,--output" or, for an argument, "GRAPH".
struct Option {
  std::string names;
  std::string help;
  std::string value_name;                       ///< Empty for a flag.
  std::function<void(const std::string&)> set;  ///< Throws InvalidArgument for a bad value.
  std::string default_value;
  std::string group = "Options";
  bool required = false;
  std::vector<std::string> excludes;  ///< Options declared before this one.
};

class Command {
 public:
  Command(std::string name, std::string help, std::string example)
      : name(std::move(name)), help(std::move(help)), example(std::move(example)) {}

  /// Binds text, a number, a Choice or an optional one of them. Its present value is the default.
  template <class T>
  Option& option(const std::string& names, T& value, const std::string& help) {
    const auto set = [names, &value](const std::string& word) { parse(names, word, value); };
    return options.emplace_back(Option{names, help, value_name(value), set, show(value), group});
  }

  /// Binds a flag that sets `value` to `when_given`.
  template <class T>
  Option& flag(const std::string& names, T& value, const std::string& help,
               bool when_given = true) {
    const auto set = [&value, when_given](const std::string&) { value = when_given; };
    return options.emplace_back(Option{names, help, "", set, "", group});
  }

  std::string name;
  std::string help;
  std::string example;
  std::string group = "Options";  ///< The heading in --help of the options added next.
  std::vector<Option> options;
  bool writes_nodes = false;  ///< Whether it takes -o, --plot and --report.
  bool draws = false;         ///< Whether it takes --plot and --report even without that.
  bool writes_graph = false;  ///< Whether it takes the options for writing even without that.
  std::function<void(Job&)> run;

 private:
  template <class T>
  static void parse(const std::string& names, const std::string& word, T& value) {
    if constexpr (Choice<T>) {
      value = parse_choice<T>(names, word);
    } else if constexpr (std::is_arithmetic_v<T>) {
      const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
      if (error == std::errc() && end == word.data() + word.size()) return;
      const char* kind = std::is_floating_point_v<T> ? "a number"
                         : std::is_signed_v<T>       ? "a whole number"
                                                     : "a whole number, 0 or more";
      throw InvalidArgument(
          fmt::format("{} takes {}, not '{}'{}", names, kind, word,
                      error == std::errc::result_out_of_range ? ", which is out of range" : ""));
    } else if constexpr (std::is_same_v<T, std::string>) {
      value = word;
    } else {
      parse(names, word, value.emplace());
    }
  }

  template <class T>
  static std::string value_name(const T& value) {
    if constexpr (Choice<T>) {
      return fmt::format("{}", fmt::join(choice_names(value), "|"));
    } else if constexpr (std::is_arithmetic_v<T>) {
      return std::is_integral_v<T> ? "N" : "X";
    } else if constexpr (std::is_same_v<T, std::string>) {
      return "TEXT";
    } else {
      return value_name(typename T::value_type{});
    }
  }

  template <class T>
  static std::string show(const T& value) {
    if constexpr (Choice<T>) return std::string(name_of(value));
    if constexpr (std::is_arithmetic_v<T>) return fmt::to_string(value);
    return "";
  }
};

inline void add_seed(Command& command, std::uint64_t& seed) {
  command.option("--seed", seed, "The same seed gives the same answer on any number of threads");
}

inline void add_effort(Command& command, Effort& effort) {
  command.option("--effort", effort, "How much time to spend on a better answer");
}

}  // namespace cutset::cli
