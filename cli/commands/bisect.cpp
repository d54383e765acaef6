#include "cutset/bisect.hpp"

#include "commands/commands.hpp"

namespace cutset::cli {

Command bisect_command() {
  const auto options = std::make_shared<BisectOptions>();
  Command command("bisect", "Cut the graph in two along its Fiedler vector",
                  "cutset bisect friends.csv --min-share 0.2 -o sides.csv");
  command.option("--objective", options->objective, "The score to make small");
  command.option("--split", options->split, "Split at the best threshold, at 0, or into halves");
  command.option("--min-share", options->min_share, "The least share of the nodes on each side");
  command.flag("--no-refine", options->refine, "Keep the split of the vector as it is", false);
  add_effort(command, options->effort);
  add_seed(command, options->seed);
  command.writes_nodes = true;
  command.run = [options](Job& job) {
    job.answer(job.solve([&] { return bisect(job.graph(), *options, job.execution()); }));
  };
  return command;
}

}  // namespace cutset::cli
