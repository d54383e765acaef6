#pragma once

#include <stdexcept>
#include <vector>

#include "command.hpp"

namespace cutset::cli {

class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Sets the options of the command that the arguments name, and returns it. Returns null after
/// printing the help or the version. Throws UsageError.
const Command* parse_arguments(const std::vector<Command>& commands, int count, char** arguments);

/// The arguments as a shell takes them, without the options that cannot change the answer.
[[nodiscard]] std::string command_line(int count, char** arguments);

}  // namespace cutset::cli
