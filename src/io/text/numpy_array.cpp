#include "io/text/numpy_array.hpp"

#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>
#include <array>
#include <complex>

#include "base/wording.hpp"
#include "graph/records.hpp"
#include "io/text/strings.hpp"

namespace cutset::io {
namespace {

constexpr std::size_t kBlockBytes = 256 << 10;
constexpr std::size_t kMostBytes = 1 << 20;  // Of the header, and of one text.

[[noreturn]] void refuse_header() { refuse(0, "the array's header is damaged or cut short"); }

// What follows 'key': in the dictionary.
std::string_view value_of(std::string_view header, std::string_view key) {
  const std::size_t colon = header.find(':', header.find(key));
  if (colon == header.npos) refuse_header();
  return trimmed(header.substr(colon + 1));
}

ItemType parse_type(std::string_view value) {
  if (value.starts_with('['))
    refuse(0, "the array has named fields; save it as a table, or its columns with column_stack");
  if (value.size() < 4) refuse_header();
  const std::string_view code = value.substr(1, value.find(value[0], 1) - 1);
  if (code.size() < 2) refuse_header();
  if (code[1] == 'O')
    refuse(0,
           "the array holds pickled Python objects, which cutset never loads; save numbers with "
           "numpy.save, and a sparse matrix with scipy.sparse.save_npz");
  const std::int64_t width = plain_integer(code.substr(2)).value_or(0);
  ItemType type{code[1], static_cast<std::size_t>(width), code[0] == '>'};
  const bool known =
      type.is_text() ? width > 0 && type.bytes <= kMostBytes
                     : is_one_of(code.substr(1), "b1 i1 i2 i4 i8 u1 u2 u4 u8 f2 f4 f8 c8 c16") ||
                           (type.kind == 'f' && type.bytes == sizeof(long double)) ||
                           (type.kind == 'c' && type.bytes == 2 * sizeof(long double));
  if (!known) refuse(0, "the array's type, {}, is neither a number nor text", shown(code));
  if (type.kind == 'U') type.bytes *= sizeof(char32_t);
  return type;
}

std::vector<std::uint64_t> parse_shape(std::string_view value) {
  if (!value.starts_with('(') || value.find(')') == value.npos) refuse_header();
  std::string lengths(value.substr(1, value.find(')') - 1));
  // Python 2 put an L after a long integer.
  std::replace_if(lengths.begin(), lengths.end(), [](char c) { return c == ',' || c == 'L'; }, ' ');
  std::vector<std::uint64_t> shape;
  for (const std::string_view word : split_words(lengths)) {
    const std::int64_t length = plain_integer(word).value_or(-1);
    if (length < 0) refuse_header();
    shape.push_back(length);
  }
  return shape;
}

// IEEE 754's binary16, whose type C++ leaves optional.
double from_half(std::uint16_t bits) {
  const int exponent = bits >> 10 & 31;
  const int fraction = bits & 1023;
  const double special = fraction == 0 ? HUGE_VAL : std::numeric_limits<double>::quiet_NaN();
  const double size = exponent == 31  ? special
                      : exponent == 0 ? std::ldexp(fraction, -24)
                                      : std::ldexp(fraction + 1024, exponent - 25);
  return bits >> 15 == 0 ? size : -size;
}

template <class Stored, class Value, class Change = std::identity>
void convert(std::span<const char> bytes, Array<Value>& values, const Change& change = {}) {
  values.resize(bytes.size() / sizeof(Stored));
  for (std::size_t i = 0; i < values.size(); ++i) {
    Stored item;
    std::memcpy(&item, bytes.data() + i * sizeof item, sizeof item);
    // NOLINTNEXTLINE(bugprone-signed-char-misuse): an int8 is a number, with its sign.
    values[i] = static_cast<Value>(change(item));
  }
}

// As whichever of the types has the items' size.
template <class... Stored, class Value, class Change = std::identity>
void convert_sized(std::size_t size, std::span<const char> bytes, Array<Value>& values,
                   const Change& change = {}) {
  ((sizeof(Stored) == size ? convert<Stored>(bytes, values, change) : void()), ...);
}

template <class Value>
void convert_integers(const ItemType& type, std::span<const char> bytes, Array<Value>& values) {
  using std::int8_t, std::int16_t, std::int32_t, std::int64_t;
  using std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t;
  type.kind == 'i'
      ? convert_sized<int8_t, int16_t, int32_t, int64_t>(type.bytes, bytes, values)
      : convert_sized<uint8_t, uint16_t, uint32_t, uint64_t>(type.bytes, bytes, values);
}

}  // namespace

NumpyArray::NumpyArray(ReadBytes read) : read_(std::move(read)) {
  read_header();
  next();
}

void NumpyArray::read_header() {
  const auto take = [&](std::size_t size) {
    std::string bytes(size, '\0');
    if (read_(bytes) < size) refuse_header();
    return bytes;
  };
  std::string signature(kNumpySignature.size(), '\0');
  read_(signature);
  if (signature != kNumpySignature) refuse(0, "this does not start as numpy.save's files do");
  const int version = static_cast<unsigned char>(take(2)[0]);
  if (version < 1 || version > 3)
    refuse(0, "this is version {} of NumPy's format; cutset knows 1 to 3", version);
  const std::size_t length = version == 1 ? load_word<std::uint16_t>(take(2).data())
                                          : load_word<std::uint32_t>(take(4).data());
  if (length > kMostBytes) refuse_header();
  const std::string header = take(length);

  type_ = parse_type(value_of(header, "descr"));
  shape_ = parse_shape(value_of(header, "shape"));
  const std::string_view order = value_of(header, "fortran_order");
  by_columns_ = order.starts_with("True");
  if (!by_columns_ && !order.starts_with("False")) refuse_header();
  for (const std::uint64_t extent : shape_) {
    if (extent > 0 && size_ > INT64_MAX / extent) refuse_header();
    size_ *= extent;
  }
}

std::string NumpyArray::shown_shape() const {
  return fmt::format("({}{})", fmt::join(shape_, ", "), shape_.size() == 1 ? "," : "");
}

std::uint64_t NumpyArray::stride(std::size_t axis) const {
  std::uint64_t items = 1;
  for (std::size_t other = 0; other < shape_.size(); ++other)
    if (by_columns_ ? other < axis : other > axis) items *= shape_[other];
  return items;
}

void NumpyArray::next() {
  const std::size_t wanted = std::min<std::uint64_t>(size_ - taken_, kBlockBytes / type_.bytes + 1);
  block_.resize(wanted * type_.bytes);
  if (const std::size_t found = wanted > 0 ? read_(block_) : 0; found < block_.size())
    refuse(0, "the array ends after {} of the {} that its header declares",
           with_commas(taken_ + found / type_.bytes), counted(size_, "item"));
  taken_ += wanted;
  if (std::array<char, 1> more{}; taken_ == size_ && read_(more) > 0)
    refuse(0, "more follows the array of shape {}; cutset reads one at a time", shown_shape());

  if (!type_.big_endian || type_.kind == 'S') return;
  const std::size_t word =
      type_.kind == 'U' ? sizeof(char32_t) : type_.bytes / (type_.kind == 'c' ? 2 : 1);
  for (std::size_t at = 0; at < block_.size(); at += word)
    std::reverse(block_.data() + at, block_.data() + at + word);
}

std::span<const double> NumpyArray::reals() {
  using std::complex;
  if (type_.is_text()) refuse(0, "the array holds text where numbers should be");
  if (type_.kind == 'c') {
    convert_sized<complex<float>, complex<double>, complex<long double>>(
        type_.bytes, block_, reals_, [](auto item) { return std::abs(item); });
  } else if (type_.kind != 'f') {
    convert_integers(type_, block_, reals_);
  } else if (type_.bytes == sizeof(std::uint16_t)) {
    convert<std::uint16_t>(block_, reals_, from_half);
  } else {
    convert_sized<float, double, long double>(type_.bytes, block_, reals_);
  }
  return reals_;
}

std::span<const std::int64_t> NumpyArray::integers() {
  if (!type_.is_integer()) refuse(0, "the array should hold integers");
  convert_integers(type_, block_, integers_);
  return integers_;
}

std::string NumpyArray::text(std::size_t item) const {
  const std::string_view bytes(block_.data() + item * type_.bytes, type_.bytes);
  const std::size_t used = bytes.find_last_not_of('\0') + 1;
  std::string text(type_.kind == 'S' ? bytes.substr(0, used) : "");
  try {
    for (std::size_t at = 0; type_.kind == 'U' && at < used; at += sizeof(char32_t))
      utf8::append(static_cast<char32_t>(load_word<std::uint32_t>(bytes.data() + at)),
                   std::back_inserter(text));
  } catch (const utf8::exception&) {
    refuse(0, "the array's text is not Unicode");
  }
  if (!utf8::is_valid(text.begin(), text.end()) || text.find('\0') != text.npos)
    refuse(0, "the array's text is not UTF-8, or has a NUL character");
  return text;
}

}  // namespace cutset::io
