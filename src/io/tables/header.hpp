#pragma once

// Where a table of edges starts: after which titles, and with which header, if any.

#include <optional>

#include "cutset/io.hpp"
#include "io/tables/columns.hpp"

namespace cutset::io {

constexpr std::string_view kWeightKeys = "weight weights edgeweight";
constexpr std::string_view kRowNumberKeys = "id index row no nr n x 1 edge edgeid rowid";

/// The columns of the two ends, if the header has one of the usual pairs of names for them.
[[nodiscard]] std::optional<std::pair<std::size_t, std::size_t>> usual_ends(
    const SampleRow& header);
/// The same for names that are alike, such as gene1 and gene2, or that are short, such as u and v.
[[nodiscard]] std::optional<std::pair<std::size_t, std::size_t>> paired_ends(
    const SampleRow& header);
/// The column in which Cytoscape names an edge "A (interaction) B", or kNoColumn.
[[nodiscard]] std::size_t cytoscape_column(const SampleRow& header);

/// Whether columns of nodes are called this, as "caller" or "gene_id".
[[nodiscard]] bool is_role(std::string_view cell);
/// Whether a column that numbers the rows is called this, as "index" or "call_id".
[[nodiscard]] bool is_row_id(std::string_view cell);

/// Whether the row is a header by its names alone, or has those that the options give.
[[nodiscard]] bool is_edge_header(const SampleRow& row, const ReadOptions& options);

struct TableStart {
  std::size_t titles = 0;  ///< Rows above the header, or above the first edge.
  std::optional<SampleRow> header;
  SampleRows body;
};

/// Throws BadRecord where that cannot be told.
[[nodiscard]] TableStart find_start(const Sample& sample, const ReadOptions& options);

}  // namespace cutset::io
