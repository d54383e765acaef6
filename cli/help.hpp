#pragma once

#include <string>
#include <vector>

#include "command.hpp"

namespace cutset::cli {

[[nodiscard]] std::string program_help(const std::vector<Command>& commands);
[[nodiscard]] std::string command_help(const Command& command);

/// "did you mean …?" if a known word is close to the typed one, or else where to find help.
[[nodiscard]] std::string suggestion(const std::string& typed,
                                     const std::vector<std::string>& known,
                                     const std::string& program);

}  // namespace cutset::cli
