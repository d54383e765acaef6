#include "io/tables/numbers.hpp"

#include <algorithm>

#include "graph/records.hpp"

namespace cutset::io {
namespace {

constexpr std::size_t kGroupDigits = 3;

bool is_group_at(std::string_view text, std::size_t place) {
  return std::min(text.find_first_not_of("0123456789", place), text.size()) == place + kGroupDigits;
}

// The decimal mark that the cell itself shows, if it does.
Decimal evidence(std::string_view cell) {
  const std::size_t first = cell.find_first_of(".,");
  if (first == cell.npos) return Decimal::kAuto;
  const std::size_t last = cell.find_last_of(".,");
  const bool comma = cell[last] == ',';
  if (first != last)
    return comma == (cell[first] != cell[last]) ? Decimal::kComma : Decimal::kPoint;
  const std::string_view before = cell.substr(0, first).substr(cell[0] == '-' || cell[0] == '+');
  const bool may_group = !before.empty() && before.size() <= kGroupDigits && before[0] != '0' &&
                         cell.size() == last + 1 + kGroupDigits && is_group_at(cell, last + 1);
  return may_group ? Decimal::kAuto : comma ? Decimal::kComma : Decimal::kPoint;
}

// The length of the mark between thousands that `text` starts with, or 0.
std::size_t group_mark(std::string_view text, char decimal) {
  for (const std::string_view mark :
       {decimal == '.' ? "," : ".", " ", "'", "\u00A0", "\u202F", "\u2019"})
    if (text.starts_with(mark) && is_group_at(text, mark.size())) return mark.size();
  return 0;
}

std::optional<double> with_mark(std::string_view cell, char decimal) {
  std::string plain;
  std::size_t digits = 0;
  for (bool whole_part = true; !cell.empty(); cell.remove_prefix(1)) {
    if (whole_part && !is_digit(cell[0]) && digits > 0 && digits <= kGroupDigits && plain != "0") {
      cell.remove_prefix(group_mark(cell, decimal));
      digits = 0;
    }
    if (cell[0] == '.' && decimal != '.') return {};
    digits += is_digit(cell[0]);
    whole_part &= cell[0] != decimal;
    plain += cell[0] == decimal ? '.' : cell[0];
  }
  return to_number(plain);
}

}  // namespace

void TableNumbers::observe(std::string_view cell) {
  if (decimal_ == Decimal::kAuto && evidence(cell) != Decimal::kAuto && looks_numeric(cell))
    decimal_ = evidence(cell);
}

double TableNumbers::parse(std::string_view cell, std::uint64_t line) const {
  if (reads_as_c() || cell.find('.') == cell.npos)
    if (const std::optional<double> number = to_number(cell)) return *number;
  cell = trimmed(cell);
  if (cell.empty()) refuse(line, "the weight is empty; fill it in, or use {}", flag("unweighted"));

  Decimal decimal = decimal_ == Decimal::kAuto ? evidence(cell) : decimal_;
  if (decimal == Decimal::kAuto && looks_numeric(cell) &&
      cell.find(delimiter_ == ';' ? '.' : ',') != cell.npos)
    refuse(line,
           "the weight {} may have three decimals or be in the thousands; say which mark is "
           "the decimal one with {} or {}",
           shown(cell), Option{"decimal", "point"}, Option{"decimal", "comma"});
  if (decimal == Decimal::kAuto) decimal = delimiter_ == ';' ? Decimal::kComma : Decimal::kPoint;
  const std::optional<double> number = with_mark(cell, decimal == Decimal::kComma ? ',' : '.');
  if (!number)
    refuse(line, "the weight {} is not a number{}", shown(cell),
           looks_numeric(cell) ? fmt::format(" with a decimal {}", name_of(decimal)) : "");
  return *number;
}

}  // namespace cutset::io
