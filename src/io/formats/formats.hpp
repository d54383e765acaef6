#pragma once

// The reader and the writer of each format. Readers throw BadRecord, which `read` gives the name
// of the file.

#include <span>
#include <string>

#include "cutset/io.hpp"
#include "graph/assemble.hpp"
#include "io/text/input.hpp"

namespace cutset::io {

struct Reading {
  Input& input;
  const ReadOptions& options;
  const Context& context;

  [[nodiscard]] BuildOptions build_options() const {
    return {options.directed, options.repeats, options.unweighted, options.abs_weights,
            options.positive};
  }
  /// `data`, with the edges of `records`.
  [[nodiscard]] GraphData finish(GraphData data, NodeId nodes, Records records,
                                 Listing listing) const;
  [[nodiscard]] std::string_view weight_name() const {
    return options.weight.empty() ? "weight" : std::string_view(options.weight);
  }
  /// The weight that the options make of a number.
  [[nodiscard]] double weight(double value, std::uint64_t line) const {
    return checked_weight(value, options, line);
  }
  /// Whether edges take their weight from the attribute of this name.
  [[nodiscard]] bool is_weight(std::string_view attribute) const;
  /// Passes over the lines that `options.skip` counts.
  void skip_lines() const;
  /// Refuses a --weight that no attribute answered to.
  void require_weight(bool found) const;
  /// Refuses a header that declares far more nodes than `mentions` lines or ends speak of.
  void check_unlisted(NodeId nodes, EdgeId mentions, std::uint64_t line) const;
};

/// The number of nodes in a header.
[[nodiscard]] NodeId parse_node_count(std::string_view word, std::uint64_t line);
/// The words of the next line that is not blank and does not start with `comment`, if any.
[[nodiscard]] std::vector<std::string_view> next_words(Input& input, char comment);
/// Refuses a file that holds more or fewer records than its header says.
void check_record_count(const Records& records, EdgeId declared, std::uint64_t header_line,
                        const Input& input);

/// GML and Pajek number their nodes. After this comment, a file's labels are the names.
constexpr std::string_view kNamedByLabels = "The nodes are named by their labels.";
/// Makes the labels the names, unless two are alike.
void name_by_labels(GraphData& data, NodeId nodes, const Context& context);

GraphData read_table(const Reading& reading);
GraphData read_metis(const Reading& reading);
GraphData read_matrix_market(const Reading& reading);
GraphData read_dimacs(const Reading& reading);
GraphData read_pajek(const Reading& reading);
GraphData read_gml(const Reading& reading);
GraphData read_graphml(const Reading& reading);
GraphData read_gexf(const Reading& reading);
GraphData read_dot(const Reading& reading);
GraphData read_sif(const Reading& reading);
GraphData read_adjacency_list(const Reading& reading);
GraphData read_node_link(const Reading& reading);
GraphData read_npy(const Reading& reading);
GraphData read_npz(const Reading& reading);

/// Whether a text starts with the comments of networkx's `write_adjlist`.
[[nodiscard]] bool has_adjacency_list_banner(std::string_view head);

struct Writing;
void write_edge_list(Writing& writing);
void write_csv(Writing& writing);
void write_tsv(Writing& writing);
void write_metis(Writing& writing);
void write_matrix_market(Writing& writing);
void write_pajek(Writing& writing);
void write_gml(Writing& writing);
void write_graphml(Writing& writing);
void write_gexf(Writing& writing);
void write_dot(Writing& writing);
void write_node_link(Writing& writing);

/// What a format can hold besides weighted edges.
enum Holds : unsigned {
  kNames = 1,
  kLabels = 2,
  kIsolatedNodes = 4,
  kDirection = 8,
  kNodeWeights = 16,
  kResults = 32,     ///< Numbers for each node, such as `part`.
  kAttributes = 64,  ///< Any text for each node.
};

struct FormatInfo {
  Format format;
  std::string_view title;
  std::string_view extensions;
  GraphData (*read)(const Reading&);
  void (*write)(Writing&);  ///< Null for a format that is only read.
  unsigned holds;

  [[nodiscard]] bool is_binary() const { return format == Format::kNpy || format == Format::kNpz; }
};

[[nodiscard]] const FormatInfo& info_of(Format format);
/// Null for an extension that names no format.
[[nodiscard]] const FormatInfo* format_by_extension(std::string_view path);
/// The one that the options name; else by the banner, the extension or the look of the text.
[[nodiscard]] const FormatInfo& detect_format(std::string_view path, Input& input,
                                              const ReadOptions& options);

/// `read`, with limits of the caller's choosing.
[[nodiscard]] Graph read_within(const Limits& limits, const std::string& path,
                                const ReadOptions& options, const Context& context);

}  // namespace cutset::io
