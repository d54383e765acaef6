#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "io/text/input.hpp"

namespace cutset::io {

/// The tokens of the DOT language, one at a time. Comments are dropped.
class DotTokens {
 public:
  /// A sign of one character is its own kind, as in `Kind{'['}`.
  enum class Kind : char {
    kEnd,
    kId,  ///< A word, a numeral, or quoted and HTML strings joined by +.
    kArc,
    kLine,
    kStrict,
    kGraph,
    kDigraph,
    kSubgraph,
    kNode,
    kEdge,
  };

  /// Reads the first token.
  explicit DotTokens(Input& input);

  [[nodiscard]] Kind kind() const { return kind_; }
  /// The file's own bytes, in whatever charset. Valid until the next token is read.
  [[nodiscard]] std::string_view text() const { return text_; }
  [[nodiscard]] std::uint64_t line() const { return token_line_; }

  void advance();

 private:
  bool refill();
  bool skip_to_token();
  void skip_block_comment();
  void require_more(std::string_view unclosed);
  void read_word();
  void read_numeral();
  void end_unquoted(const char* start);
  void read_strings();
  void append_quoted();
  void append_html();
  void check_length() const;

  Input& input_;
  bool crlf_;
  TextChunk chunk_;
  const char* at_ = nullptr;
  const char* end_ = nullptr;
  std::uint64_t line_ = 1;

  Kind kind_ = Kind::kEnd;
  std::string_view text_;
  std::uint64_t token_line_ = 1;
  std::string string_;
};

}  // namespace cutset::io
