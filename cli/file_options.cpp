#include "file_options.hpp"

namespace cutset::cli {

void add_read_options(Command& command, ReadOptions& options) {
  command.flag("--directed", options.directed, "Take each edge as an arc");
  command.flag("--undirected", options.directed, "Ignore the direction of arcs", false).excludes = {
      "--directed"};
  command.flag("--unweighted", options.unweighted, "Let every record weigh 1");
  command.flag("--abs-weights", options.abs_weights, "Drop the sign of negative weights");
  command.flag("--positive", options.positive, "Drop the edges of negative weight").excludes = {
      "--abs-weights"};
  command.flag("--two-mode", options.two_mode, "Sources and targets are different kinds of thing");
  command.option("--nodes", options.nodes, "A table of nodes and their attributes").value_name =
      "FILE";
  command
      .option("--node-column", options.node_column,
              "The column that names the nodes in such a table")
      .value_name = "COLUMN";
  command.option("--repeats", options.repeats, "How several records of one pair combine");
  command
      .option("--node-weights", options.node_weights,
              "A weight for each node: a file, or an attribute")
      .value_name = "FILE";
  command.option("--format", options.format,
                 "The graph's format; auto goes by banner and extension");
  command.option("--encoding", options.encoding, "Of text that is not UTF-8, such as windows-1252")
      .value_name = "NAME";
  command
      .option("--source", options.source, "The column of each edge's first node, by name or number")
      .value_name = "COLUMN";
  command.option("--target", options.target, "The column of its second node").value_name = "COLUMN";
  command.option("--weight", options.weight, "The column or attribute of its weight").value_name =
      "COLUMN";
  command
      .option("--part-column", options.part_column,
              "The column or attribute that holds parts or labels")
      .value_name = "COLUMN";
  command.flag("--header", options.header, "The table of edges starts with a header");
  command.flag("--no-header", options.header, "Each row of the table is an edge", false)
      .excludes = {"--header"};
  command.option("--skip", options.skip, "The table starts after so many lines");
  command.option("--decimal", options.decimal, "The decimal mark in tables");
}

void add_write_options(Command& command, WriteOptions& options) {
  command.flag("--raw-names", options.raw_names,
               "Do not guard names that a spreadsheet would run as formulas");
}

}  // namespace cutset::cli
