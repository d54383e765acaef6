#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>

namespace cutset::io {

/// The bytes of a file or of standard input: decompressed, and in UTF-8 if an encoding is named.
class ByteSource {
 public:
  ByteSource(const std::string& path, const std::string& encoding);
  ~ByteSource();

  /// Fills `buffer` unless the input ends first, and returns the number of bytes.
  std::size_t read(std::span<char> buffer);
  /// Whether they are the bytes of a file as they are, so that `read_ahead` works.
  [[nodiscard]] bool is_plain_file() const { return plain_; }
  /// Like `read`, but passes over `skipped` bytes and moves nothing. Any thread may call it.
  std::size_t read_ahead(std::uint64_t skipped, std::span<char> buffer) const;
  /// The share of the file that lies before the same place, or 0 for a pipe.
  [[nodiscard]] double progress(std::uint64_t skipped) const;
  /// About how many bytes are still to come, unless this is a pipe.
  [[nodiscard]] std::optional<std::uint64_t> guess_rest() const;

 private:
  class Decompressor;
  class Decoder;
  std::unique_ptr<Decompressor> decompressor_;
  std::unique_ptr<Decoder> decoder_;
  bool plain_;
  std::uint64_t position_ = 0;
};

}  // namespace cutset::io
