#include "io/text/strings.hpp"

#include <fast_float/fast_float.h>
#include <utf8.h>

#include <algorithm>
#include <charconv>
#include <iterator>

#include "graph/records.hpp"

namespace cutset::io {
namespace {

// Counting in single bytes lets the compiler use every lane of a vector.
template <class Test>
std::uint64_t count_bytes(std::string_view text, const Test& test) {
  constexpr std::size_t kRun = 240;
  std::uint64_t total = 0;
  for (; text.size() >= kRun; text.remove_prefix(kRun)) {
    std::uint8_t count = 0;
    for (std::size_t i = 0; i < kRun; ++i) count += test(text[i]) ? 1 : 0;
    total += count;
  }
  return total + std::count_if(text.begin(), text.end(), test);
}

}  // namespace

std::string lowercase(std::string_view text) {
  std::string lower(text);
  for (char& c : lower)
    if (is_letter(c)) c |= ' ';
  return lower;
}

std::vector<std::string_view> split_words(std::string_view text) {
  std::vector<std::string_view> words;
  while (!(text = trimmed(text)).empty()) {
    words.push_back(
        text.substr(0, std::find_if(text.begin(), text.end(), is_space) - text.begin()));
    text.remove_prefix(words.back().size());
  }
  return words;
}

bool is_one_of(std::string_view word, std::string_view list) {
  for (std::size_t start = 0; start < list.size();) {
    const std::size_t end = std::min(list.find(' ', start), list.size());
    if (list.substr(start, end - start) == word) return true;
    start = end + 1;
  }
  return false;
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

std::uint64_t count_lines(std::string_view text) {
  return count_bytes(text, [](char c) { return c == '\n'; });
}

std::string shown(std::string_view text) {
  constexpr std::size_t kLongest = 60;
  std::size_t length = std::min(text.size(), kLongest);
  while (length > 0 && length < text.size() && (text[length] & 0xC0) == 0x80) --length;
  std::string start(text.substr(0, length));
  for (auto bad = start.begin(); (bad = utf8::find_invalid(bad, start.end())) != start.end();)
    *bad = '?';
  std::replace_if(start.begin(), start.end(), [](unsigned char c) { return c < ' '; }, '?');
  return fmt::format("'{}{}'", start, length < text.size() ? "..." : "");
}

std::string shown(std::span<const std::string> texts) {
  constexpr std::size_t kMost = 8;
  std::string list;
  for (std::size_t i = 0; i < texts.size(); ++i) {
    if (i == kMost) return fmt::format("{} and {} more", list, texts.size() - i);
    list += (i == 0 ? "" : i + 1 == texts.size() ? " and " : ", ") + shown(texts[i]);
  }
  return list;
}

bool is_plain_integer(std::string_view text) {
  if (text == "0") return true;
  if (text.starts_with('-')) text.remove_prefix(1);
  return !text.empty() && text[0] != '0' && std::all_of(text.begin(), text.end(), is_digit);
}

std::optional<std::int64_t> plain_integer(std::string_view text) {
  std::int64_t value = 0;
  if (!is_plain_integer(text) ||
      std::from_chars(text.data(), text.data() + text.size(), value).ec != std::errc())
    return {};
  return value;
}

std::optional<double> to_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double value = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, error] = fast_float::from_chars(text.data(), end, value);
  if (error == std::errc::invalid_argument || stop != end) return {};
  return value;
}

void check_utf8(std::string_view text, std::uint64_t first_line) {
  const auto is_odd = [](char c) { return static_cast<signed char>(c) <= 0; };
  if (count_bytes(text, is_odd) == 0) return;
  const std::size_t bad = std::min<std::size_t>(
      utf8::find_invalid(text.begin(), text.end()) - text.begin(), text.find('\0'));
  if (bad < text.size())
    refuse(first_line + count_lines(text.substr(0, bad)),
           "the text is not UTF-8; name its encoding with {}, such as windows-1252 or utf-16",
           Option{"encoding"});
}

char32_t take_character(std::string_view& text) {
  const char* next = text.data();
  const char32_t code = utf8::next(next, next + text.size());
  text.remove_prefix(next - text.data());
  return code;
}

std::string from_latin1(std::string_view text) {
  std::string decoded;
  for (const unsigned char code : text) utf8::append(code, std::back_inserter(decoded));
  return decoded;
}

}  // namespace cutset::io
