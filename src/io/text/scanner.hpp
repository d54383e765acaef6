#pragma once

// Numbers between blanks, the inner loop of most readers. The text is that of a TextChunk, so a
// line feed ends it and eight bytes can be loaded anywhere.

#include <fast_float/fast_float.h>

#include <bit>
#include <cstring>

#include "cutset/io.hpp"
#include "graph/records.hpp"
#include "io/text/input.hpp"
#include "io/text/strings.hpp"

namespace cutset::io {

constexpr std::uint64_t kEachByte = 0x0101010101010101;

/// The top bit of each byte that is no digit, once '0' is taken out of each; sure up to the first.
constexpr std::uint64_t above_nine(std::uint64_t digits) {
  return ((digits + 0x76 * kEachByte) | digits) & 0x80 * kEachByte;
}

/// Neighbouring digits join to pairs, pairs to fours, and fours to the number.
constexpr std::uint64_t join_digits(std::uint64_t digits) {
  digits = (digits * (10 << 8 | 1) >> 8) & 0x00FF00FF00FF00FF;
  digits = (digits * (100 << 16 | 1) >> 16) & 0x0000FFFF0000FFFF;
  return digits * (std::uint64_t{10000} << 32 | 1) >> 32;
}

/// Reads up to 15 digits, which a double holds exactly, and returns where they end.
inline const char* parse_digits(const char* at, std::uint64_t& value) {
  constexpr int kMostDigits = 15;
  const std::uint64_t digits = load_word(at) ^ ('0' * kEachByte);
  int length = std::countr_zero(above_nine(digits)) / 8;
  if (length == 0) return at;
  value = join_digits(digits << (64 - 8 * length));
  if (above_nine(digits) == 0)
    for (; length < kMostDigits && is_digit(at[length]); ++length)
      value = 10 * value + (at[length] - '0');
  return at + length;
}

/// Reads the number at `at`, if there is one, and returns where it ends.
inline const char* parse_real(const char* at, const char* end, double& value) {
  std::uint64_t whole = 0;
  const char* const stop = parse_digits(at, whole);
  if (*stop >= '.') return fast_float::from_chars(at, end, value).ptr;
  value = static_cast<double>(static_cast<std::int64_t>(whole));
  return stop;
}

/// The slow ways, which also word the errors. `what` is such as "the number of nodes".
std::uint64_t parse_count(std::string_view word, std::string_view what, std::uint64_t line);
NodeId parse_node(std::string_view word, NodeId nodes, std::uint64_t line);
double parse_number(std::string_view word, std::uint64_t line);
/// The weight that the options make of `word`.
double parse_weight(std::string_view word, const ReadOptions& options, std::uint64_t line);

class Scanner {
 public:
  explicit Scanner(const TextChunk& chunk)
      : at_(chunk.text.data()), end_(at_ + chunk.text.size()), line_(chunk.first_line) {}

  [[nodiscard]] bool done() const { return at_ == end_; }
  [[nodiscard]] std::uint64_t line() const { return line_; }

  /// The next character that is not blank.
  char peek() {
    while (is_blank(*at_)) ++at_;
    return *at_;
  }
  bool at_line_end() { return peek() == '\n'; }

  std::string_view rest_of_line() {
    const char* const start = at_;
    if (*at_ != '\n') at_ = static_cast<const char*>(std::memchr(at_, '\n', end_ - at_));
    return {start, at_};
  }
  void next_line() {
    rest_of_line();
    ++at_;
    ++line_;
  }
  /// Goes to the next line, and refuses what is left on this one.
  void end_line() {
    if (!at_line_end()) refuse(line_, "the line goes on with {}", shown(trimmed(rest_of_line())));
    next_line();
  }

  /// Empty at the end of the line.
  std::string_view word() {
    peek();
    const char* const start = at_;
    while (!is_space(*at_)) ++at_;
    return {start, at_};
  }

  /// A node that the text numbers from 1.
  NodeId node(NodeId nodes) {
    peek();
    std::uint64_t number = 0;
    const char* const stop = parse_digits(at_, number);
    if (number - 1 >= nodes || !is_space(*stop)) return parse_node(word(), nodes, line_);
    pass(stop);
    return static_cast<NodeId>(number - 1);
  }

  double number() {
    peek();
    double value = 0;
    const char* const stop = parse_real(at_, end_, value);
    if (stop == at_ || !is_space(*stop)) return parse_number(word(), line_);
    pass(stop);
    return value;
  }

  double weight(const ReadOptions& options) {
    const double value = number();
    return checked_weight(value, options, line_);
  }

 private:
  void pass(const char* separator) {
    at_ = separator;
    if (*separator != '\n') ++at_;
  }

  const char* at_;
  const char* end_;
  std::uint64_t line_;
};

}  // namespace cutset::io
