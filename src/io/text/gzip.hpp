#pragma once

// One gzip stream (RFC 1952) out of pieces that threads compress on their own.

#include <cstdint>
#include <string>
#include <string_view>

#include "cutset/array.hpp"

namespace cutset::io {

struct GzipPiece {
  Array<char> bytes;
  std::uint32_t checksum = 0;  ///< Of the text.
  std::size_t text_size = 0;

  void compress(std::string_view text);
};

class GzipStream {
 public:
  /// It has no time of writing, so the same text gives the same bytes.
  static constexpr std::string_view kHeader{"\x1F\x8B\x08\0\0\0\0\0\0\x03", 10};

  /// Returns the bytes that come next.
  std::string_view add(const GzipPiece& piece);
  [[nodiscard]] std::string trailer() const;

 private:
  std::uint32_t checksum_ = 0;
  std::uint32_t text_size_ = 0;  // The format keeps it modulo 2³².
};

}  // namespace cutset::io
