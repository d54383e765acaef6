#include "commands/commands.hpp"

namespace cutset::cli {

Command score_command() {
  struct Arguments {
    std::string partition;
    std::string truth;
    std::string truth_column;
    ScoreOptions options;
  };
  const auto given = std::make_shared<Arguments>();
  Command command("score", "Score a partition that you already have",
                  "cutset score friends.csv groups.csv --truth classes.csv");
  command.option("PARTITION", given->partition, "A node,part table, or one part a line").required =
      true;
  command.option("--resolution", given->options.resolution, "The resolution of the modularity");
  command.option("--truth", given->truth, "Known labels to compare the partition with").value_name =
      "LABELS";
  command
      .option("--truth-column", given->truth_column,
              "The column of LABELS; by default as --part-column")
      .value_name = "COLUMN";
  command.draws = true;
  command.run = [given](Job& job) {
    const Labelling parts = job.read_labels(given->partition);
    const Labelling truth =
        given->truth.empty() ? Labelling{} : job.read_labels(given->truth, given->truth_column);
    if (given->truth == given->partition && given->truth_column.empty())
      job.add_note("The truth is the partition itself; --truth-column names another column.");
    given->options.truth = truth.labels;
    ScoredPartition result = job.solve(
        [&] { return score(job.graph(), parts.labels, given->options, job.execution()); });
    if (!parts.names.empty())
      for (PartFigures& part : result.part_figures) part.name = parts.names[std::stoi(part.name)];
    job.answer(result);
  };
  return command;
}

}  // namespace cutset::cli
