#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace cutset::io {

constexpr bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\r'; }
constexpr bool is_space(char c) { return is_blank(c) || c == '\n'; }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return (c | ' ') >= 'a' && (c | ' ') <= 'z'; }

constexpr std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

constexpr std::size_t kWordBytes = sizeof(std::uint64_t);

/// The first byte is the lowest.
template <class Word = std::uint64_t>
std::uint64_t load_word(const char* at) {
  static_assert(std::endian::native == std::endian::little);
  Word word = 0;
  std::memcpy(&word, at, sizeof word);
  return word;
}

[[nodiscard]] std::string lowercase(std::string_view text);
[[nodiscard]] std::vector<std::string_view> split_words(std::string_view text);
/// Whether `word` is among the words of `list`, which has one space between each two.
[[nodiscard]] bool is_one_of(std::string_view word, std::string_view list);
/// Removes the first line from `text` and returns it, without its line feed.
std::string_view take_line(std::string_view& text);
[[nodiscard]] std::uint64_t count_lines(std::string_view text);

/// Users' text inside a message: in quotes, shortened, and without control characters.
[[nodiscard]] std::string shown(std::string_view text);
/// "'a', 'b' and 'c'".
[[nodiscard]] std::string shown(std::span<const std::string> texts);

/// An integer of any size, written in the one way that a program would print it.
[[nodiscard]] bool is_plain_integer(std::string_view text);
[[nodiscard]] std::optional<std::int64_t> plain_integer(std::string_view text);
/// Any number that fills `text`, NaN and infinity included.
[[nodiscard]] std::optional<double> to_number(std::string_view text);

/// Throws BadRecord, with the line, unless `text` is UTF-8 without NUL characters.
void check_utf8(std::string_view text, std::uint64_t first_line);
/// Removes the first character from valid UTF-8 and returns it.
char32_t take_character(std::string_view& text);
[[nodiscard]] std::string from_latin1(std::string_view text);

}  // namespace cutset::io
