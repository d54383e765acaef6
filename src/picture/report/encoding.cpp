#include "picture/report/encoding.hpp"

#include <nettle/base64.h>
#include <png.h>
#include <zlib.h>

#include <new>

namespace cutset::picture {
namespace {

const Bytef* unsigned_bytes(std::string_view bytes) {
  return reinterpret_cast<const Bytef*>(bytes.data());
}

}  // namespace

std::string deflated(std::string_view bytes) {
  uLongf size = compressBound(bytes.size());
  std::string out(size, '\0');
  // With room for the bound, only memory can run out.
  if (compress2(reinterpret_cast<Bytef*>(out.data()), &size, unsigned_bytes(bytes), bytes.size(),
                Z_BEST_SPEED) != Z_OK)
    throw std::bad_alloc();
  out.resize(size);
  return out;
}

std::string base64(std::string_view bytes) {
  std::string out(BASE64_ENCODE_RAW_LENGTH(bytes.size()), '\0');
  base64_encode_raw(out.data(), bytes.size(), unsigned_bytes(bytes));
  return out;
}

std::string png(std::string_view pixels, std::uint32_t side, std::span<const Colour> palette) {
  png_image image{.version = PNG_IMAGE_VERSION,
                  .width = side,
                  .height = side,
                  .format = PNG_FORMAT_RGB_COLORMAP,
                  .colormap_entries = static_cast<std::uint32_t>(palette.size())};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string out(size, '\0');
  if (png_image_write_to_memory(&image, out.data(), &size, 0, pixels.data(), 0, palette.data()) ==
      0)
    throw std::bad_alloc();
  out.resize(size);
  return out;
}

}  // namespace cutset::picture
