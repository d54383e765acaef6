#include "commands/commands.hpp"

namespace cutset::cli {

Command spectrum_command() {
  const auto options = std::make_shared<SpectrumOptions>();
  Command command("spectrum", "Find the smallest eigenvalues and eigenvectors of the Laplacian",
                  "cutset spectrum mesh.graph -k 4 -o vectors.csv");
  command.option("-k", options->k, "How many eigenpairs").default_value = "6";
  command.option("--laplacian", options->laplacian, "Solve Lx = λDx, or Lx = λx");
  command.option("--tol", options->tol, "The limit on residuals");
  add_seed(command, options->seed);
  command.writes_nodes = true;
  command.run = [options](Job& job) {
    job.answer(job.solve([&] { return spectrum(job.graph(), *options, job.execution()); }));
  };
  return command;
}

}  // namespace cutset::cli
