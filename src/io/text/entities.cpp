#include "io/text/entities.hpp"

#include <utf8.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <iterator>

#include "io/text/strings.hpp"

namespace cutset::io {
namespace {

// HTML 4's names and XML's apos. A number is the code of the next name, and the rest count on.
constexpr std::string_view kNames =
    "34 quot 38 amp apos 60 lt 62 gt 160 nbsp iexcl cent pound curren yen brvbar sect uml copy "
    "ordf laquo not shy reg macr deg plusmn sup2 sup3 acute micro para middot cedil sup1 ordm "
    "raquo frac14 frac12 frac34 iquest Agrave Aacute Acirc Atilde Auml Aring AElig Ccedil Egrave "
    "Eacute Ecirc Euml Igrave Iacute Icirc Iuml ETH Ntilde Ograve Oacute Ocirc Otilde Ouml times "
    "Oslash Ugrave Uacute Ucirc Uuml Yacute THORN szlig agrave aacute acirc atilde auml aring "
    "aelig ccedil egrave eacute ecirc euml igrave iacute icirc iuml eth ntilde ograve oacute "
    "ocirc otilde ouml divide oslash ugrave uacute ucirc uuml yacute thorn yuml 338 OElig oelig "
    "352 Scaron scaron 376 Yuml 402 fnof 710 circ 732 tilde 913 Alpha Beta Gamma Delta Epsilon "
    "Zeta Eta Theta Iota Kappa Lambda Mu Nu Xi Omicron Pi Rho 931 Sigma Tau Upsilon Phi Chi Psi "
    "Omega 945 alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron "
    "pi rho sigmaf sigma tau upsilon phi chi psi omega 977 thetasym upsih 982 piv 8194 ensp emsp "
    "8201 thinsp 8204 zwnj zwj lrm rlm 8211 ndash mdash 8216 lsquo rsquo sbquo 8220 ldquo rdquo "
    "bdquo 8224 dagger Dagger bull 8230 hellip 8240 permil 8242 prime Prime 8249 lsaquo rsaquo "
    "8254 oline 8260 frasl 8364 euro 8465 image 8472 weierp 8476 real 8482 trade 8501 alefsym "
    "8592 larr uarr rarr darr harr 8629 crarr 8656 lArr uArr rArr dArr hArr 8704 forall 8706 part "
    "exist 8709 empty 8711 nabla isin notin 8715 ni 8719 prod 8721 sum minus 8727 lowast 8730 "
    "radic 8733 prop infin 8736 ang 8743 and or cap cup int 8756 there4 8764 sim 8773 cong 8776 "
    "asymp 8800 ne equiv 8804 le ge 8834 sub sup nsub 8838 sube supe 8853 oplus 8855 otimes 8869 "
    "perp 8901 sdot 8968 lceil rceil lfloor rfloor 9001 lang rang 9674 loz 9824 spades 9827 clubs "
    "9829 hearts diams ";

struct Entity {
  std::string_view name;
  char32_t code;
};

constexpr auto kEntities = [] {
  std::array<Entity, 253> entities{};
  std::size_t count = 0;
  char32_t code = 0;
  for (std::string_view rest = kNames; !rest.empty();) {
    const std::string_view word = rest.substr(0, rest.find(' '));
    rest.remove_prefix(word.size() + 1);
    if (is_digit(word[0])) {
      code = 0;
      for (const char digit : word) code = 10 * code + (digit - '0');
    } else {
      entities[count++] = {word, code++};
    }
  }
  std::ranges::sort(entities, {}, &Entity::name);
  return entities;
}();

bool is_character(char32_t code) {
  return code > 0 && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
}

// What the text between & and ; stands for, or 0.
char32_t entity(std::string_view name) {
  if (!name.starts_with('#')) {
    const auto* const found = std::ranges::lower_bound(kEntities, name, {}, &Entity::name);
    return found != kEntities.end() && found->name == name ? found->code : 0;
  }
  const bool hexadecimal = name.starts_with("#x");
  name.remove_prefix(hexadecimal ? 2 : 1);
  std::uint32_t code = 0;
  const char* const end = name.data() + name.size();
  const bool whole = std::from_chars(name.data(), end, code, hexadecimal ? 16 : 10).ptr == end;
  return whole && is_character(code) ? code : 0;
}

}  // namespace

std::string without_entities(std::string_view text) {
  constexpr std::size_t kLongestEntity = 10;
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::size_t length =
        text[at] == '&' ? text.substr(at + 1, kLongestEntity).find(';') : std::string_view::npos;
    const char32_t code =
        length == std::string_view::npos ? 0 : entity(text.substr(at + 1, length));
    if (code == 0) {
      plain += text[at];
    } else {
      utf8::append(code, std::back_inserter(plain));
      at += length + 1;
    }
  }
  return plain;
}

}  // namespace cutset::io
