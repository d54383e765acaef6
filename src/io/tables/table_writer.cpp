#include "io/tables/table_writer.hpp"

#include "base/wording.hpp"
#include "io/tables/rows.hpp"

namespace cutset::io {
namespace {

// Gephi's column `type` says that the edges are arcs. An edge list has no header, since igraph
// and networkx would take it for an edge.
void write_table(Writing& writing, char delimiter) {
  const bool weighted = is_weighted(writing.graph);
  const bool typed = writing.graph.directed() && delimiter != kSpaces;
  const Spelling names = names_as_cells(writing.graph, delimiter, writing.options, writing.notes);
  if (delimiter != kSpaces) {
    writing.output.write("source", delimiter, "target");
    if (weighted) writing.output.write(delimiter, "weight");
    if (typed) writing.output.write(delimiter, "type");
    writing.output.write('\n');
  }
  writing.edges([&](NodeId u, NodeId v, double weight, Text& text) {
    names.add(text, u);
    text.add(delimiter);
    names.add(text, v);
    if (weighted) text.add(delimiter, weight);
    if (typed) text.add(delimiter, "Directed");
    text.add('\n');
  });
}

}  // namespace

Spelling names_as_cells(const Graph& graph, char delimiter, const WriteOptions& options,
                        Notes& notes) {
  NodeId guarded = 0;
  NodeId quoted = 0;
  Spelling names(graph.names(), graph.nodes(), [&](std::string_view name) {
    const bool guard = !options.raw_names && delimiter != kSpaces && needs_guard(name);
    std::string cell =
        guard ? to_cell('\'' + std::string(name), delimiter) : to_cell(name, delimiter);
    guarded += guard;
    quoted += cell[0] == '"';
    return cell;
  });
  if (guarded > 0)
    notes.push_back(
        fmt::format("An apostrophe keeps {} from running as a formula in a spreadsheet; "
                    "cutset removes it on reading, and --raw-names leaves it out.",
                    counted(guarded, "name")));
  if (quoted > 0 && delimiter == kSpaces)
    notes.push_back(
        fmt::format("{} in quotes, which few programs expect between spaces; .csv is safer.",
                    counted(quoted, "name is", "names are")));
  return names;
}

void write_edge_list(Writing& writing) { write_table(writing, kSpaces); }
void write_csv(Writing& writing) { write_table(writing, ','); }
void write_tsv(Writing& writing) { write_table(writing, '\t'); }

}  // namespace cutset::io
