#pragma once

#include <string>

#include "io/formats/formats.hpp"
#include "io/nodes/name_pool.hpp"
#include "io/tables/edge_row.hpp"
#include "io/tables/like_rows.hpp"

namespace cutset::io {

constexpr std::uint64_t kNoLine = UINT64_MAX;

/// What the rows had besides their edges.
struct Tally {
  DirectionCount directions;
  std::uint64_t comments = 0;
  std::uint64_t endless = 0;                 // Rows with neither end.
  std::uint64_t comment_like_row = kNoLine;  // The first, such as "#a b".
  bool marked_names = false;                 // Such as #a.
  bool weight_key = false;
  std::size_t widest = 0;

  void add(const Tally& other) {
    directions.arcs += other.directions.arcs;
    directions.edges += other.directions.edges;
    comments += other.comments;
    comment_like_row = std::min(comment_like_row, other.comment_like_row);
    marked_names |= other.marked_names;
    weight_key |= other.weight_key;
    widest = std::max(widest, other.widest);
    endless += other.endless;
  }
};

/// Turns the rows of a table into records, whose ends are tokens. Each thread has its own.
class EdgeParser {
 public:
  /// `header` is the text of the header's line, if a line like it is no edge.
  EdgeParser(const Reading& reading, const Layout& layout, std::string header);

  RecordBuffer& parse(const TextChunk& chunk, NamePool& pool);
  [[nodiscard]] const Tally& tally() const { return tally_; }

 private:
  /// Returns whether the row was an edge.
  bool read_row(RowReader& reader);
  /// The rows that follow `model`, which `read_row` has just read, and are like it.
  void read_like_rows(std::string_view model, LikeRows& like, RowReader& reader);
  void read_ends(LikeRows::Column sources, LikeRows::Column targets, std::size_t rows);
  /// For the records from number `first` on.
  void read_weights(LikeRows::Column cells, std::size_t first, std::uint64_t first_line);

  [[nodiscard]] std::string_view cell(std::size_t column) const {
    return column < cells_.size() ? cells_[column] : std::string_view();
  }
  [[nodiscard]] bool could_be_row(std::string_view comment) const;
  inline NodeId token(std::string_view name, std::size_t place);
  double weight(std::string_view text, std::uint64_t line);
  void count_direction(std::string_view type, std::size_t record);

  const Reading& reading_;
  const Layout& layout_;
  TableNumbers numbers_;
  bool dictionaries_;
  std::string header_;
  std::string weight_key_;

  RecordBuffer records_;
  NamePool::Batch names_;
  Cells cells_;
  Array<std::uint64_t> words_;
  Array<std::uint32_t> sizes_;
  Tally tally_;
};

}  // namespace cutset::io
