#pragma once

// Delimited text as in RFC 4180, with any delimiter, and blanks around a cell ignored.

#include <algorithm>
#include <deque>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "io/text/strings.hpp"

namespace cutset::io {

/// As a delimiter: any run of spaces and tabs.
constexpr char kSpaces = ' ';

using Cells = std::vector<std::string_view>;

/// Splits the text of a TextChunk, or text that is padded likewise, into rows.
class RowReader {
 public:
  RowReader(std::string_view text, std::uint64_t first_line, char delimiter)
      : at_(text.data()), end_(at_ + text.size()), line_(first_line), delimiter_(delimiter) {}

  [[nodiscard]] bool done() const { return at_ == end_; }
  [[nodiscard]] std::uint64_t line() const { return line_; }
  [[nodiscard]] const char* position() const { return at_; }
  [[nodiscard]] const char* end() const { return end_; }
  [[nodiscard]] std::string_view peek_line() const;

  /// Goes on at `position`, the start of the line `lines` further down.
  void jump(const char* position, std::uint64_t lines) {
    at_ = position;
    line_ += lines;
  }
  /// Returns whether there were any.
  bool skip_empty_lines() {
    const char* const next = std::find_if(at_, end_, [](char c) { return c != '\n'; });
    line_ += next - at_;
    return std::exchange(at_, next) != next;
  }
  void skip_line() { jump(at_ + peek_line().size() + 1, 1); }

  /// Skips the line if it is a comment. A line that starts with # or % is one, unless it could be
  /// a row such as "#monday,#coffee": that takes `names_may_be_marked` and a delimiter.
  bool skip_comment(bool names_may_be_marked) {
    return (*at_ == '#' || *at_ == '%' || is_blank(*at_)) && skip_if_comment(names_may_be_marked);
  }

  /// Reads a row, whose cells last as long as the reader and the text. Empty cells at its end are
  /// dropped, and `width` counts them too. Returns false, and stays, if its quotes are wrong.
  [[nodiscard]] bool try_read(Cells& cells);
  /// Throws BadRecord instead.
  void read(Cells& cells);
  [[nodiscard]] std::size_t width() const { return width_; }

 private:
  bool skip_if_comment(bool names_may_be_marked);
  const char* skip_blanks(const char* at) const;
  const char* plain_cell(const char* at, Cells& cells) const;
  const char* quoted_cell(const char* at, Cells& cells);

  const char* at_;
  const char* end_;
  std::uint64_t line_;
  char delimiter_;
  std::size_t width_ = 0;
  std::deque<std::string> unquoted_;
};

/// The length of the longest run of whole rows at the start of `text`.
[[nodiscard]] std::size_t whole_rows(std::string_view text, char delimiter);

/// Whether a spreadsheet would run this as a formula, or would once its apostrophes are gone.
/// Such a name is written after an apostrophe.
[[nodiscard]] bool needs_guard(std::string_view name);
[[nodiscard]] inline std::string_view without_guard(std::string_view name) {
  return name.starts_with('\'') && needs_guard(name.substr(1)) ? name.substr(1) : name;
}

/// A cell that reads back as `text`.
[[nodiscard]] std::string to_cell(std::string_view text, char delimiter);

}  // namespace cutset::io
