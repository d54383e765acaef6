#pragma once

#include <memory>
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
  /// The share of the file that has been read, or 0 for a pipe.
  [[nodiscard]] double progress() const;

 private:
  class Decompressor;
  class Decoder;
  std::unique_ptr<Decompressor> decompressor_;
  std::unique_ptr<Decoder> decoder_;
};

}  // namespace cutset::io
