#pragma once

// The quick way through a large table. Marks are the characters that a RowReader may heed:
// delimiters, blanks, quotes and so on. Rows that have the same marks in the same order, with text
// between the same ones, are split in the same way. So once a RowReader has split one row, the
// model, those like it need only their marks found, and that takes no branches.

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "base/context.hpp"

namespace cutset::io {

class LikeRows {
 public:
  /// One cell of each row.
  class Column {
   public:
    std::string_view operator[](std::size_t row) const {
      return {text_ + starts_[row * stride_], text_ + ends_[row * stride_] - 1};
    }

   private:
    friend LikeRows;
    const char* text_;
    const std::uint16_t* starts_;
    const std::uint16_t* ends_;
    std::size_t stride_;
  };

  /// For the text of a TextChunk.
  LikeRows(std::string_view text, char delimiter, const Context& context)
      : context_(context), end_(text.data() + text.size()), delimiter_(delimiter) {}

  /// Counts some of the rows that follow `model` and are like it. A model is one line, with its
  /// line feed, and comes after the one before.
  std::size_t follow(std::string_view model);
  /// How many of these `rows` come before one whose text is `line`, without the blanks around it.
  [[nodiscard]] std::size_t before(std::string_view line, std::size_t rows) const;
  /// Those rows' cells in the place of the model's `cell`, unless that was rewritten or is empty.
  [[nodiscard]] std::optional<Column> column(std::string_view cell) const;
  /// Where the row of this number starts, or the last one ends.
  [[nodiscard]] const char* start_of(std::size_t row) const {
    return window_ + after_[first_mark_ + (row + 1) * stride_];
  }

 private:
  static constexpr std::size_t kWindowBytes = 16 << 10;
  static constexpr std::size_t kGroupBytes = 64;  // That are looked at together.

  void find_marks(const char* start);
  /// The number of marks before `place`, which is in the model or at its end.
  [[nodiscard]] std::size_t marks_before(const char* place) const;

  const Context& context_;
  const char* end_;
  char delimiter_;

  const char* window_ = nullptr;
  std::size_t marks_ = 0;
  /// Where the text goes on after so many marks, from the start of the window.
  std::array<std::uint16_t, 1 + kWindowBytes + kGroupBytes> after_{};
  /// Each mark, with the top bit set if text stands before it.
  std::array<std::uint8_t, kWindowBytes + kGroupBytes> shapes_{};
  std::size_t first_mark_ = 0;  // Of the model.
  std::size_t stride_ = 0;
};

}  // namespace cutset::io
