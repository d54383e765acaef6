#pragma once

// The libraries of gzip, bzip2, xz and zstd behind one interface.

#include <memory>
#include <span>
#include <string_view>

namespace cutset::io {

/// Compresses or decompresses one stream. A file may hold several, its members.
class Codec {
 public:
  enum class State { kGoing, kEnded, kDamaged, kWindowTooLarge };

  Codec() = default;
  Codec(const Codec&) = delete;
  Codec& operator=(const Codec&) = delete;
  virtual ~Codec() = default;

  /// Takes from the start of `in`, fills the start of `out`, and shortens both by as much. Each is
  /// under 4 GiB. With `finish`, a compressor ends its stream. Throws std::bad_alloc.
  virtual State step(std::string_view& in, std::span<char>& out, bool finish) = 0;
};

struct Compression {
  std::string_view extension;
  bool (*starts)(std::string_view bytes);
  std::unique_ptr<Codec> (*decompressor)();
  std::unique_ptr<Codec> (*compressor)();  ///< Null for gzip, which is written in pieces.
  bool padded;                             ///< Zeros may follow a member.
};

/// Enough of a file's start to tell its compression.
constexpr std::size_t kMagicBytes = 10;

/// Both are null where there is none.
[[nodiscard]] const Compression* compression_of_bytes(std::string_view start);
[[nodiscard]] const Compression* compression_of_path(std::string_view path);

}  // namespace cutset::io
