#include "io/tables/like_rows.hpp"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include <algorithm>
#include <bit>
#include <cstring>
#include <functional>
#include <utility>

#include "base/simd.hpp"
#include "io/text/strings.hpp"

namespace cutset::io {
namespace {

using Bytes [[gnu::vector_size(16)]] = unsigned char;

// The top bit of each byte.
std::uint64_t top_bits(Bytes bytes) {
#ifdef __SSE2__
  return _mm_movemask_epi8(std::bit_cast<__m128i>(bytes));
#else
  const auto gather = [](std::uint64_t word) {
    return (word & 0x8080808080808080) * 0x0002040810204081 >> 56;
  };
  const auto [low, high] = std::bit_cast<std::array<std::uint64_t, 2>>(bytes);
  return gather(low) | gather(high) << 8;
#endif
}

// A bit for each of 64 bytes that is a mark. Those up to % hold the blanks, the quote and the signs
// of comments; a brace starts the attributes of networkx.
std::uint64_t mark_bits(const char* text, unsigned char delimiter) {
  std::uint64_t bits = 0;
  for (std::size_t at = 0; at < 64; at += sizeof(Bytes)) {
    Bytes bytes;
    std::memcpy(&bytes, text + at, sizeof bytes);
    bits |= top_bits(Bytes((bytes <= '%') | (bytes == delimiter) | (bytes == '{'))) << at;
  }
  return bits;
}

std::size_t list_marks(std::string_view text, char delimiter, std::uint16_t* __restrict after,
                       std::uint8_t* __restrict shapes) {
  constexpr int kMarksAStep = 6;
  std::size_t count = 0;
  for (std::size_t group = 0; group + 64 <= text.size(); group += 64) {
    std::uint64_t bits = mark_bits(&text[group], delimiter);
    std::size_t next = std::exchange(count, count + std::popcount(bits));
    // Steps of one size can be foreseen. The next group overwrites what goes past the last mark.
    do {
      for (int i = 0; i < kMarksAStep; ++i, bits &= bits - 1) {
        const std::size_t place = group + std::countr_zero(bits | std::uint64_t{1} << 63);
        shapes[next] = text[place];
        after[++next] = static_cast<std::uint16_t>(place + 1);
      }
    } while (next < count);
  }
  for (std::size_t i = 0; i < count; ++i)
    shapes[i] |= static_cast<std::uint16_t>(after[i + 1] - after[i]) > 1 ? 0x80 : 0;
  return count;
}

}  // namespace

void LikeRows::find_marks(const char* start) {
  window_ = start;
  first_mark_ = 0;
  const std::string_view text = std::string_view(start, end_).substr(0, kWindowBytes);
  marks_ = vectorized(context_,
                      [&] { return list_marks(text, delimiter_, after_.data(), shapes_.data()); });
}

std::size_t LikeRows::marks_before(const char* place) const {
  std::size_t count = first_mark_;
  while (count < marks_ && window_ + after_[count + 1] <= place) ++count;
  return count;
}

std::size_t LikeRows::follow(std::string_view model) {
  const char* const model_end = model.data() + model.size();
  if (model.size() > kWindowBytes / 2) return 0;
  if (window_ == nullptr || window_ + after_[marks_] < model_end) find_marks(model.data());
  if (window_ + after_[marks_] < model_end) return 0;
  first_mark_ = marks_before(model.data());
  stride_ = marks_before(model_end) - first_mark_;

  const std::uint8_t* const first = &shapes_[first_mark_];
  const std::size_t most = marks_ - first_mark_ - stride_;
  std::size_t same = 0;
  while (same + kGroupBytes <= most &&
         std::memcmp(first + same, first + same + stride_, kGroupBytes) == 0)
    same += kGroupBytes;
  while (same < most && first[same] == first[same + stride_]) ++same;
  return same / stride_;
}

std::size_t LikeRows::before(std::string_view line, std::size_t rows) const {
  for (std::size_t row = 0; row < rows && !line.empty(); ++row) {
    const std::string_view own(start_of(row), start_of(row + 1));
    if ((own[0] == line[0] || is_blank(own[0])) && trimmed(own) == line) return row;
  }
  return rows;
}

std::optional<LikeRows::Column> LikeRows::column(std::string_view cell) const {
  const std::less<> less;
  if (cell.empty() || less(cell.data(), window_) || !less(cell.data(), start_of(0))) return {};
  Column column{};
  column.text_ = window_;
  column.starts_ = &after_[marks_before(cell.data()) + stride_];
  column.ends_ = &after_[marks_before(cell.data() + cell.size()) + 1 + stride_];
  column.stride_ = stride_;
  return column;
}

}  // namespace cutset::io
