#include "cutset/communities.hpp"

#include "commands/commands.hpp"

namespace cutset::cli {

Command communities_command() {
  struct Arguments {
    std::string initial;
    CommunityOptions options;
  };
  const auto given = std::make_shared<Arguments>();
  CommunityOptions& options = given->options;
  Command command("communities", "Find the natural groups, by maximising modularity",
                  "cutset communities friends.csv -o groups.csv");
  command.option("--resolution", options.resolution, "Higher gives more and smaller communities");
  command.option("-k", options.k, "Find exactly this many communities").excludes = {"--resolution"};
  command
      .flag("--scan", options.scan, "Try resolutions from 0.1 to 10, and answer with a stable one")
      .excludes = {"--resolution", "-k"};
  command.option("--max-size", options.max_size, "Split communities with more nodes again");
  command.flag("--significance", options.significance,
               "Say whether the structure beats random graphs of the same degrees");
  command
      .option("--initial", given->initial, "Continue from an earlier answer, keeping its numbers")
      .value_name = "PARTITION";
  add_effort(command, options.effort);
  add_seed(command, options.seed);
  command.writes_nodes = true;
  command.run = [given](Job& job) {
    const Labelling initial =
        given->initial.empty() ? Labelling{} : job.read_labels(given->initial);
    given->options.initial = initial.labels;
    job.answer(
        job.solve([&] { return communities(job.graph(), given->options, job.execution()); }));
  };
  return command;
}

}  // namespace cutset::cli
