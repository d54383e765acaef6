#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <variant>
#include <vector>

namespace cutset {

/// An option by the name of its field, such as `abs_weights`, and perhaps a value for it.
struct Option {
  std::string name;
  std::variant<std::monostate, bool, std::int64_t, double, std::string> value;

  bool operator==(const Option&) const = default;
};

/// Options that are to be given together.
using Advice = std::vector<Option>;
/// How a front end writes them.
using Spelling = std::function<std::string(const Advice&)>;

/// As on the command line: `--source 'first name' --unweighted`.
[[nodiscard]] std::string as_flags(const Advice& advice);

/// The text of an error or a note, which knows the options that it names. As a string it has flags.
class Message : public std::string {
 public:
  Message() = default;
  // Implicit, so that text and options can stand wherever a message can.
  Message(std::string text) : std::string(std::move(text)) {}
  Message(const char* text) : std::string(text) {}
  Message(Advice advice);
  Message(Option option) : Message(Advice{std::move(option)}) {}

  Message& operator+=(const Message& more);

  /// Each set of options that the text names, in order.
  [[nodiscard]] std::vector<Advice> advice() const;
  [[nodiscard]] std::string spelled(const Spelling& spelling) const;

 private:
  struct Mention {
    std::size_t begin;
    std::size_t end;
    Advice advice;
  };
  std::vector<Mention> mentions_;
};

/// Sentences for the summary, such as what a format could not hold.
using Notes = std::vector<Message>;

}  // namespace cutset
