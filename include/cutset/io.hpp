#pragma once

// Files in and out; docs/formats.md describes each format. Readers throw FileError and ParseError.
// Writers throw FileError, and InvalidArgument for what they cannot write. An output file appears
// whole or not at all.

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cutset/build.hpp"
#include "cutset/graph.hpp"

namespace cutset {

enum class Format {
  kAuto,  ///< By the file's banner or extension.
  kEdgeList,
  kCsv,
  kTsv,
  kMatrix,  ///< An adjacency matrix as a table.
  kMetis,
  kMatrixMarket,
  kDimacs,
  kPajek,
  kGml,
  kGraphml,
  kGexf,
  kDot,
  kSif,
  kAdjacencyList,
  kJson,  ///< Node-link.
  kNpy,
  kNpz,  ///< A sparse matrix of SciPy's.
};
constexpr auto choice_names(Format /*tag*/) {
  return words("auto", "edgelist", "csv", "tsv", "matrix", "metis", "mtx", "dimacs", "pajek", "gml",
               "graphml", "gexf", "dot", "sif", "adjlist", "json", "npy", "npz");
}

/// The mark before the decimals of a number in a table.
enum class Decimal { kAuto, kPoint, kComma };
constexpr auto choice_names(Decimal /*tag*/) { return words("auto", "point", "comma"); }

struct ReadOptions {
  std::optional<bool> directed;  ///< Overrides what the file says.
  Repeats repeats = Repeats::kAuto;
  bool unweighted = false;
  bool abs_weights = false;
  std::string node_weights;  ///< The path of a table of node weights.

  Format format = Format::kAuto;
  std::string encoding;  ///< A name that iconv knows; by default UTF-8.
  /// Columns, by name or by number from 1. `weight` also names an attribute.
  std::string source;
  std::string target;
  std::string weight;
  std::string part_column;     ///< In a table of parts or labels.
  std::optional<bool> header;  ///< Whether the table of edges has one.
  Decimal decimal = Decimal::kAuto;
  std::optional<std::uint64_t> skip;  ///< The table starts after so many lines.

  bool positive = false;    ///< Drops the edges of negative weight.
  bool two_mode = false;    ///< Sources and targets are different nodes, even under one name.
  std::string nodes;        ///< The path of a table of nodes and their attributes.
  std::string node_column;  ///< In any table of nodes, the column that names them.
};

/// `options` with one way out of an error's `message().advice()`. Throws InvalidArgument for an
/// option that comes without a value.
[[nodiscard]] ReadOptions with_advice(ReadOptions options, const Advice& advice);

/// Reads a graph, compressed or not; the path "-" is standard input.
[[nodiscard]] Graph read(const std::string& path, const ReadOptions& options = {},
                         const Execution& execution = {});

/// Each node's part as a number. Where the file's labels are not all integers, part i is the one
/// that the file calls `names[i]`; otherwise the numbers are the file's own and `names` is empty.
struct Labelling {
  std::vector<PartId> labels;
  std::vector<std::string> names;
  NodeId missing = 0;         ///< Nodes that the file lacks.
  std::uint64_t unknown = 0;  ///< Rows that name no node of the graph.
  PartId highest = -1;        ///< Of the file's own numbers, in those rows too.
};

/// Reads a partition or known labels of `graph`. Every node must be there, and no other.
/// With `needed`, the ascending nodes of a subgraph, the file may have only those; the rest get −1.
[[nodiscard]] Labelling read_partition(const std::string& path, const Graph& graph,
                                       const ReadOptions& options = {},
                                       const Execution& execution = {},
                                       std::span<const NodeId> needed = {});

/// The same, but nodes that the file lacks get −1, and rows for unknown nodes are only counted.
[[nodiscard]] Labelling read_partial_partition(const std::string& path, const Graph& graph,
                                               const ReadOptions& options = {},
                                               const Execution& execution = {},
                                               std::span<const NodeId> needed = {});

/// A number for each node, under a name.
struct Column {
  std::string name;
  std::vector<PartId> values;
};

struct WriteOptions {
  bool raw_names = false;       ///< Leaves names that a spreadsheet would run as formulas.
  std::vector<Column> columns;  ///< Written beside `part`.
};

/// Writes the format that the extension names, compressed after .gz, .bz2, .xz or .zst.
Notes write_graph(const std::string& path, const Graph& graph, const WriteOptions& options = {},
                  const Execution& execution = {});

/// Writes the lower triangle of `laplacian(graph, kind)` to a Matrix Market file.
enum class Laplacian;
Notes write_laplacian(const std::string& path, const Graph& graph, Laplacian kind,
                      const Execution& execution = {});

/// Writes a table of parts, one part a line, or the graph with a `part` attribute.
Notes write_partition(const std::string& path, const Graph& graph, std::span<const PartId> labels,
                      const WriteOptions& options = {}, const Execution& execution = {});

/// Writes `width` values for each node in turn, as x1, x2, …, in the same forms.
Notes write_vectors(const std::string& path, const Graph& graph, std::span<const double> values,
                    std::size_t width, const WriteOptions& options = {},
                    const Execution& execution = {});

/// Throws FileError if an output has no folder, or leads to the file of another or of an input,
/// where "-" is standard input. The writers themselves replace whatever they are told to.
void check_outputs(std::span<const std::string> outputs, std::span<const std::string> inputs);

/// Throws what the writers of parts and vectors would for this extension, before a long job.
void check_node_output(const std::string& path);

void write_text(const std::string& path, std::string_view text);

}  // namespace cutset
