#include "io/text/gzip.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include <memory>

namespace cutset::io {

// A flush ends the piece on a whole byte, and does not mark it as the last.
void GzipPiece::compress(std::string_view text) {
  constexpr int kMemoryLevel = 8;                // The default of zlib.
  constexpr std::size_t kStepBytes = 128 << 10;  // Each asks for room as if it would not shrink.
  constexpr std::size_t kFlushBytes = 16;
  checksum = crc32_z(0, reinterpret_cast<const Bytef*>(text.data()), text.size());
  text_size = text.size();
  z_stream stream{};
  if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, -MAX_WBITS, kMemoryLevel,
                   Z_DEFAULT_STRATEGY) != Z_OK)
    throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_stream*)> owner(&stream, deflateEnd);
  for (bytes.clear(); !text.empty();) {
    const std::string_view step = text.substr(0, kStepBytes);
    text.remove_prefix(step.size());
    stream.next_in = reinterpret_cast<const Bytef*>(step.data());
    stream.avail_in = step.size();
    stream.avail_out = deflateBound(&stream, step.size()) + kFlushBytes;
    bytes.resize(stream.total_out + stream.avail_out);
    stream.next_out = reinterpret_cast<Bytef*>(bytes.data()) + stream.total_out;
    deflate(&stream, Z_SYNC_FLUSH);
    bytes.resize(stream.total_out);
  }
}

std::string_view GzipStream::add(const GzipPiece& piece) {
  checksum_ = crc32_combine(checksum_, piece.checksum, static_cast<z_off_t>(piece.text_size));
  text_size_ += piece.text_size;
  return {piece.bytes.data(), piece.bytes.size()};
}

std::string GzipStream::trailer() const {
  std::string bytes{'\x03', '\0'};  // An empty block that is marked as the last.
  for (const std::uint32_t number : {checksum_, text_size_})
    for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(number >> shift);
  return bytes;
}

}  // namespace cutset::io
