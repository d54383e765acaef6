#include "cutset/partition.hpp"

#include "commands/commands.hpp"

namespace cutset::cli {

Command partition_command() {
  const auto options = std::make_shared<PartitionOptions>();
  Command command("partition", "Split the graph into exactly K parts",
                  "cutset partition mesh.graph -k 16 -o mesh.part");
  command.option("-k", options->k, "The number of parts").required = true;
  command.option("--objective", options->objective,
                 "What to make small; by default cut, or ncut with the spectral method");
  command.option("--imbalance", options->imbalance,
                 "How far a part may exceed an even share; by default 0.03 for cut, else no limit");
  command.option(
      "--shortfall", options->shortfall,
      "How far a part may fall short of one; by default the imbalance for cut; inf for no limit");
  command.option("--method", options->method, "Where the parts come from before they are refined");
  command.flag("--connected", options->connected, "Make every part connected");
  add_effort(command, options->effort);
  add_seed(command, options->seed);
  command.writes_nodes = true;
  command.run = [options](Job& job) {
    job.answer(job.solve([&] { return partition(job.graph(), *options, job.execution()); }));
  };
  return command;
}

}  // namespace cutset::cli
