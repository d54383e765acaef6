#include "commands/commands.hpp"

namespace cutset::cli {

Command convert_command() {
  struct Arguments {
    std::string output;
    std::optional<Laplacian> laplacian;
  };
  const auto given = std::make_shared<Arguments>();
  Command command("convert", "Write the graph, or its Laplacian, in another format",
                  "cutset convert friends.csv friends.graphml");
  command
      .option("OUT", given->output,
              "The file to write: .edges, .csv, .tsv, .graph, .mtx, .graphml, .gexf, .gml, .net, "
              ".dot or .json, perhaps with .gz, .bz2, .xz or .zst")
      .required = true;
  command.option("--laplacian", given->laplacian, "Write this matrix instead, to a .mtx file");
  command.writes_graph = true;
  command.run = [given](Job& job) {
    job.check_output(given->output);
    job.write([&] {
      if (given->laplacian)
        return write_laplacian(given->output, job.graph(), *given->laplacian, job.execution());
      return write_graph(given->output, job.graph(), job.write_options(), job.execution());
    });
    job.print({.headline = "Wrote " + given->output + "."});
  };
  return command;
}

}  // namespace cutset::cli
