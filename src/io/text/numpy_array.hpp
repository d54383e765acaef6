#pragma once

// NumPy's .npy: a signature, a Python dictionary with the type, order and shape, and the items.

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cutset/array.hpp"

namespace cutset::io {

constexpr std::string_view kNumpySignature = "\x93NUMPY";

/// Fills the buffer unless the bytes end first, and returns their number.
using ReadBytes = std::function<std::size_t(std::span<char>)>;

struct ItemType {
  char kind = 'f';  ///< As NumPy calls it: b, i, u, f, c for numbers, and S or U for text.
  std::size_t bytes = 0;
  bool big_endian = false;

  [[nodiscard]] bool is_integer() const { return kind == 'i' || kind == 'u'; }
  [[nodiscard]] bool is_text() const { return kind == 'S' || kind == 'U'; }
};

/// An array of numbers or text that is read once, a block at a time and in the file's order:
///
///   for (NumpyArray array(read); array.items() > 0; array.next()) use(array.reals());
///
/// Throws BadRecord for any other array, and for more or fewer bytes than the header declares.
class NumpyArray {
 public:
  explicit NumpyArray(ReadBytes read);

  [[nodiscard]] const ItemType& type() const { return type_; }
  [[nodiscard]] const std::vector<std::uint64_t>& shape() const { return shape_; }
  /// As Python shows it.
  [[nodiscard]] std::string shown_shape() const;
  /// Fortran's order, in which the first index changes fastest.
  [[nodiscard]] bool by_columns() const { return by_columns_; }
  /// How many items apart two neighbours along `axis` lie.
  [[nodiscard]] std::uint64_t stride(std::size_t axis) const;
  [[nodiscard]] std::uint64_t size() const { return size_; }

  /// In this block. The first has all of an array of numbers that has under a thousand.
  [[nodiscard]] std::size_t items() const { return block_.size() / type_.bytes; }
  void next();

  /// The block's numbers, of complex ones the modulus. Valid until the next call.
  [[nodiscard]] std::span<const double> reals();
  /// Those of an array of integers. An unsigned one of 2⁶³ or more turns negative.
  [[nodiscard]] std::span<const std::int64_t> integers();
  /// An item of an array of text, in UTF-8.
  [[nodiscard]] std::string text(std::size_t item) const;

 private:
  void read_header();

  ReadBytes read_;
  ItemType type_;
  std::vector<std::uint64_t> shape_;
  bool by_columns_ = false;
  std::uint64_t size_ = 1;
  std::uint64_t taken_ = 0;
  Array<char> block_;  // Little-endian.
  Array<double> reals_;
  Array<std::int64_t> integers_;
};

}  // namespace cutset::io
