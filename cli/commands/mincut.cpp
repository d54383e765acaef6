#include "cutset/mincut.hpp"

#include "commands/commands.hpp"

namespace cutset::cli {

Command mincut_command() {
  const auto options = std::make_shared<MincutOptions>();
  Command command("mincut", "Find the lightest set of edges that splits the graph in two",
                  "cutset mincut network.csv -o sides.csv");
  command.option("--method", options->method, "exact is certain and the fastest");
  command.option("--trials", options->trials, "How many trials a random method runs");
  Option& failure = command.option(
      "--failure", options->failure,
      "Run trials until a lighter cut is this unlikely (default: 1e-6, or 1/nodes if less)");
  failure.value_name = "P";
  failure.excludes = {"--trials"};
  add_seed(command, options->seed);
  command.writes_nodes = true;
  command.run = [options](Job& job) {
    job.answer(job.solve([&] { return mincut(job.graph(), *options, job.execution()); }));
  };
  return command;
}

}  // namespace cutset::cli
