#include "io/text/json_events.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "graph/records.hpp"
#include "io/text/strings.hpp"

namespace cutset::io {
namespace {

// The characters for the parser, which counts no lines for its handler, knows no NaN, and would
// keep a run of blanks or a string of any length in memory.
class Characters {
 public:
  explicit Characters(Input& input) : input_(input), line_(input.line()) { advance(); }

  /// That of the last token which the parser has begun.
  [[nodiscard]] std::uint64_t line() const { return token_line_; }

  struct Iterator {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = char;

    Characters* source = nullptr;

    char operator*() const { return source->current_; }
    Iterator& operator++() {
      source->advance();
      return *this;
    }
    bool operator==(const Iterator& /*end*/) const { return source->ended_; }
  };

  /// Says that the parser has let go of what it held.
  void token_ended() { held_ = 0; }

 private:
  bool has_more() { return at_ != end_ || refill(); }

  bool refill() {
    const std::size_t used = input_.head().size();
    if (at_ != nullptr) {
      input_.skip(used);
      input_.extend_head();
    }
    at_ = input_.head().data();
    end_ = at_ + input_.head().size();
    return at_ != end_;
  }

  [[gnu::always_inline]] void advance() {
    if (current_ != ' ') token_line_ = line_;
    if (++held_ > input_.limits().line_bytes)
      refuse(line_, "a string or number is longer than the limit of {} MiB",
             input_.limits().line_bytes >> 20);
    if (!pending_.empty()) {
      current_ = pending_.front();
      return pending_.remove_prefix(1);
    }
    if (!has_more()) {
      ended_ = true;
      return;
    }
    const bool escaped = std::exchange(escaping_, false);
    current_ = *at_++;
    if (current_ == '"' && !escaped) {
      in_string_ = !in_string_;
    } else if (in_string_) {
      escaping_ = current_ == '\\' && !escaped;
    } else if (current_ <= ' ' || current_ == 'N' || current_ == 'I' || current_ == '-') {
      respell();
    }
  }

  void respell() {
    if (is_space(current_)) {
      line_ += current_ == '\n' ? 1 : 0;
      for (; has_more() && is_space(*at_); ++at_) line_ += *at_ == '\n' ? 1 : 0;
      current_ = ' ';
      return;
    }
    if (current_ == '\0') refuse(line_, "the text has a NUL character");
    if (current_ == '-' && has_more() && *at_ == 'I') current_ = *at_++;
    if (current_ != 'N' && current_ != 'I') return;
    for (const char expected : std::string_view(current_ == 'N' ? "aN" : "nfinity"))
      if (!has_more() || *at_++ != expected) return;
    current_ = 'n';
    pending_ = "ull";
  }

  Input& input_;
  const char* at_ = nullptr;
  const char* end_ = nullptr;
  std::string_view pending_;
  std::uint64_t line_;
  std::uint64_t token_line_ = 1;
  std::size_t held_ = 0;
  char current_ = ' ';
  bool in_string_ = false;
  bool escaping_ = false;
  bool ended_ = false;
};

// The functions that the parser calls, under its names for them.
class Events {
 public:
  Events(Characters& characters, JsonHandler& handler)
      : characters_(characters), handler_(handler) {}

  bool null() { return tell(JsonKind::kNull, "null"); }
  bool boolean(bool value) { return tell(JsonKind::kBoolean, value ? "true" : "false"); }
  bool number_integer(std::int64_t value) { return integer(fmt::format_int(value)); }
  bool number_unsigned(std::uint64_t value) { return integer(fmt::format_int(value)); }
  bool number_float(double /*value*/, std::string text) {
    // The parser has put the locale's decimal mark in.
    std::replace(text.begin(), text.end(), ',', '.');
    return tell(is_plain_integer(text) ? JsonKind::kInteger : JsonKind::kReal, text);
  }
  bool string(const std::string& text) { return tell(JsonKind::kString, checked(text)); }
  static bool binary(const nlohmann::json::binary_t& /*bytes*/) { return true; }
  bool key(const std::string& text) {
    characters_.token_ended();
    key_ = checked(text);
    return true;
  }
  bool start_object(std::size_t /*size*/) { return open(JsonKind::kObject); }
  bool start_array(std::size_t /*size*/) { return open(JsonKind::kList); }
  bool end_object() { return end_array(); }
  bool end_array() {
    --depth_;
    handler_.close();
    return true;
  }

  // The library's words start with its own count of lines, and may end with all of a long token.
  bool parse_error(std::size_t /*position*/, const std::string& token,
                   const std::exception& error) {
    std::string_view cause = error.what();
    if (cause.find("UTF-8") != cause.npos) check_utf8(token, characters_.line());
    cause = cause.substr(0, std::min(cause.find("; last read"), cause.find(" parsing '")));
    const std::size_t dash = cause.find(" - ");
    refuse(characters_.line(), "this is not JSON: {}",
           cause.substr(dash != cause.npos ? dash + 3 : cause.find(' ') + 1));
  }

 private:
  [[nodiscard]] std::string_view checked(std::string_view text) const {
    if (text.find('\0') != text.npos) refuse(characters_.line(), "a string has a NUL character");
    return text;
  }
  bool integer(const fmt::format_int& digits) {
    return tell(JsonKind::kInteger, {digits.data(), digits.size()});
  }
  bool open(JsonKind kind) {
    if (++depth_ > kMaxNesting)
      refuse(characters_.line(), "lists and objects are nested over {} deep, the limit",
             kMaxNesting);
    return tell(kind, "");
  }
  bool tell(JsonKind kind, std::string_view text) {
    characters_.token_ended();
    handler_.value(key_, kind, text, characters_.line());
    key_.clear();
    return true;
  }

  Characters& characters_;
  JsonHandler& handler_;
  std::string key_;
  int depth_ = 0;
};

}  // namespace

void parse_json(Input& input, JsonHandler& handler) {
  Characters characters(input);
  Events events(characters, handler);
  nlohmann::json::sax_parse(Characters::Iterator{&characters}, Characters::Iterator{}, &events);
}

std::string json_string(std::string_view text) {
  const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  if (std::all_of(text.begin(), text.end(), is_plain)) return fmt::format("\"{}\"", text);
  // In ASCII, which Python's `open` reads in any locale.
  return nlohmann::json(text).dump(-1, ' ', true, nlohmann::json::error_handler_t::replace);
}

}  // namespace cutset::io
