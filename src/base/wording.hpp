#pragma once

// How numbers appear in text for people.

#include <cstdint>
#include <string>
#include <string_view>

namespace cutset {

/// "1,059,331".
[[nodiscard]] std::string with_commas(std::uint64_t count);
/// "1 node", "1,200 nodes". The plural adds an s unless it is given.
[[nodiscard]] std::string counted(std::uint64_t count, std::string_view singular,
                                  std::string_view plural = {});
/// Six significant digits; whole numbers in full.
[[nodiscard]] std::string rounded(double value);

}  // namespace cutset
