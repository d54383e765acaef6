#include "file_options.hpp"

namespace cutset::cli {

void add_read_options(Command& command, ReadOptions& options) {
  command.flag("--directed", options.directed, "Take each edge as an arc");
  command.flag("--undirected", options.directed, "Ignore the direction of arcs", false).excludes = {
      "--directed"};
  command.flag("--unweighted", options.unweighted, "Let every record weigh 1");
  command.flag("--abs-weights", options.abs_weights, "Drop the sign of negative weights");
  command.option("--repeats", options.repeats, "How several records of one pair combine");
  command.option("--node-weights", options.node_weights, "A weight for each node").value_name =
      "FILE";
}

void add_write_options(Command& command, WriteOptions& options) {
  command.flag("--raw-names", options.raw_names,
               "Do not guard names that a spreadsheet would run as formulas");
}

}  // namespace cutset::cli
