#include "picture/svg/text.hpp"

#include <utf8.h>

#include <algorithm>

namespace cutset::picture {
namespace {

// The characters as they will be shown.
std::u32string characters(std::string_view text) {
  std::u32string codes = utf8::utf8to32(utf8::replace_invalid(text));
  for (char32_t& code : codes) {
    if (code < ' ' || (code >= 0x7f && code < 0xa0)) code = ' ';
    if (code == 0xfffe || code == 0xffff) code = U'\uFFFD';
  }
  return codes;
}

// In ems.
double character_width(char32_t code) {
  constexpr std::u32string_view kNarrow = U" !'(),-./:;I[]fijlrt|";
  constexpr std::u32string_view kWide = U"%@MWmw";
  if (kNarrow.find(code) != std::u32string_view::npos) return 0.34;
  if (kWide.find(code) != std::u32string_view::npos) return 0.98;
  if (code >= 'A' && code <= 'Z') return 0.76;
  if (code < 0x80) return 0.59;
  if (code >= 0x300 && code < 0x370) return 0;  // Combining accents.
  if (code < 0x900) return 0.78;                // European and Middle Eastern alphabets.
  return code < 0x1f000 ? 1.05 : 1.3;           // Asian scripts and symbols; emoji.
}

}  // namespace

std::string printable(std::string_view text) {
  const bool plain =
      std::all_of(text.begin(), text.end(), [](char byte) { return byte >= ' ' && byte <= '~'; });
  return plain ? std::string(text) : utf8::utf32to8(characters(text));
}

std::string escaped(std::string_view text) {
  std::string out;
  for (const char byte : printable(text)) {
    switch (byte) {
      case '&':
        out += "&amp;";
        break;
      case '<':
        out += "&lt;";
        break;
      case '>':
        out += "&gt;";
        break;
      case '"':
        out += "&quot;";
        break;
      default:
        out += byte;
    }
  }
  return out;
}

double text_width(std::string_view text, double font_size) {
  double ems = 0;
  for (const char32_t code : characters(text)) ems += character_width(code);
  return ems * font_size;
}

std::string shortened(std::string_view text, double font_size, double width) {
  if (text_width(text, font_size) <= width) return std::string(text);
  std::u32string kept;
  double used = text_width("…", font_size);
  for (const char32_t code : characters(text)) {
    used += character_width(code) * font_size;
    if (used > width) break;
    kept += code;
  }
  return utf8::utf32to8(kept) + "…";
}

}  // namespace cutset::picture
