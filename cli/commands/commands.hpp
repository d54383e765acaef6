#pragma once

#include <memory>
#include <vector>

#include "command.hpp"
#include "job.hpp"

namespace cutset::cli {

Command bisect_command();
Command communities_command();
Command convert_command();
Command info_command();
Command mincut_command();
Command partition_command();
Command score_command();
Command spectrum_command();

/// In the order of --help.
inline std::vector<Command> all_commands() {
  return {
      info_command(),   score_command(),       spectrum_command(),  bisect_command(),
      mincut_command(), communities_command(), partition_command(), convert_command(),
  };
}

}  // namespace cutset::cli
