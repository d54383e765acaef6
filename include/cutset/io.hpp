#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cutset/build.hpp"
#include "cutset/graph.hpp"

namespace cutset {

struct ReadOptions {
  std::optional<bool> directed;  ///< Overrides what the file says.
  Repeats repeats = Repeats::kAuto;
  bool unweighted = false;
  bool abs_weights = false;
  std::string node_weights;  ///< The path of a table of node weights.
};

/// Reads a graph; the path "-" is standard input. Throws FileError and ParseError.
[[nodiscard]] Graph read(const std::string& path, const ReadOptions& options = {},
                         const Execution& execution = {});

/// Each node's part as a number. Where the file's labels are not all integers, part i is the one
/// that the file calls `names[i]`; otherwise the numbers are the file's own and `names` is empty.
struct Labelling {
  std::vector<PartId> labels;
  std::vector<std::string> names;
};

/// Reads a partition or known labels of `graph`. Throws FileError and ParseError.
[[nodiscard]] Labelling read_partition(const std::string& path, const Graph& graph,
                                       const ReadOptions& options = {},
                                       const Execution& execution = {});

struct WriteOptions {
  bool raw_names = false;
};

/// Sentences for the summary, such as what a format could not hold.
using Notes = std::vector<std::string>;

/// Writes the form that the extension names. Every output file appears whole or not at all.
Notes write_partition(const std::string& path, const Graph& graph, std::span<const PartId> labels,
                      const WriteOptions& options = {}, const Execution& execution = {});

/// Writes `width` values for each node in turn, under the header node,x1,…
Notes write_vectors(const std::string& path, const Graph& graph, std::span<const double> values,
                    std::size_t width, const WriteOptions& options = {},
                    const Execution& execution = {});

void write_text(const std::string& path, std::string_view text);

}  // namespace cutset
