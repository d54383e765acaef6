#pragma once

#include <string>
#include <string_view>

namespace cutset::picture {

/// Valid UTF-8 on one line: control characters become spaces, and what XML forbids becomes U+FFFD.
[[nodiscard]] std::string printable(std::string_view text);

/// Printable, and safe as text or as an attribute's value in XML and HTML.
[[nodiscard]] std::string escaped(std::string_view text);

/// An estimate for Helvetica and its stand-ins that errs on the wide side.
[[nodiscard]] double text_width(std::string_view text, double font_size);

/// Cut off with an ellipsis if it is wider than `width`.
[[nodiscard]] std::string shortened(std::string_view text, double font_size, double width);

}  // namespace cutset::picture
