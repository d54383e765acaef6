#include "io/tables/rows.hpp"

#include <algorithm>

#include "io/text/scanner.hpp"

namespace cutset::io {
namespace {

// The first delimiter or line feed, found eight bytes at a time.
const char* find_cell_end(const char* at, char delimiter) {
  const auto zero_bytes = [](std::uint64_t word) { return (word - kEachByte) & ~word; };
  for (;; at += sizeof(std::uint64_t)) {
    const std::uint64_t word = load_word(at);
    const std::uint64_t found =
        (zero_bytes(word ^ '\n' * kEachByte) | zero_bytes(word ^ delimiter * kEachByte)) &
        0x80 * kEachByte;
    if (found != 0) return at + std::countr_zero(found) / 8;
  }
}

// Whether the rest of the line is as networkx writes attributes, with delimiters of its own.
bool is_dictionary(const char* at, const char* end) {
  return at[0] == '{' && at[1] == '\'' && trimmed({at, std::find(at, end, '\n')}).ends_with('}');
}

// Only a quotation mark at the start of a cell opens a quotation.
bool starts_cell(std::string_view text, std::size_t place, char delimiter) {
  if (delimiter == kSpaces) return place == 0 || is_space(text[place - 1]);
  while (place > 0 && is_blank(text[place - 1]) && text[place - 1] != delimiter) --place;
  return place == 0 || text[place - 1] == delimiter || text[place - 1] == '\n';
}

}  // namespace

std::string_view RowReader::peek_line() const {
  return {at_, static_cast<const char*>(std::memchr(at_, '\n', end_ - at_))};
}

bool RowReader::skip_if_comment(bool names_may_be_marked) {
  const char* const first = skip_blanks(at_);
  if (*first != '#' && *first != '%') return false;
  if (names_may_be_marked && delimiter_ != kSpaces && !is_space(first[1]) && first[1] != '#' &&
      first[1] != '%' && peek_line().find(delimiter_) != std::string_view::npos)
    return false;
  skip_line();
  return true;
}

const char* RowReader::skip_blanks(const char* at) const {
  while (is_blank(*at) && (*at != delimiter_ || delimiter_ == kSpaces)) ++at;
  return at;
}

const char* RowReader::plain_cell(const char* at, Cells& cells) const {
  const char* stop = at;
  if (delimiter_ != kSpaces) {
    stop = find_cell_end(at, delimiter_);
  } else {
    while (!is_space(*stop)) ++stop;
  }
  const char* last = stop;
  while (last > at && is_blank(last[-1])) --last;
  cells.emplace_back(at, last);
  return stop;
}

const char* RowReader::quoted_cell(const char* at, Cells& cells) {
  const char* const start = at + 1;
  bool doubled = false;
  for (at = std::find(start, end_, '"'); at != end_ && at[1] == '"';
       at = std::find(at + 2, end_, '"'))
    doubled = true;
  if (at == end_) return nullptr;
  cells.emplace_back(start, at);
  line_ += std::count(start, at, '\n');
  if (doubled) {
    std::string& text = unquoted_.emplace_back();
    for (const char* c = start; c < at; c += *c == '"' ? 2 : 1) text += *c;
    cells.back() = text;
  }
  if (delimiter_ == kSpaces) return is_space(at[1]) ? at + 1 : nullptr;
  at = skip_blanks(at + 1);
  return *at == delimiter_ || *at == '\n' ? at : nullptr;
}

bool RowReader::try_read(Cells& cells) {
  const std::uint64_t first_line = line_;
  cells.clear();
  const char* at = at_;
  do {
    at = skip_blanks(at);
    if (delimiter_ == kSpaces ? cells.size() >= 2 && (*at == '#' || *at == '{')
                              : cells.size() == 2 && is_dictionary(at, end_)) {
      // A comment, or the attributes as networkx writes them.
      const char* const start = std::exchange(at, std::find(at, end_, '\n'));
      if (*start == '{') cells.push_back(trimmed({start, at}));
    } else if (delimiter_ != kSpaces || *at != '\n') {
      at = *at == '"' ? quoted_cell(at, cells) : plain_cell(at, cells);
    }
    if (at == nullptr) {
      line_ = first_line;
      return false;
    }
  } while (*at++ != '\n');
  jump(at, 1);
  width_ = cells.size();
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  return true;
}

void RowReader::read(Cells& cells) {
  if (!try_read(cells))
    refuse(
        line_,
        "a quotation mark is not closed at the end of its cell; inside quotes, write \"\" for one");
}

std::size_t whole_rows(std::string_view text, char delimiter) {
  std::size_t whole = 0;
  for (std::size_t from = 0;;) {
    std::size_t open = text.find('"', from);
    while (open != text.npos && !starts_cell(text, open, delimiter))
      open = text.find('"', open + 1);
    if (const std::size_t end = text.substr(from, open - from).rfind('\n'); end != text.npos)
      whole = from + end + 1;
    if (open == text.npos) return whole;
    // No row starts like this, so the quotation mark is in a comment.
    if (text.substr(whole).starts_with("# ") || text.substr(whole).starts_with("% ") ||
        (delimiter == kSpaces && (text[whole] == '#' || text[whole] == '%'))) {
      from = text.find('\n', open);
    } else {
      from = text.find('"', open + 1);
      while (from < text.size() - 1 && text[from + 1] == '"') from = text.find('"', from + 2);
      if (from != text.npos) ++from;
    }
    if (from == text.npos) return whole;
  }
}

bool needs_guard(std::string_view name) {
  const std::size_t first = name.find_first_not_of('\'');
  if (first == name.npos || std::string_view("=+-@\t\r").find(name[first]) == name.npos)
    return false;
  name.remove_prefix(first);
  return !to_number(name) || !(is_digit(name.back()) || name.back() == '.');
}

std::string to_cell(std::string_view text, char delimiter) {
  // Any delimiter is quoted, so that neither cutset nor a spreadsheet takes it for the file's own.
  const auto is_special = [&](char c) {
    return c == ',' || c == ';' || c == '|' || c == '"' || c == delimiter ||
           (is_space(c) && c != ' ');
  };
  const bool plain =
      !text.empty() && std::none_of(text.begin(), text.end(), is_special) &&
      text == trimmed(text) && text[0] != '#' && text[0] != '%' &&
      !text.starts_with("\xEF\xBB\xBF") &&
      (text != "source" || delimiter == kSpaces);  // So that no edge repeats the header.
  if (plain) return std::string(text);
  std::string cell = "\"";
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  return cell + '"';
}

}  // namespace cutset::io
