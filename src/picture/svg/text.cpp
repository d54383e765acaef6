#include "picture/svg/text.hpp"

#include <algorithm>
#include <bit>

namespace cutset::picture {
namespace {

constexpr char32_t kReplacement = 0xfffd;

struct Character {
  char32_t code;
  std::string_view bytes;
};

// Takes one character off the front of the text, as it will be shown.
Character take_character(std::string_view& text) {
  constexpr char32_t kLeastOfLength[] = {0, 0, 0x80, 0x800, 0x10000};
  const auto lead = static_cast<unsigned char>(text[0]);
  const std::size_t expected = std::countl_one(lead);
  char32_t code = lead & (0x7f >> expected);
  std::size_t size = 1;
  for (; size < std::min(expected, text.size()) && (text[size] & 0xc0) == 0x80; ++size)
    code = code << 6 | (text[size] & 0x3f);
  const std::string_view bytes = text.substr(0, size);
  text.remove_prefix(size);

  const bool well_formed =
      expected == 0 || (size == expected && size >= 2 && size <= 4 && code >= kLeastOfLength[size]);
  const bool allowed = code < 0xd800 || (code >= 0xe000 && code <= kReplacement) ||
                       (code >= 0x10000 && code <= 0x10ffff);
  if (!well_formed || !allowed) return {kReplacement, "\uFFFD"};
  if (code < ' ' || (code >= 0x7f && code < 0xa0)) return {' ', " "};
  return {code, bytes};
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
  std::string out;
  while (!text.empty()) out += take_character(text).bytes;
  return out;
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
  while (!text.empty()) ems += character_width(take_character(text).code);
  return ems * font_size;
}

std::string shortened(std::string_view text, double font_size, double width) {
  if (text_width(text, font_size) <= width) return std::string(text);
  std::string out;
  for (double used = text_width("…", font_size); !text.empty();) {
    const Character next = take_character(text);
    used += character_width(next.code) * font_size;
    if (used > width) break;
    out += next.bytes;
  }
  return out + "…";
}

}  // namespace cutset::picture
