#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "io/text/input.hpp"

namespace cutset::io {

enum class JsonKind { kNull, kBoolean, kInteger, kReal, kString, kList, kObject };

/// Is told each value of a document in turn, with its key, which is empty in a list.
class JsonHandler {
 public:
  virtual ~JsonHandler() = default;
  /// `text` is that of a string, or else as JSON writes the value. It is empty for a list or an
  /// object, whose own values follow until `close`.
  virtual void value(std::string_view key, JsonKind kind, std::string_view text,
                     std::uint64_t line) = 0;
  virtual void close() = 0;
};

/// Streams one document. Python's NaN and Infinity, which JSON lacks, count as null.
void parse_json(Input& input, JsonHandler& handler);

/// `text` as a string of JSON, with its quotes.
[[nodiscard]] std::string json_string(std::string_view text);

}  // namespace cutset::io
