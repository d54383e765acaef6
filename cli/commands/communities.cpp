#include "cutset/communities.hpp"

#include "commands/commands.hpp"

namespace cutset::cli {
namespace {

Labelling read_initial(Job& job, const std::string& path) {
  if (path.empty()) return {};
  Labelling earlier = job.read_labels(path, "", read_partial_partition);
  if (earlier.missing > 0 || earlier.unknown > 0)
    job.add_note(fmt::format("Nodes that {} lacks: {}. Its rows for nodes that are gone: {}.", path,
                             earlier.missing, earlier.unknown));
  return earlier;
}

// One column for each level of splitting, with -1 past the end of a node's chain.
void add_chains(Job& job, const Communities& result) {
  std::size_t levels = 0;
  for (const std::vector<PartId>& chain : result.chains) levels = std::max(levels, chain.size());
  for (std::size_t level = 0; level < levels; ++level) {
    Column column{fmt::format("level{}", level + 1), result.labels};
    for (PartId& value : column.values) {
      const std::vector<PartId>& chain = result.chains[result.place(value)];
      value = level < chain.size() ? chain[level] : -1;
    }
    job.add_column(std::move(column));
  }
}

}  // namespace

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
    const Labelling initial = read_initial(job, given->initial);
    given->options.initial = initial.labels;
    given->options.highest_initial = initial.highest;
    const Communities result =
        job.solve([&] { return communities(job.graph(), given->options, job.execution()); });
    add_chains(job, result);
    job.answer(result);
  };
  return command;
}

}  // namespace cutset::cli
