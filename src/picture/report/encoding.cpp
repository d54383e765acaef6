#include "picture/report/encoding.hpp"

#include <zlib.h>

#include <new>

namespace cutset::picture {
namespace {

const Bytef* zlib_bytes(std::string_view bytes) {
  return reinterpret_cast<const Bytef*>(bytes.data());
}

std::string big_endian(std::uint32_t value) {
  return {static_cast<char>(value >> 24), static_cast<char>(value >> 16),
          static_cast<char>(value >> 8), static_cast<char>(value)};
}

std::string png_chunk(std::string_view type, const std::string& data) {
  const std::string body = std::string(type) + data;
  return big_endian(data.size()) + body + big_endian(crc32(0, zlib_bytes(body), body.size()));
}

}  // namespace

std::string deflated(std::string_view bytes) {
  uLongf size = compressBound(bytes.size());
  std::string out(size, '\0');
  // With room for the bound, only memory can run out.
  if (compress2(reinterpret_cast<Bytef*>(out.data()), &size, zlib_bytes(bytes), bytes.size(),
                Z_BEST_SPEED) != Z_OK)
    throw std::bad_alloc();
  out.resize(size);
  return out;
}

std::string base64(std::string_view bytes) {
  constexpr std::string_view kDigits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string out;
  for (std::size_t first = 0; first < bytes.size(); first += 3) {
    const std::string_view group = bytes.substr(first, 3);
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < group.size(); ++i) bits |= zlib_bytes(group)[i] << (16 - 8 * i);
    for (std::size_t i = 0; i < 4; ++i)
      out += i <= group.size() ? kDigits[bits >> (18 - 6 * i) & 63] : '=';
  }
  return out;
}

std::string png(std::string_view pixels, std::size_t side, std::span<const Colour> palette) {
  // 8 bits a pixel, with a palette; the only compression and filter methods; no interlacing.
  const std::string format{8, 3, 0, 0, 0};
  constexpr char kUnfiltered = 0;
  std::string colours;
  for (const Colour& colour : palette) colours.append(colour.begin(), colour.end());
  std::string rows;
  for (std::size_t row = 0; row < side; ++row)
    (rows += kUnfiltered) += pixels.substr(row * side, side);
  return "\x89PNG\r\n\x1a\n" + png_chunk("IHDR", big_endian(side) + big_endian(side) + format) +
         png_chunk("PLTE", colours) + png_chunk("IDAT", deflated(rows)) + png_chunk("IEND", "");
}

}  // namespace cutset::picture
