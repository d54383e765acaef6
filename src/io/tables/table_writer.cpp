#include "io/tables/table_writer.hpp"

#include <atomic>

#include "base/wording.hpp"
#include "io/layout/layout.hpp"
#include "io/tables/rows.hpp"

namespace cutset::io {
namespace {

// What a reader will see of the edge list.
Sample first_rows(const Writing& writing, bool weighted) {
  const Graph& graph = writing.graph;
  Sample sample{.whole = graph.edges() <= kSampleRows};
  Text number;
  for (NodeId node = 0; node < graph.nodes() && sample.rows.size() < kSampleRows; ++node) {
    writing.edges_from(node, [&](NodeId u, NodeId v, double weight) {
      if (sample.rows.size() == kSampleRows) return;
      std::vector<std::string> cells{graph.names()[u], graph.names()[v]};
      number.clear();
      number.add(weight);
      if (weighted) cells.emplace_back(number.view());
      sample.rows.push_back({cells, cells.size()});
    });
  }
  return sample;
}

// Whether the reader's own rules take the bare rows for what they are, without a question.
bool explains_itself(const Writing& writing, bool weighted) {
  const Sample sample = first_rows(writing, weighted);
  if (sample.rows.empty()) return true;
  for (const SampleRow& row : sample.rows)
    for (const std::string& cell : row.cells)
      if (to_cell(cell, kSpaces) != cell || cell.find_first_of("({[<*=") != cell.npos) return false;
  if (sample.rows[0][sample.rows[0][0] == sample.rows[0][1] && weighted ? 2 : 1] ==
      std::to_string(writing.graph.edges() - 1))
    return false;
  try {
    const Layout layout = decide_layout(sample, {});
    return !layout.has_header() && !layout.matrix && !layout.unproven && layout.titles == 0 &&
           layout.source == 0 && layout.target == 1 && (layout.weight == 2) == weighted;
  } catch (const BadRecord&) {
    return false;
  }
}

// Gephi's column `type` says that the edges are arcs. An edge list has a header only if it needs
// one, and then in comments, which networkx skips but igraph does not.
void write_table(Writing& writing, char delimiter) {
  const bool weighted = is_weighted(writing.graph);
  const bool typed = writing.graph.directed() && delimiter != kSpaces;
  const Spelling names =
      names_as_cells(writing.graph, delimiter, writing.options, writing.notes, writing.context);
  if (delimiter != kSpaces) {
    writing.output.write("source", delimiter, "target");
    if (weighted) writing.output.write(delimiter, "weight");
    if (typed) writing.output.write(delimiter, "type");
    writing.output.write('\n');
  } else if (!explains_itself(writing, weighted)) {
    writing.output.write(kEdgeListBanner, "# source target", weighted ? " weight\n" : "\n");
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
                        Notes& notes, const Context& context) {
  std::atomic<NodeId> guarded = 0;
  std::atomic<NodeId> quoted = 0;
  const auto spell = [&](std::string_view name) {
    const bool guard = !options.raw_names && delimiter != kSpaces && needs_guard(name);
    std::string cell =
        guard ? to_cell('\'' + std::string(name), delimiter) : to_cell(name, delimiter);
    if (guard) ++guarded;
    if (cell[0] == '"' && delimiter == kSpaces) ++quoted;
    return cell;
  };
  Spelling names(graph, spell, context);
  if (guarded > 0)
    notes.push_back(
        say("An apostrophe keeps {} from running as a formula in a spreadsheet; "
            "cutset removes it on reading, and {} leaves it out.",
            counted(guarded, "name"), flag("raw_names")));
  if (quoted > 0)
    notes.push_back(
        fmt::format("{} in quotes, which few programs expect between spaces; .csv is safer.",
                    counted(quoted, "name is", "names are")));
  return names;
}

void write_edge_list(Writing& writing) { write_table(writing, kSpaces); }
void write_csv(Writing& writing) { write_table(writing, ','); }
void write_tsv(Writing& writing) { write_table(writing, '\t'); }

}  // namespace cutset::io
