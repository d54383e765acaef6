#pragma once

// Binary data, compressed and spelt so that it can stand inside a page.

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace cutset::picture {

using Colour = std::array<std::uint8_t, 3>;

/// The zlib format (RFC 1950), which browsers call "deflate".
[[nodiscard]] std::string deflated(std::string_view bytes);

[[nodiscard]] std::string base64(std::string_view bytes);

/// A square PNG image; `pixels` are indices into the palette, row by row.
[[nodiscard]] std::string png(std::string_view pixels, std::uint32_t side,
                              std::span<const Colour> palette);

}  // namespace cutset::picture
