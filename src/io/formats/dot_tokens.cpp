// A chunk ends in a line feed, so only comments and strings run on into the next, and the
// character after any other can be looked at.

#include "io/formats/dot_tokens.hpp"

#include <algorithm>
#include <array>

#include "graph/records.hpp"
#include "io/text/strings.hpp"

namespace cutset::io {
namespace {

using Kind = DotTokens::Kind;

constexpr bool starts_word(char c) {
  return is_letter(c) || c == '_' || static_cast<signed char>(c) < 0;
}

// With a sign or none, a digit comes first or after the point.
bool starts_numeral(const char* at) {
  if (*at == '-') ++at;
  return is_digit(*at == '.' ? at[1] : *at);
}

Kind kind_of_word(std::string_view word) {
  constexpr std::array<std::pair<std::string_view, Kind>, 6> kKeywords{
      {{"node", Kind::kNode},
       {"edge", Kind::kEdge},
       {"graph", Kind::kGraph},
       {"strict", Kind::kStrict},
       {"digraph", Kind::kDigraph},
       {"subgraph", Kind::kSubgraph}}};
  const auto same_letter = [](char lower, char c) { return lower == (c | ' '); };
  for (const auto& [keyword, kind] : kKeywords)
    if (std::ranges::equal(keyword, word, same_letter)) return kind;
  return Kind::kId;
}

bool has_crlf(std::string_view head) { return take_line(head).ends_with('\r'); }

}  // namespace

DotTokens::DotTokens(Input& input) : input_(input), crlf_(has_crlf(input.head())) { advance(); }

void DotTokens::advance() {
  if (!skip_to_token()) {
    kind_ = Kind::kEnd;
    text_ = {};
    return;
  }
  token_line_ = line_;
  const char first = *at_;
  if (starts_word(first)) return read_word();
  if (starts_numeral(at_)) return read_numeral();
  if (first == '"' || first == '<') return read_strings();
  const bool joins = first == '-' && (at_[1] == '-' || at_[1] == '>');
  text_ = {at_, joins ? 2U : 1U};
  if (!joins && static_cast<unsigned char>(first) < ' ')
    refuse(line_, "DOT's syntax has no control characters outside quotes");
  kind_ = !joins ? Kind{first} : at_[1] == '>' ? Kind::kArc : Kind::kLine;
  at_ += text_.size();
}

bool DotTokens::refill() {
  if (!input_.next(chunk_)) return false;
  at_ = chunk_.text.data();
  end_ = at_ + chunk_.text.size();
  return true;
}

void DotTokens::require_more(std::string_view unclosed) {
  if (at_ == end_ && !refill()) refuse(token_line_, "the {} is not closed", unclosed);
}

bool DotTokens::skip_to_token() {
  while (at_ != end_ || refill()) {
    if (is_space(*at_)) {
      line_ += *at_++ == '\n';
    } else if (*at_ == '#' || (*at_ == '/' && at_[1] == '/')) {
      at_ = std::find(at_, end_, '\n');
    } else if (*at_ == '/' && at_[1] == '*') {
      skip_block_comment();
    } else {
      return true;
    }
  }
  return false;
}

void DotTokens::skip_block_comment() {
  const std::uint64_t start = line_;
  for (at_ += 2; at_ != end_ || refill(); line_ += *at_++ == '\n') {
    if (*at_ != '*' || at_[1] != '/') continue;
    at_ += 2;
    return;
  }
  refuse(start, "the comment is not closed");
}

void DotTokens::read_word() {
  const char* const start = at_;
  while (starts_word(*at_) || is_digit(*at_)) ++at_;
  end_unquoted(start);
  // Graphviz takes it for a letter, so a text from a web page would get other nodes.
  if (text_.find("\xC2\xA0") != std::string_view::npos)
    refuse(line_, "{} has a no-break space; make that a space, or put quotes around the name",
           shown(text_));
  kind_ = kind_of_word(text_);
}

void DotTokens::read_numeral() {
  const char* const start = at_;
  if (*at_ == '-') ++at_;
  while (is_digit(*at_)) ++at_;
  if (*at_ == '.') ++at_;
  while (is_digit(*at_)) ++at_;
  end_unquoted(start);
  kind_ = Kind::kId;
}

// Graphviz splits 1a, 1e3 or a-1 in two, which nobody who writes them means.
void DotTokens::end_unquoted(const char* start) {
  const auto goes_on = [&] { return starts_word(*at_) || *at_ == '.' || starts_numeral(at_); };
  text_ = {start, at_};
  if (!goes_on()) return;
  while (goes_on()) ++at_;
  refuse(line_, "in DOT's syntax {} is neither a word nor a number; put quotes around it",
         shown(std::string_view(start, at_)));
}

void DotTokens::read_strings() {
  string_.clear();
  for (;;) {
    *at_++ == '"' ? append_quoted() : append_html();
    if (!skip_to_token() || *at_ != '+') break;
    ++at_;
    if (!skip_to_token() || (*at_ != '"' && *at_ != '<'))
      refuse(line_, "DOT's syntax needs a quoted string after +");
  }
  kind_ = Kind::kId;
  text_ = string_;
}

// Only \" is an escape, and a backslash at the end of a line joins the next to it. Any other
// backslash stays, with the character after it.
void DotTokens::append_quoted() {
  for (;;) {
    require_more("quotation mark");
    const char* const start = at_;
    while (*at_ != '"' && *at_ != '\\' && *at_ != '\n') ++at_;
    string_.append(start, at_);
    check_length();
    const char special = *at_++;
    if (special == '"') return;
    if (special == '\n') {
      string_ += '\n';
      ++line_;
      continue;
    }
    if (crlf_ && *at_ == '\r' && at_[1] == '\n') ++at_;
    const char escaped = *at_++;
    line_ += escaped == '\n';
    if (escaped != '"' && escaped != '\n') string_ += '\\';
    if (escaped != '\n') string_ += escaped;
  }
}

void DotTokens::append_html() {
  for (std::size_t depth = 1;;) {
    require_more("bracket <");
    const char c = *at_++;
    depth += c == '<';
    if (c == '>' && --depth == 0) return;
    line_ += c == '\n';
    string_ += c;
    check_length();
  }
}

void DotTokens::check_length() const {
  if (const std::size_t most = input_.limits().line_bytes; string_.size() > most)
    refuse(token_line_, "a quoted text is longer than the limit of {} MiB", most >> 20);
}

}  // namespace cutset::io
