#pragma once

#include <string_view>

#include "cutset/io.hpp"
#include "io/tables/columns.hpp"

namespace cutset::io {

/// Reads the numbers of a table, with a decimal point or comma, and with or without marks between
/// the thousands. Whether 1,234 is about one or about a thousand follows from the other numbers.
class TableNumbers {
 public:
  TableNumbers() = default;
  TableNumbers(char delimiter, Decimal decimal) : delimiter_(delimiter), decimal_(decimal) {}

  /// Learns from a cell of the sample.
  void observe(std::string_view cell);
  /// Whether a number that C can read means what it does in C.
  [[nodiscard]] bool reads_as_c() const {
    return decimal_ == Decimal::kPoint || (decimal_ == Decimal::kAuto && delimiter_ != ';');
  }
  /// Throws BadRecord for a cell that is empty, no number, or ambiguous.
  [[nodiscard]] double parse(std::string_view cell, std::uint64_t line) const;

 private:
  char delimiter_ = kSpaces;
  Decimal decimal_ = Decimal::kAuto;
};

}  // namespace cutset::io
