#include "io/formats/xml_shortcut.hpp"

#include <array>

#include "io/text/strings.hpp"

namespace cutset::io {
namespace {

constexpr std::size_t kMostParts = 128;  // Of one element: events and attributes.

template <class Test>
constexpr std::array<bool, 256> table_of(const Test& test) {
  std::array<bool, 256> table{};
  for (std::size_t c = 0; c < table.size(); ++c) table[c] = test(static_cast<unsigned char>(c));
  return table;
}

constexpr auto kInNames = table_of([](unsigned char c) {
  return c < 0x80 && (is_letter(c) || is_digit(c) || c == '_' || c == '-' || c == '.' || c == ':');
});
// Byte 0xEF starts U+FFFE and U+FFFF, which XML forbids.
constexpr auto kLiteral = table_of([](unsigned char c) {
  return c >= ' ' && c != '<' && c != '>' && c != '&' && c != '"' && c != 0xEF;
});

}  // namespace

bool PlainElement::take_space() {
  const char* at = at_;
  for (; at != end_ && is_space(*at); ++at) {
    if (*at == '\r' && (at + 1 == end_ || at[1] != '\n')) break;
    lines_ += *at == '\n';
  }
  return std::exchange(at_, at) != at;
}

std::string_view PlainElement::take_name() {
  const char* at = at_;
  if (at == end_ || !is_letter(*at)) return {};
  while (at != end_ && kInNames[static_cast<unsigned char>(*at)]) ++at;
  return {std::exchange(at_, at), at};
}

std::string_view PlainElement::take_characters() {
  const char* at = at_;
  unsigned bits = 0;
  for (; at != end_ && kLiteral[static_cast<unsigned char>(*at)]; ++at) bits |= *at;
  all_bits_ |= bits;
  return {std::exchange(at_, at), at};
}

bool PlainElement::take_attribute(std::size_t first) {
  const std::string_view name = take_name();
  if (name.empty() || !take('=') || !take('"') || attributes_.size() == kMostParts) return false;
  for (const XmlAttribute& earlier : std::span(attributes_).subspan(first))
    if (earlier.name.size() == name.size() && earlier.name[0] == name[0] && earlier.name == name)
      return false;
  attributes_.push_back({name, take_characters()});
  return take('"');
}

bool PlainElement::take_start_tag() {
  Event event{Event::kOpen, take_name(), lines_, attributes_.size()};
  if (event.text.empty()) return false;
  while (take_space() && at_ != end_ && is_letter(*at_))
    if (!take_attribute(event.first_attribute)) return false;
  event.end_attribute = attributes_.size();
  events_.push_back(event);
  if (take('/')) {
    events_.push_back({Event::kClose, event.text, lines_});
  } else {
    open_.push_back(event.text);
  }
  return take('>');
}

bool PlainElement::take_end_tag() {
  if (open_.empty() || take_name() != open_.back()) return false;
  events_.push_back({Event::kClose, open_.back(), lines_});
  open_.pop_back();
  return take('>');
}

// Space between tags, or a text without line breaks. Expat would change a CRLF in a value.
bool PlainElement::take_text() {
  const char* const start = at_;
  if (take_characters().empty()) take_space();
  const std::string_view text(start, at_);
  if (text.empty()) return true;
  events_.push_back({Event::kText, text, lines_});
  return !is_space(text[0]) || text.find('\r') == text.npos ||
         events_.end()[-2].kind == Event::kClose || !std::string_view(at_, end_).starts_with("</");
}

std::size_t PlainElement::split(std::string_view text) {
  at_ = text.data();
  end_ = at_ + text.size();
  lines_ = all_bits_ = 0;
  events_.clear();
  attributes_.clear();
  open_.clear();
  take_space();
  while (take('<') && (take('/') ? take_end_tag() : take_start_tag())) {
    if (open_.empty()) return at_ - text.data();
    if (events_.size() > kMostParts || !take_text()) break;
  }
  return 0;
}

}  // namespace cutset::io
