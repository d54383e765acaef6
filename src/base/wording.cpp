#include "base/wording.hpp"

#include <fmt/core.h>

#include <cmath>

namespace cutset {

std::string with_commas(std::uint64_t count) {
  if (count < 1000) return std::to_string(count);
  return fmt::format("{},{:03}", with_commas(count / 1000), count % 1000);
}

std::string counted(std::uint64_t count, std::string_view singular, std::string_view plural) {
  if (count != 1 && !plural.empty()) return fmt::format("{} {}", with_commas(count), plural);
  return fmt::format("{} {}{}", with_commas(count), singular, count == 1 ? "" : "s");
}

std::string rounded(double value) {
  if (value >= 0 && value < 1e12 && value == std::floor(value))
    return with_commas(static_cast<std::uint64_t>(value));
  return fmt::format("{:.6g}", value);
}

}  // namespace cutset
