#include "commands/commands.hpp"

namespace cutset::cli {

Command info_command() {
  Command command("info", "Say what a graph file holds", "cutset info friends.csv");
  command.run = [](Job& job) {
    job.print(summarize(job.graph(), job.solve([&] { return job.graph_info(); })));
  };
  return command;
}

}  // namespace cutset::cli
